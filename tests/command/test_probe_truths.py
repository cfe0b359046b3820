"""Programs whose waste is known from their source, and what their traces say of it."""

import statistics

from haskell import *

FIVE_POINTS = 0.05
WAYS = [ORDINARY, PROFILED, THREADED, PROFILED + THREADED] if THOROUGH else [ORDINARY]
INDEX = "Index 50000 400 3"


def waste_of(states):
    return states["void"] + states["drag"]


def share_of(summary, pattern, value=lambda states: 1):
    """Of the heap-time: that of the owners which match, or a part of it."""
    owners = [owner for owner in summary["owners"] if re.search(pattern, owner["name"])]
    return sum(owner["share"] * value(owner["states"]) for owner in owners)


def state(summary, name):
    return sum(band["share"] for band in summary["bands"] if band["name"] == name)


class TruthCase(HaskellCase):
    def observe(self, command, way=ORDINARY, nursery="32m"):
        name, *arguments = command.split()
        flags = (*profile_flags(way), *every_collection(nursery))
        self.run_quietly(probed(f"truths/{name}", way), *arguments, "+RTS", *flags)
        self.assert_sound()
        self.even_out_the_clock()
        summary = self.summary(self.trace, "--bands", "0")
        self.assertEqual(summary["waste"]["basis"], "observed")
        return summary

    def assert_near(self, value, truth):
        self.assertAlmostEqual(value, truth, delta=FIVE_POINTS)

    def check(self, command, heap, owners=None, ways=WAYS, nursery="32m"):
        """`owners` has the waste of cost centres, which only a profiled build can tell."""
        for way in ways:
            with self.subTest(command=command, way=way):
                summary = self.observe(command, way, nursery)
                self.assert_near(summary["waste"]["share"], heap)
                for name, truth in (owners or {}).items() if "-prof" in way else ():
                    pattern = rf"(^|/){name}/"
                    share = share_of(summary, pattern)
                    self.assertGreater(share, 0.15, name)
                    self.assert_near(share_of(summary, pattern, waste_of) / share, truth)


