"""Links the probe into Haskell programs with a real GHC, and checks each trace against GHC's .hp.

Run as `LDVPLOT=build/ldvplot python3 tests/command/test_probe.py`. Exits with 77 (skipped) where GHC or
its profiling libraries are missing.
"""

import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
RULES = ROOT / "samples" / "src" / "Rules.hs"
SCENARIO = ROOT / "tests" / "haskell" / "Scenario.hs"
SKIPPED = 77
PROFILED = ("-prof", "-fprof-auto")
# A census after every collection, and no timer to bring one forward, make a single-threaded run
# repeat exactly, but for its times.
EVERY_GC = ("-i0", "-V0", "-A256k")
NO_TRACE = "ldvplot probe: no trace written: "

Bands = dict[str, int]
Result = subprocess.CompletedProcess[str]


@cache
def workspace() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="ldvplot-probe-")


def tearDownModule() -> None:
    workspace().cleanup()


def output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    if done.returncode != 0:
        raise AssertionError(f"{command} exited with {done.returncode}:\n{done.stderr}")
    return done.stdout


def ldvplot(*arguments: str | Path) -> str:
    return output_of(Path(os.environ["LDVPLOT"]).resolve(), *arguments)


@cache
def probe_flags() -> tuple[str, ...]:
    return tuple(ldvplot("probe", workspace().name).split())


@cache
def build(source: Path, *flags: str) -> Path:
    """Every program is called `prog`. Builds of one source share its compiled Haskell."""
    objects = Path(workspace().name) / f"{source.stem}{'-prof' if '-prof' in flags else ''}"
    program = Path(tempfile.mkdtemp(dir=workspace().name)) / "prog"
    output_of("ghc", "-O", "-rtsopts", "-outputdir", objects, "-o", program, source, *flags)
    return program


def probed(source: Path, *flags: str) -> Path:
    return build(source, *PROFILED, *probe_flags(), *flags)


def table(profile: Path, *options: str) -> list[tuple[float, Bands]]:
    rows = json.loads(ldvplot("table", "--format", "json", "--bands", "0", *options, profile))
    return [(row["time"], {k: v for k, v in row["values"].items() if v}) for row in rows["rows"]]


def samples(hp: Path) -> list[Bands]:
    """Every census of a .hp, read without ldvplot; stack ids are dropped and equal names summed."""
    result = []
    for body in re.findall(r"^BEGIN_SAMPLE \S+\n(.*?)^END_SAMPLE", hp.read_text(), re.M | re.S):
        bands: Counter[str] = Counter()
        for line in body.splitlines():
            name, _, value = line.rpartition("\t")
            bands[re.sub(r"^\(\d+\)", "", name)] += int(value)
        result.append(dict(+bands))
    return result[1:-1]


def limit_files_to(size: int, on_excess: signal.Handlers) -> Callable[[], None]:
    def prepare() -> None:
        signal.signal(signal.SIGXFSZ, on_excess)
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))

    return prepare


class ProbeCase(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp(dir=workspace().name))
        self.hp = self.folder / "prog.hp"
        self.trace = self.folder / "prog.ldv"
        # glibc then fills new blocks with rubbish, so the crash at census 32 is not left to luck.
        self.environment = {**os.environ, "MALLOC_PERTURB_": "85", "GHCRTS": ""}

    def run_program(
        self, program: Path, *arguments: str, prepare: Callable[[], None] | None = None
    ) -> Result:
        return subprocess.run(
            [program, *arguments],
            cwd=self.folder,
            env=self.environment,
            preexec_fn=prepare,
            capture_output=True,
            text=True,
            timeout=120,
        )

    def scenario(self, name: str, *rts: str, prepare: Callable[[], None] | None = None) -> Result:
        flags = rts or ("-hb",)
        return self.run_program(probed(SCENARIO), name, "+RTS", *flags, *EVERY_GC, prepare=prepare)

    def files(self) -> list[str]:
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*"))

    def assert_quiet(self, done: Result) -> None:
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def assert_trace_agrees(self) -> None:
        expected = table(self.hp)
        self.assertGreater(len(expected), 64)
        self.assertTrue(any("VOID" in bands for _, bands in expected))
        self.assertTrue(any("DRAG" in bands for _, bands in expected))
        self.assertEqual(table(self.trace), expected)

    def assert_no_trace(self, done: Result, reason: str) -> None:
        self.assertEqual(done.returncode, 0)
        self.assertRegex(done.stdout, r"^\d+\n$")
        self.assertRegex(done.stderr, f"^{NO_TRACE}.*{reason}.*\n$")
        self.assertEqual(self.files(), ["prog.hp"])


