"""The probe writes a trace where it should, says why where it cannot, and harms no program."""

import resource
import signal

from haskell import *

NO_TRACE = "ldvplot probe: no trace written: "
STOPS = r"ldvplot probe: the trace stops after census \d+: "
OFTEN = every_collection("256k")
EARLIER = b"LDV_TRACE 1\nearlier"


def scenario_program(*flags):
    return build("Scenario", c_object(HASKELL / "limit_heap.c", "-optc-fPIC"), *flags)


@cache
def troubles():
    library = workspace() / "troubles.so"
    output_of("gcc", "-shared", "-fPIC", "-o", library, HASKELL / "troubles.c")
    return str(library)


def edited_probe(old, new):
    """The probe as it would be compiled where a test in it comes out differently."""
    source, *flags = printed_flags()
    text = Path(source).read_text()
    assert old in text
    edited = Path(tempfile.mkdtemp(dir=workspace())) / "ldv_probe.c"
    edited.write_text(text.replace(old, new))
    return (c_object(edited, *flags), *flags)


class ScenarioCase(HaskellCase):
    def scenario(self, name, *rts, way=ORDINARY, link=None, **options):
        program = scenario_program(*way, *(probe() if link is None else link))
        return self.run_program(program, name, "+RTS", *OFTEN, *(rts or ["-hT"]), **options)

    def traced(self, *arguments, **options):
        done = self.scenario(*arguments, **options)
        self.assertEqual(done.errors, "")
        self.assertGreater(self.assert_sound()["censuses"], 32)
        return done

    def preload(self, trouble=""):
        self.environment.update(LD_PRELOAD=troubles(), TROUBLE=trouble)

    def assert_no_trace(self, done, reason):
        self.assertRegex(done.stdout, rb"^\d+\n$")
        self.assertRegex(done.errors, f"^{NO_TRACE}.*{reason}.*\n$")
        self.assertEqual(self.files(), ["prog.hp"])

    def assert_stops(self, done, reason):
        self.assertRegex(done.errors, f"^{STOPS}.*{reason}.*\n$")
        self.assertFalse(self.summary(self.trace, "--lenient")["complete"])
        totals = self.totals(self.trace)
        self.assertEqual(totals, self.hp_totals()[: len(totals)])


class Runs(ScenarioCase):
    def test_the_executable_names_a_trace(self):
        self.traced("plain")
        program = scenario_program(*ORDINARY, *probe())
        self.assertNotEqual(self.bands(self.trace, "--by", "owner", "--binary", program), {})

    def test_every_kind_of_heap_profile_is_traced(self):
        newer = ["-hi"] * (ghc_version() >= (9, 2)) + ["-he"] * (ghc_version() >= (9, 10))
        for flag in ["-hb", "-hc", "-hm", "-hd", "-hy", "-hT", *newer]:
            with self.subTest(flag):
                self.traced("plain", flag, way=PROFILED)

    def test_a_retainer_profile_is_traced(self):
        self.assertEqual(self.scenario("plain", "-hr", way=PROFILED).errors, "")
        # In the census at exit, GHC leaves out what it finds no retainer for.
        self.assertEqual(self.totals(self.trace)[:-1], self.hp_totals()[:-1])

    def test_other_settings_of_the_copying_collector(self):
        for flags in (["-G3"], ["-H8m", "-F1.1", "-A64k"], ["-n64k"]):
            with self.subTest(flags):
                self.scenario("threads", "-hT", *flags, "-i0.001", "-V0.001")
                self.assert_sound()

    def test_threads(self):
        self.traced("threads", "-hT", "-N2", way=THREADED)

    def test_without_a_heap_profile_nothing_happens(self):
        self.assertEqual(self.scenario("plain", "-A1m").errors, "")
        self.assertEqual(self.files(), [])

    def test_output_and_hp_are_as_without_the_probe(self):
        # Few censuses, since without the probe GHC 9.0.2 does not survive the 32nd of -hb.
        for way, flags in [(ORDINARY, ["-hT"]), (PROFILED, ["-hb", "-A8m"])]:
            with self.subTest(flags):
                without = self.scenario("plain", *flags, way=way, link=())
                expected = censuses_in(self.hp)
                self.assertGreater(len(expected), 3)
                self.assertEqual(self.scenario("plain", *flags, way=way).stdout, without.stdout)
                self.assertEqual(censuses_in(self.hp), expected)

    def test_a_seed_repeats_the_sample(self):
        def samples(seed):
            self.environment["LDV_PROBE_SEED"] = seed
            self.scenario("plain")
            return re.findall(rb"^(?:SAMPLE|READ|DEAD) .*", self.read("prog.ldv"), re.M)

        self.assertTrue(samples("7") == samples("7") != samples("8"))

    def test_a_bad_setting_is_ignored(self):
        self.environment["LDV_PROBE_SAMPLES"] = "0"
        self.assertRegex(self.scenario("plain").errors, "^ldvplot probe: .* is ignored: .*\n$")
        self.assert_sound()

    def test_names_are_escaped_and_located(self):
        self.traced("plain", "-hc", way=PROFILED)
        frames = re.findall(r"^FRAME \d+ \S+\t(.*)\tMain\t(.*)", self.trace.read_text(), re.M)
        places = dict(frames)
        self.assertRegex(places[r"tab\there,back\\tick,back\\\ttab"], r"Scenario\.hs:\d+")
        self.assertIn("\\" * 5, places)

    def test_an_untested_ghc_is_named_once(self):
        link = edited_probe("series = __GLASGOW_HASKELL__", "series = 9900")
        notices = self.traced("plain", link=link).notices
        self.assertRegex("".join(notices), r"^.* GHC 99\.0\..*\n$")


