"""Builds and runs Haskell programs with the probe, using the `ghc` on the PATH.

With LDVPLOT_THOROUGH set, the tests that use this try every kind of build, and the long ones run.
"""

import atexit
import itertools
from functools import cache

from harness import *

HASKELL = ROOT / "tests/haskell"
THOROUGH = bool(os.environ.get("LDVPLOT_THOROUGH"))
ORDINARY = ()
PROFILED = ("-prof", "-fprof-auto")
THREADED = ("-threaded",)
DEBUG = ("-debug",)


def every_collection(nursery):
    """A census after each collection, and no timer: a run on one core then repeats exactly."""
    return ("-i0", "-V0", f"-A{nursery}")


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, f"{command} exited with {done.returncode}:\n{done.stderr}"
    return done.stdout


@cache
def ghc_version():
    return tuple(map(int, output_of("ghc", "--numeric-version").split(".")))


@cache
def workspace():
    folder = Path(tempfile.mkdtemp(prefix="ldvplot-haskell-"))
    atexit.register(shutil.rmtree, folder)
    return folder


@cache
def printed_flags():
    return tuple(output_of(LDVPLOT, "probe", workspace()).split())


@cache
def c_object(source, *flags):
    path = Path(tempfile.mkdtemp(dir=workspace())) / "c.o"
    output_of("ghc", "-c", source, "-o", path, *flags)
    return path


def probe():
    """One object serves every kind of build, as it must under cabal."""
    return (c_object(*printed_flags()), *printed_flags()[1:])


@cache
def build(name, *flags):
    """Every program is called `prog`. Builds that differ only in linking share their objects."""
    compiled_with = [flag for flag in flags if flag in ("-prof", "-finfo-table-map", "-dynamic")]
    objects = workspace() / "".join([name, *compiled_with])
    program = Path(tempfile.mkdtemp(dir=workspace())) / "prog"
    source = HASKELL / f"{name}.hs"
    output_of("ghc", "-O", "-rtsopts", "-outputdir", objects, "-o", program, source, *flags)
    return program


def probed(name, way=ORDINARY, *flags):
    return build(name, *way, *flags, *probe())


def profile_flags(way):
    cores = ("-N2",) if "-threaded" in way else ()
    return ("-hc" if "-prof" in way else "-hT", *cores)


class HaskellCase(Case):
    def setUp(self):
        super().setUp()
        self.hp, self.trace = self.folder / "prog.hp", self.folder / "prog.ldv"
        # glibc then fills new blocks with rubbish, so the crash at census 32 is not left to luck.
        self.environment = {
            **os.environ,
            "MALLOC_PERTURB_": "85",
            "GHCRTS": "",
            "LDV_PROBE_SEED": "1",
            "LDV_PROBE_SAMPLES": "",
        }

    def run_program(self, *command, **options):
        """Leaves the notice of an untested GHC out of `errors`, so that any GHC can be tried."""
        done = self.tool(*command, env=self.environment, **options)
        done.notices = re.findall("ldvplot probe: not tested with .*\n", done.errors)
        for notice in done.notices:
            done.errors = done.errors.replace(notice, "")
        return done

    def run_quietly(self, *command, **options):
        done = self.run_program(*command, **options)
        self.assertEqual(done.errors, "")
        return done.stdout

    def even_out_the_clock(self):
        """Eras of equal allocation get equal lengths, so that a busy machine changes no figure."""
        self.trace.write_bytes(re.sub(rb"(?m)^CENSUS (\d+) \S+", rb"CENSUS \1 \1", self.trace.read_bytes()))
        lines = itertools.count()
        stamp = lambda found: b"%s %d" % (found[1], next(lines) // 2)
        self.hp.write_bytes(re.sub(rb"(?m)^(BEGIN_SAMPLE|END_SAMPLE) \S+", stamp, self.hp.read_bytes()))

    def totals(self, profile):
        return [row["total"] for row in self.rows(profile, "--lenient")]

    def hp_totals(self):
        return [sum(census.values()) for census in censuses_in(self.hp)]

    def assert_sound(self):
        """The trace is whole and has GHC's totals, which its samples come close to."""
        summary = self.summary(self.trace)
        self.assertTrue(summary["complete"])
        self.assertNotIn("sample-off", codes(summary))
        self.assertEqual(self.totals(self.trace), self.hp_totals())
        return summary


def main_with_ghc():
    if shutil.which("ghc"):
        libraries = Path(output_of("ghc", "--print-libdir").strip())
        if not any(libraries.rglob("libHSbase-*_p.a")):
            print("skipped: needs GHC's profiling libraries (Debian: ghc-prof)")
            sys.exit(SKIPPED)
    main("ghc")