class Agreement(ProbeCase):
    def check_restricted(self, program: Path, *arguments: str) -> None:
        self.assert_quiet(self.run_program(program, *arguments, "-hb"))
        self.assertEqual(self.files(), ["prog.hp", "prog.ldv"])
        self.assert_trace_agrees()
        for by, flag, only in [
            ("module", "-hm", "drag,void"),
            ("cost-centre", "-hc", "drag,void"),
            ("type", "-hy", "void"),
            ("description", "-hd", "drag"),
        ]:
            with self.subTest(by=by):
                done = self.run_program(program, *arguments, flag, f"-hb{only}", "-L500")
                self.assertEqual(done.returncode, 0)
                rows = table(self.trace, "--by", by, "--only", only)
                self.assertEqual([bands for _, bands in rows], samples(self.hp))

    def test_rules_gives_every_restricted_profile(self) -> None:
        self.check_restricted(probed(RULES), "200", "+RTS", "-i0", "-V0", "-A1m")

    def test_awkward_names_give_every_restricted_profile(self) -> None:
        self.check_restricted(probed(SCENARIO), "plain", "+RTS", *EVERY_GC)

    def test_sites_are_escaped_and_located(self) -> None:
        self.assert_quiet(self.scenario("plain"))
        lines = self.trace.read_text().splitlines()
        sites = [line.split("\t") for line in lines if line.startswith("SITE ")]
        self.assertEqual({len(site) for site in sites}, {6})
        stacks = "\n".join(site[1] for site in sites)
        self.assertIn(r"tab\there,back\\tick,back\\\ttab/", stacks)
        self.assertIn("\n" + "\\" * 5 + "/", stacks)
        for _, stack, module, _, _, location in sites:
            if module == "Main" and stack != "Main.CAF":
                self.assertRegex(location, r"Scenario\.hs:\(?\d+")

    def test_compacting_collector_is_traced_as_ghc_counted_it(self) -> None:
        self.assert_quiet(self.scenario("plain", "-hb", "-c"))
        # GHC miscounts under -c, and the trace has to break the invariants in the same way.
        self.assertEqual(table(self.trace, "--lenient"), table(self.hp, "--lenient"))

    def test_threaded_runtime(self) -> None:
        program = probed(SCENARIO, "-threaded")
        self.assert_quiet(self.run_program(program, "threads", "+RTS", "-hb", *EVERY_GC))
        self.assert_trace_agrees()

    def test_each_installed_linker(self) -> None:
        for linker in ("bfd", "gold", "lld"):
            with self.subTest(linker=linker):
                if not shutil.which(f"ld.{linker}"):
                    self.skipTest(f"ld.{linker} is not installed")
                program = probed(SCENARIO, f"-optl-fuse-ld={linker}")
                self.assert_quiet(self.run_program(program, "plain", "+RTS", "-hb", *EVERY_GC))
                self.assert_trace_agrees()