class WhatProgramsDo(ScenarioCase):
    def test_ways_to_exit(self):
        self.traced("exit", status=7)
        self.assertIn("user error (uncaught)", self.scenario("throw", status=1).errors)
        self.assert_sound()
        self.scenario("c-exit")
        self.assertTrue(self.summary(self.trace)["complete"])

    def test_a_killed_run_leaves_an_unfinished_trace(self):
        self.write("prog.ldv", EARLIER)
        self.scenario("kill", status=-signal.SIGKILL)
        summary = self.summary(self.trace, "--lenient")
        self.assertFalse(summary["complete"])
        self.assertEqual(summary["censuses"], self.read("prog.hp").count(b"END_SAMPLE") - 1)

    def test_the_trace_stays_beside_the_hp(self):
        (self.folder / "elsewhere").mkdir()
        for name in ("chdir", "rename"):
            self.traced(name)
            self.assertEqual(self.files(), ["prog.hp", "prog.ldv"])

    def test_the_trace_is_named_as_the_hp_is_under_po(self):
        self.scenario("plain", "-hc", "-postem", way=PROFILED)
        (hp,) = self.folder.glob("*.hp")
        self.assertEqual(list(self.folder.glob("*.ldv")), [hp.with_suffix(".ldv")])

    def test_arguments_that_look_like_a_trace(self):
        program = scenario_program(*probe())
        self.run_quietly(program, "plain", 'a\nDATE "b"\nEND_TRACE', "+RTS", "-hT", *OFTEN)
        job = self.trace.read_text().splitlines()[1]
        self.assertRegex(job, r'^JOB "prog plain a DATE ""b"" END_TRACE \+RTS -hT .*"$')
        self.assert_sound()

    def test_decimal_comma(self):
        locale = self.folder / "de_DE"
        command = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", locale]
        if not shutil.which("localedef") or subprocess.run(command, capture_output=True).returncode:
            self.skipTest("cannot build a German locale")
        self.environment.update(LOCPATH=str(self.folder), LC_ALL=locale.name)
        self.assertIn(b"de_DE", self.traced("locale").stdout)

    def test_only_the_parent_of_a_fork_is_traced(self):
        done = self.scenario("fork")
        self.assertEqual((done.errors, len(done.stdout.split())), ("", 4))
        # The child exits first, so the .hp ends with its empty sample and the parent's last ones.
        both, own = self.hp_totals(), self.totals(self.trace)
        later = both[both.index(0) + 1 :]
        self.assertEqual(own, both[: len(own) - len(later)] + later)
        self.assertLess(len(own), len(both) - 1)

    def test_the_descriptor_does_not_outlive_exec(self):
        listing = self.scenario("exec").stdout
        self.assertIn(b"/fd", listing)
        self.assertNotIn(b"prog.ldv", listing)

    def test_a_file_that_takes_over_the_descriptor_is_left_alone(self):
        self.assert_stops(self.scenario("reuse"), "closed")
        self.assertEqual(self.read("own.txt"), b"")


class Faults(ScenarioCase):
    """Each scenario reads protected pages, and prints four lines, before its real fault."""

    def assert_ends(self, name, status):
        done = self.scenario(name, status=status)
        self.assertEqual((done.errors, len(done.stdout.split())), ("", 4))

    def test_a_real_fault_kills(self):
        self.assert_ends("crash", -signal.SIGSEGV)
        self.assert_ends("sent", -signal.SIGSEGV)

    def test_a_real_fault_reaches_the_handler_of_a_shared_library(self):
        self.preload()
        self.assert_ends("handle_by_sigaction", 100 + signal.SIGSEGV)
        self.assert_ends("handle_by_signal", 100 + signal.SIGSEGV)

    def test_a_real_fault_reaches_a_handler_from_before_the_start(self):
        self.preload("early-handler")
        self.assert_ends("crash", 100 + signal.SIGSEGV)

    def test_a_haskell_handler_gets_only_its_signal(self):
        self.assertEqual(self.traced("catch").stdout.split()[4:], [b"caught"])

    def test_blocked_signals(self):
        self.assertEqual(self.traced("mask").stdout.split()[4:], [b"True"])
        faults = [signal.SIGSEGV]
        self.traced("plain", preexec_fn=lambda: signal.pthread_sigmask(signal.SIG_BLOCK, faults))


