"""Programs that lean on the parts of the runtime which the probe meddles with."""

from haskell import *

HELD = "weak stm async bh spark compact ffi fork signal deep".split()
SELECTORS = "span part state accum unzip lines window".split()
DENSEST = "20000"
# (how it is built, LDV_PROBE_SAMPLES, flags for the runtime)
OFTEN, CHECKED = ["-i0.001", "-A256k"], ["-i0.002", "-A1m", "-DS"]
TRIALS = [(THREADED, DENSEST, OFTEN), (DEBUG, DENSEST, CHECKED)]
if THOROUGH:
    TRIALS += [
        (ORDINARY, "", OFTEN),
        (ORDINARY, DENSEST, OFTEN),
        (PROFILED, DENSEST, [*OFTEN, "-hb"]),
        (PROFILED + THREADED, DENSEST, OFTEN),
        (DEBUG, "", CHECKED),
        (DEBUG + THREADED, DENSEST, CHECKED),
    ]


class Hazards(HaskellCase):
    def trials(self, name, modes, *link, trials=TRIALS):
        """Each mode prints what it prints while the probe is off."""
        for mode in modes:
            arguments = mode.split()
            expected = self.run_quietly(probed(name, THREADED, *link), *arguments)
            for way, samples, flags in trials:
                with self.subTest(mode=mode, way=way, samples=samples):
                    self.environment["LDV_PROBE_SAMPLES"] = samples
                    rts = flags if "-hb" in flags else [*profile_flags(way), *flags]
                    output = self.run_quietly(probed(name, way, *link), *arguments, "+RTS", *rts)
                    self.assertEqual(output, expected)
                    self.check_trace(forked=mode == "fork")

    def check_trace(self, forked):
        # A child writes its censuses to the parent's .hp.
        summary = self.summary(self.trace) if forked else self.assert_sound()
        self.assertTrue(summary["complete"])

    def test_what_the_runtime_holds(self):
        self.trials("hazards/Held", HELD)

    def test_continuations(self):
        if ghc_version() < (9, 6):
            self.skipTest("needs GHC 9.6")
        # GHC 9.6.6 fails its own sanity check on this program, even without the probe.
        self.trials("hazards/Held", ["cont"], trials=[t for t in TRIALS if t[2] != CHECKED])

    def test_weak_pointers_and_stable_names_of_evaluated_thunks(self):
        self.trials("hazards/Weak", [""])

    def test_threads_that_block_signals(self):
        threaded = [trial for trial in TRIALS if "-threaded" in trial[0]]
        on_thread = c_object(HASKELL / "hazards/on_thread.c")
        self.trials("hazards/Mask", ["block", "callback"], on_thread, trials=threaded)

    def test_cafs_that_only_a_sample_needs_are_kept(self):
        # A debugging runtime stops at a CAF that it has collected.
        self.trials("hazards/Kept", [""], trials=[(DEBUG, DENSEST, ["-i0", "-DS"])])

    def assert_totals_unchanged(self, name, *arguments):
        self.environment["LDV_PROBE_SAMPLES"] = DENSEST
        command = (*arguments, "+RTS", "-hT", *every_collection("4m"))
        expected = self.run_quietly(build(name), *command)
        totals = self.hp_totals()
        self.assertEqual(self.run_quietly(probed(name), *command), expected)
        self.assertEqual(self.assert_sound()["censuses"], len(totals))
        self.assertLess(max(abs(a - b) for a, b in zip(self.hp_totals(), totals)), 4096)

    def test_a_caf_that_holds_samples_still_dies(self):
        self.assert_totals_unchanged("hazards/Caf")
        self.assertLess(self.hp_totals()[-1], max(self.hp_totals()) / 50)

    def test_selector_thunks_are_still_evaluated(self):
        for mode in SELECTORS:
            with self.subTest(mode):
                self.assert_totals_unchanged("hazards/Sel", mode, "300000")

    @unittest.skipUnless(THOROUGH, "takes minutes")
    def test_ghc_compiles_a_module_a_hundred_times(self):
        if ghc_version()[:2] != (9, 10):
            self.skipTest("Check.hs uses the API of GHC 9.10")
        program = probed("hazards/Check", THREADED, "-package", "ghc")
        arguments = (output_of("ghc", "--print-libdir").strip(), HASKELL / "truths/Index.hs")
        for seed in range(100):
            with self.subTest(seed=seed):
                self.environment["LDV_PROBE_SEED"] = str(seed)
                output = self.run_quietly(program, *arguments, "+RTS", "-hT", "-N2", "-i0.02")
                self.assertEqual(output, b"ok\n")
                self.assert_sound()


if __name__ == "__main__":
    main_with_ghc()