class Harmlessness(ProbeCase):
    def test_output_and_hp_are_as_without_the_probe(self) -> None:
        # Few censuses, since without the probe GHC 9.0.2 does not survive the 32nd.
        arguments = ("plain", "+RTS", "-hb", "-i0", "-V0", "-A4m")
        without = self.run_program(build(SCENARIO, *PROFILED), *arguments)
        expected = samples(self.hp)
        self.assertGreater(len(expected), 3)
        done = self.run_program(probed(SCENARIO), *arguments)
        self.assert_quiet(done)
        self.assertEqual(done.stdout, without.stdout)
        self.assertEqual(samples(self.hp), expected)

    def test_nothing_happens_without_hb(self) -> None:
        self.assert_quiet(self.run_program(probed(SCENARIO), "plain"))
        self.assertEqual(self.files(), [])
        self.assert_quiet(self.scenario("plain", "-hc", "-hmMain"))
        self.assertEqual(self.files(), ["prog.hp"])

    def test_nothing_happens_in_a_build_without_profiling(self) -> None:
        program = build(SCENARIO, *probe_flags())
        self.assert_quiet(self.run_program(program, "plain", "+RTS", "-hT", *EVERY_GC))
        self.assertEqual(self.files(), ["prog.hp"])

    def test_a_filter_means_no_trace_and_no_crash(self) -> None:
        filters = ("-hmMain", "-hcwaste", "-hCmain", "-hyInt", "-hdI#")
        for flags in [*(("-hb", each) for each in filters), ("-hc", "-hbdrag")]:
            with self.subTest(flags=flags):
                self.assert_no_trace(self.scenario("plain", *flags), "filter")
                self.assertGreater(len(samples(self.hp)), 64)

    def test_a_filtered_run_keeps_an_earlier_trace_and_says_so(self) -> None:
        self.trace.write_text("earlier")
        done = self.scenario("plain", "-hm", "-hbvoid")
        self.assertIn("prog.ldv is not from this run", done.stderr)
        self.assertEqual(self.trace.read_text(), "earlier")


class WhatProgramsDo(ProbeCase):
    def test_exit_with(self) -> None:
        done = self.scenario("exit")
        self.assertEqual((done.returncode, done.stderr), (7, ""))
        self.assert_trace_agrees()

    def test_uncaught_exception(self) -> None:
        done = self.scenario("throw")
        self.assertEqual(done.returncode, 1)
        self.assertIn("user error (uncaught)", done.stderr)
        self.assert_trace_agrees()

    def test_change_of_directory(self) -> None:
        (self.folder / "elsewhere").mkdir()
        self.assert_quiet(self.scenario("chdir"))
        self.assertEqual(self.files(), ["elsewhere", "prog.hp", "prog.ldv"])

    def test_change_of_name(self) -> None:
        self.assert_quiet(self.scenario("rename"))
        self.assertEqual(self.files(), ["prog.hp", "prog.ldv"])

    def test_trace_is_named_as_the_hp_is_under_po(self) -> None:
        self.assert_quiet(self.scenario("plain", "-hb", "-postem"))
        (hp,) = self.folder.glob("*.hp")
        self.assertEqual(list(self.folder.glob("*.ldv")), [hp.with_suffix(".ldv")])

    def test_arguments_that_look_like_a_profile(self) -> None:
        argument = 'a\nDATE "b"\nBEGIN_SAMPLE 1.0\nEND_TRACE'
        done = self.run_program(probed(SCENARIO), "plain", argument, "+RTS", "-hb", *EVERY_GC)
        self.assert_quiet(done)
        job = self.trace.read_text().splitlines()[1]
        self.assertRegex(job, r'^JOB "prog plain a DATE .* END_TRACE \+RTS -hb .*"$')
        self.assertGreater(len(table(self.trace)), 64)

    def test_decimal_comma(self) -> None:
        locale = self.folder / "de_DE"
        command = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", str(locale)]
        if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
            self.skipTest("cannot build a German locale")
        self.environment.update(LOCPATH=str(self.folder), LC_ALL=locale.name)
        done = self.scenario("locale")
        self.assert_quiet(done)
        self.assertIn(locale.name, done.stdout)
        self.assertNotRegex(self.trace.read_text(), r"CENSUS .*,")
        self.assert_trace_agrees()

    def test_fork_traces_the_parent_alone(self) -> None:
        self.assert_quiet(self.scenario("fork"))
        self.assertEqual(self.files(), ["prog.hp", "prog.ldv"])
        # The child exits first, so the .hp has its censuses, its empty sample, then the parent's.
        both = samples(self.hp)
        self.assertEqual([bands for _, bands in table(self.trace)], both[both.index({}) + 1 :])