class Refusals(ScenarioCase):
    def test_other_collectors(self):
        # Before 9.10, GHC itself refuses a heap profile with the non-moving collector.
        for flag in ["-c", "-w", "-M1g", "-G1"] + ["--nonmoving-gc"] * (ghc_version() >= (9, 10)):
            with self.subTest(flag):
                # GHC's census can fail with some of these, so none is taken.
                way = PROFILED if flag == "-w" else ORDINARY  # as GHC demands
                done = self.scenario("plain", "-hT", "-i1000", "-V0.01", flag, way=way)
                self.assert_no_trace(done, "run without " + flag.removesuffix("1g"))

    def test_a_heap_limit_in_the_middle_of_a_run(self):
        done = self.scenario("limit")
        self.assert_stops(done, "heap limit")
        self.assertEqual(done.stdout, self.scenario("limit", "-A1m").stdout)

    def test_a_filter_means_no_trace_and_no_crash(self):
        filters = ("-hmMain", "-hcwaste", "-hCmain", "-hyInt", "-hdI#")
        for flags in [*(("-hb", each) for each in filters), ("-hc", "-hbdrag")]:
            with self.subTest(flags):
                self.assert_no_trace(self.scenario("plain", *flags, way=PROFILED), "filter")
                self.assertGreater(len(self.hp_totals()), 64)

    def test_a_shared_runtime(self):
        self.assert_no_trace(self.scenario("plain", way=("-dynamic",)), "without -dynamic")

    def test_missing_linker_flags(self):
        released = "initHeapProfiling endHeapProfiling LDV_recordDead stgReallocBytes".split()
        for names in ([], released):
            link = (probe()[0], *(f"-optl-Wl,--wrap={name}" for name in names))
            done = self.scenario("plain", "-hc", way=PROFILED, link=link)
            self.assert_no_trace(done, "link with all the flags")

    def test_another_processor(self):
        link = edited_probe("defined(__x86_64__)", "0")
        self.assert_no_trace(self.scenario("plain", link=link), "x86-64")

    def test_what_the_system_refuses(self):
        for trouble, reason in [
            ("page-size", "pages of 4 KiB"),
            ("mprotect", "mprotect failed: Permission denied"),
            ("memory", "out of memory"),
        ]:
            with self.subTest(trouble):
                self.preload(trouble)
                self.assert_no_trace(self.scenario("plain"), reason)

    def test_running_out_of_mappings(self):
        if int(Path("/proc/sys/vm/max_map_count").read_text()) > 2**20:
            self.skipTest("this system allows too many mappings to use them up")
        self.preload()
        done = self.scenario("crowd")
        self.assert_stops(done, "mprotect failed: Cannot allocate memory")
        self.assertEqual(done.stdout, self.scenario("crowd", "-A1m").stdout)

    def test_no_room_for_the_trace(self):
        self.environment["LDV_PROBE_SAMPLES"] = "20000"
        self.traced("plain")
        room = self.hp.stat().st_size + 1000
        self.assertGreater(self.trace.stat().st_size, room)
        done = self.scenario(
            "plain", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        )
        self.assert_stops(done, "File too large")

    def test_nobody_reads_stderr(self):
        def break_stderr():
            reader, writer = os.pipe()
            os.close(reader)
            os.dup2(writer, 2)

        done = self.scenario("plain", "-hT", "-M1g", preexec_fn=break_stderr)
        self.assertRegex(done.stdout, rb"^\d+\n$")


class EarlierFiles(ScenarioCase):
    def test_a_run_without_a_trace_keeps_the_earlier_one_and_says_so(self):
        self.write("prog.ldv", EARLIER)
        done = self.scenario("plain", "-hT", "-M1g")
        self.assertRegex(done.errors, f"^{NO_TRACE}.*prog.ldv is not from this run.\n$")
        self.assertEqual(self.read("prog.ldv"), EARLIER)

    def test_what_is_not_a_trace_is_never_replaced(self):
        self.write("prog.ldv", b"notes")
        self.assertIn("not a trace", self.scenario("plain").errors)
        self.assertEqual(self.read("prog.ldv"), b"notes")
        self.trace.unlink()
        os.mkfifo(self.trace)
        self.assertIn("not a trace", self.scenario("plain").errors)
        self.assertTrue(self.trace.is_fifo())

    def test_a_link_is_not_written_through(self):
        self.trace.symlink_to(self.write("kept.ldv", EARLIER))
        self.traced("plain")
        self.assertEqual(self.read("kept.ldv"), EARLIER)


if __name__ == "__main__":
    main_with_ghc()