class Truths(TruthCase):
    def test_hot_stale_and_unread_tables(self):
        owners = {"hot": 0, "stale": 0.6, "unread": 1}
        self.check(INDEX, 0.53, owners, ways=WAYS if THOROUGH else [PROFILED], nursery="128m")

    def test_tables_in_constant_use(self):
        self.check("Index 50000 100 1", 0)
        self.check("Healthy", 0, {"build": 0})

    def test_data_that_is_kept_after_its_one_use(self):
        owners = {"cached": 1, "session": 1, "batch": 1, "defaults": 1, "busy": 0}
        self.check("Holders 30000 400", 0.8, owners)

    def test_lists_records_and_functions(self):
        owners = {"hot": 0, "stale": 0.5, "unread": 1}
        for shape in ("list", "record", "function", "partial"):
            self.check(f"Shapes {shape} 100", 0.5, owners)

    def test_thunks(self):
        owners = {"hot": 0, "stale": 0, "unread": 1}
        self.check("Shapes thunk 200", 0.4, owners, ways={*WAYS, PROFILED}, nursery="16m")

    def test_reads_from_two_cores(self):
        self.check("Shapes threads 200", 0.5, ways=[THREADED])

    def test_values_of_thunks_and_selectors_are_sampled(self):
        for mode in ("aged", "selector"):
            with self.subTest(mode):
                summary = self.observe(f"Ans {mode}", nursery="64m")
                read, unread = share_of(summary, r"\bA$"), share_of(summary, r"\bB$")
                self.assertGreater(unread, 0.3)
                self.assert_near(share_of(summary, r"\bA$", waste_of) / read, 0)
                self.assert_near(share_of(summary, r"\bB$", waste_of) / unread, 1)

    def test_the_sample_is_finer_again_after_the_heap_has_shrunk(self):
        self.observe("Ans early", nursery="64m")
        spacings = re.findall(r"^SAMPLE .* (\d+) 1$", self.trace.read_text(), re.M)
        self.assertLess(int(spacings[-1]), max(map(int, spacings)) / 3)

    def test_a_lazy_accumulator_is_lag(self):
        for way in WAYS:
            with self.subTest(way):
                summary = self.observe("Acc", way, nursery="4m")
                self.assert_near(summary["waste"]["share"], 0)
                self.assertGreater(state(summary, "LAG"), 0.9)
                self.assertIn("bump" if "-prof" in way else "thunk", summary["owners"][0]["name"])

    def test_a_cache_is_waste_where_use_can_be_seen(self):
        for way in WAYS:
            with self.subTest(way):
                summary = self.observe("Cache 100000", way)
                waste = summary["waste"]
                self.assertGreater(waste["share"] / (1 - waste["unobserved"]), 0.9)
                owner = summary["owners"][0]
                self.assertIn("render" if "-prof" in way else "byte array", owner["name"])
                self.assertGreater(owner["share"] * owner["states"]["inherent"], 0.5)

    def test_pinned_arrays_have_their_owner(self):
        summary = self.observe("Slice", PROFILED, nursery="64m")
        self.assertGreater(share_of(summary, "^download/", lambda states: states["inherent"]), 0.9)

    @unittest.skipUnless(THOROUGH, "adds little to the others")
    def test_the_mended_programs_and_the_slow_leak(self):
        for way in WAYS:
            with self.subTest(way):
                for command in ("AccFixed", "SliceFixed"):
                    self.assertLess(self.observe(command, way)["peak"]["bytes"], 2**21)
                level, leaking = (self.observe(f"Svc {leak}", way, "8m") for leak in (0, 1))
                growth = leaking["peak"]["bytes"] / level["peak"]["bytes"] - 1
                self.assertTrue(0.02 < growth < 0.08, growth)
                self.assertLess(leaking["waste"]["share"], 0.25)

    @unittest.skipUnless(THOROUGH, "shows limits of the method")
    def test_tags_are_not_reads_and_insertions_are(self):
        summary = self.observe("Ans tag")
        self.assertGreater(share_of(summary, "(Yes|No)$", waste_of), 0.5)
        summary = self.observe("WriteOnly")
        self.assertLess(share_of(summary, "Bin$", waste_of), 0.1)


class Steadiness(TruthCase):
    def test_the_answer_does_not_hinge_on_the_interval(self):
        few, many = (self.observe(INDEX, nursery=size) for size in ("280m", "28m"))
        self.assertTrue(15 < few["censuses"] < 30 and many["censuses"] > 150)
        margin = max(few["waste"]["margin"], many["waste"]["margin"])
        self.assertAlmostEqual(
            few["waste"]["share"], many["waste"]["share"], delta=margin + 1 / few["censuses"]
        )
        self.assert_near(many["waste"]["share"], 0.53)

    def test_under_ten_censuses_there_is_a_warning(self):
        self.assertIn("few-censuses", codes(self.observe("Index 50000 20 3", nursery="128m")))

    @unittest.skipUnless(THOROUGH, "takes minutes")
    def test_the_margin_holds_over_twenty_seeds(self):
        for command, truth in [(INDEX, 0.533), ("Shapes record 400", 0.5)]:
            wastes = []
            for seed in range(20):
                self.environment["LDV_PROBE_SEED"] = str(seed)
                wastes.append(self.observe(command, nursery="64m")["waste"])
            held = sum(abs(waste["share"] - truth) <= waste["margin"] for waste in wastes)
            mean = statistics.mean(waste["share"] for waste in wastes)
            margin = statistics.mean(waste["margin"] for waste in wastes)
            print(f"\n{command}: {mean:.1%} on average; ±{margin:.1%} held in {held} of 20")
            # A true 95% margin holds 16 times or fewer in one trial of 60.
            self.assertGreaterEqual(held, 17)
            self.assertLess(margin, 0.035)


if __name__ == "__main__":
    main_with_ghc()