class Failures(ProbeCase):
    def test_a_killed_run_leaves_no_earlier_trace(self) -> None:
        self.trace.write_text("earlier")
        self.assertEqual(self.scenario("kill").returncode, -signal.SIGKILL)
        self.assertEqual(self.files(), ["prog.hp"])

    def test_no_room_for_the_trace(self) -> None:
        self.assert_quiet(self.scenario("plain"))
        expected = samples(self.hp)
        room = self.hp.stat().st_size + 1000
        self.assertGreater(self.trace.stat().st_size, room)
        done = self.scenario("plain", prepare=limit_files_to(room, signal.SIG_DFL))
        self.assert_no_trace(done, "File too large")
        self.assertEqual(samples(self.hp), expected)

    def test_no_room_for_the_hp(self) -> None:
        done = self.scenario("plain", prepare=limit_files_to(2000, signal.SIG_IGN))
        self.assert_no_trace(done, "does not hold this run's censuses")

    def test_a_folder_in_the_way(self) -> None:
        self.trace.mkdir()
        done = self.scenario("plain")
        self.assertEqual(done.returncode, 0)
        self.assertIn(NO_TRACE, done.stderr)
        self.assertEqual(self.files(), ["prog.hp", "prog.ldv"])

    def test_nobody_reads_stderr(self) -> None:
        def break_stderr() -> None:
            reader, writer = os.pipe()
            os.close(reader)
            os.dup2(writer, 2)

        self.assert_quiet(self.scenario("plain", "-hb", "-hmMain", prepare=break_stderr))

    def test_out_of_memory(self) -> None:
        stand_in = SCENARIO.with_name("scarce_realloc.c")
        copy = shutil.copy(stand_in, workspace().name)
        program = probed(SCENARIO, str(copy), "-optc-Drealloc=scarce_realloc")
        done = self.run_program(program, "plain", "+RTS", "-hb", *EVERY_GC)
        self.assert_no_trace(done, "out of memory")
        self.assertGreater(len(samples(self.hp)), 64)

    def test_missed_deaths_are_noticed(self) -> None:
        flags = [flag.replace(",--wrap=LDV_recordDead", "") for flag in probe_flags()]
        program = build(SCENARIO, *PROFILED, *flags)
        done = self.run_program(program, "plain", "+RTS", "-hb", *EVERY_GC)
        self.assert_no_trace(done, "do not add up")

    def test_forgotten_linker_flags_are_noticed(self) -> None:
        program = build(SCENARIO, *PROFILED, probe_flags()[0])
        done = self.run_program(program, "plain", "+RTS", "-hb", "-i0", "-V0", "-A4m")
        self.assert_no_trace(done, "link with the flags")

    def test_exit_from_c(self) -> None:
        self.assert_no_trace(self.scenario("c-exit"), "without shutting the Haskell runtime down")


def has_profiling_ghc() -> bool:
    if not shutil.which("ghc"):
        return False
    libraries = Path(output_of("ghc", "--print-libdir").strip())
    return any(libraries.rglob("libHSbase-*_p.a"))


if __name__ == "__main__":
    if not has_profiling_ghc():
        print("skipped: needs ghc and its profiling libraries (Debian: ghc, ghc-prof)")
        sys.exit(SKIPPED)
    if "LDVPLOT" not in os.environ:
        sys.exit("set LDVPLOT to the path of the ldvplot command")
    unittest.main()
