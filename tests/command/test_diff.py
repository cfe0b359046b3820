"""Two runs compared."""

from eventlogs import log, memory
from harness import *

TALLY = (SAMPLES / "tally-hb.hp", SAMPLES / "tally-fixed-hb.hp")


class Diff(Case):
    def test_the_fix_reads_as_14_times_smaller(self):
        for form in ("text", "md", "svg"):
            self.assertIn("Peak 14× smaller", self.text("diff", "--format", form, *TALLY))
        got = self.json("diff", *TALLY)
        self.assertEqual(
            (got["peak"]["before"], got["peak"]["change"]), (2498712, 178232 - 2498712)
        )
        self.assertAlmostEqual(got["waste"]["area"]["after"], 17797.45082)
        self.assertEqual(got["bands"][0]["name"], "LAG")

    def peaks(self, before, after):
        bands = self.json("diff", self.write("a.hp", before), self.write("b.hp", after))["bands"]
        return {band["name"]: (band["peak"]["before"], band["peak"]["after"]) for band in bands}

    def test_stacks_match_whatever_their_id(self):
        before = hp({"(1)go": 5, "(2)go": 1, "(3)old": 2}, {"(1)go": 1, "(2)go": 6})
        self.assertEqual(
            self.peaks(before, hp({"(9)go": 3, "(1)new": 4})),
            {"go": (7, 3), "old": (2, 0), "new": (0, 4)},
        )

    def test_a_stack_matches_one_that_was_cut_shorter(self):
        self.assertEqual(
            self.peaks(hp({"(1)parse/lo...": 5}), hp({"(4)parse/load/main": 3})),
            {"parse/lo...": (5, 3)},
        )

    def test_closures_match_across_builds(self):
        kept = {"text-2.0:T.Text": 1, "<main:Main.go_s1aa>": 2}
        before = {**kept, "maps-0.6.7:M.Bin": 30, "ghc:G.Id": 4, "<main:Main.sat_suzX>": 5, "old-1.0:M.Tip": 6}
        after = {**kept, "maps-0.7-Hn4Xq:M.Bin": 31, "ghc-9.6.6:G.Id": 8, "<main:Main.sat_s2cd>": 7, "new-1.0:M.Tip": 3}
        self.assertEqual(
            self.peaks(*(hp(census, job="p +RTS -hd") for census in (before, after))),
            {
                **{name: (size, size) for name, size in kept.items()},
                "maps:M.Bin": (30, 31),
                "ghc:G.Id": (4, 8),
                "<main:Main.sat>": (5, 7),
                "old-1.0:M.Tip": (6, 0),
                "new-1.0:M.Tip": (0, 3),
            },
        )
        self.ldvplot("summary", "-o", "a.json", "a.hp")
        self.assertIn("maps:M.Bin", [band["name"] for band in self.json("diff", "a.json", "b.hp")["bands"]])
        self.assertIn("“ghc:G.Id” grew the most", self.text("check", "--baseline", "a.json", "b.hp", status=1))

    def test_different_clocks_are_not_compared_by_time(self):
        pair = (RULES, SAMPLES / "rules-hb.eventlog.zst")
        got = self.json("diff", *pair)
        self.assertEqual(
            (got["same_clock"], got["area"]["ratio"], got["peak"]["ratio"]), (False, None, 1)
        )
        for form in ("text", "svg"):
            self.assertIn("different clocks", self.text("diff", "--format", form, *pair))

    def test_different_kinds_are_pointed_out(self):
        self.assertEqual(codes(self.json("diff", RULES, RUNS / "tally-hc.hp")), ["different-kinds"])
        self.assertIn(
            "different kinds", self.svg("diff", "--format", "svg", RUNS / "tally-hc.hp", RULES)
        )

    def test_memory_where_only_one_run_reports_blocks(self):
        old = [memory(t, kind, 100) for t in (1, 2) for kind in ("heap", "live")]
        pair = self.write("a", log(*old)), self.write("b", log(*old, memory(2, "blocks", 70)))
        texts = re.findall(r">([^<]*)</text>", self.text("diff", "--format", "svg", *pair))
        self.assertEqual(
            texts[-8:], ["blocks", "0 B", "70 B", "new", "live", "100 B", "100 B", "0%"]
        )

    def test_a_corrupt_side_is_a_finding(self):
        self.assertFalse(self.json("diff", TALLY[0], CORRUPT, status=1)["waste"]["trusted"])
        self.assertIn(
            "After: The runtime miscounted",
            self.text("diff", "--format", "svg", TALLY[0], CORRUPT, status=1),
        )


if __name__ == "__main__":
    main()
