"""Traces, and who owns the waste."""

from harness import *

TRACE = SAMPLES / "rules.ldv"
SMALL = b"""LDV_TRACE 1
DEAD 1 1 4 100 7
# records come in any order
CENSUS 1 0 50 100 1
CENSUS 2 1 50 100 1
CENSUS 3 2 50 100 1
CENSUS 4 4 10 0 1

DEAD 1 - 4 40 8
DEAD 1 - 5 10
SITE 7\tcache/main\tMain\tMap\tBin\tCache.hs:3:1
SITE 8\tf.\\/g\\tx\\\\t\tMain\tInt\tI#\tF.hs:9:9
END_TRACE
"""


class AgainstGhc(Case):
    def values(self, *arguments, **options):
        return [
            without_zeros(row["values"]) for row in self.rows(*arguments, "--bands", "0", **options)
        ]

    def test_the_five_bands(self):
        self.assertEqual(self.values(TRACE), censuses_in(TRACES / "rules.hp"))

    def test_the_restricted_profiles(self):
        for name, by, only in [
            ("hc-dragvoid", "cost-centre", "drag,void"),
            ("hm-dragvoid", "module", "void,drag"),
            ("hy-void", "type", "void"),
            ("hd-drag", "description", "drag"),
        ]:
            with self.subTest(name):
                self.assertEqual(
                    self.values(TRACE, "--by", by, "--only", only),
                    censuses_in(TRACES / f"rules-{name}.hp"),
                )

    def test_broken_eras_have_ghcs_numbers(self):
        path = TRACES / "tally-compact.ldv"
        violations = {v["era"]: v for v in self.summary(path, status=1)["violations"]}
        self.assertEqual(len(violations), 16)
        pairs = zip(
            self.values(path, status=1), censuses_in(TRACES / "tally-compact.hp"), strict=True
        )
        for era, (ours, ghcs) in enumerate(pairs, 1):
            self.assertEqual(sum(ours.values()), sum(ghcs.values()))
            if era in violations:
                self.assertEqual(
                    (violations[era]["left"], violations[era]["right"]),
                    (ghcs["VOID"], ghcs["VOID"] + ghcs["LAG"]),
                )
            else:
                self.assertEqual(ours, ghcs)


class Culprits(Case):
    def test_figures(self):
        keys = ("name", "area", "void_area", "drag_area", "peak", "linger")
        culprits = self.summary(SMALL)["culprits"]
        self.assertEqual(
            [tuple(culprit[key] for key in keys) for culprit in culprits],
            [
                ("cache/main", 250, 0, 250, 100, 2.5),
                ("f.\\/g\tx\\t", 120, 120, 0, 40, 0),
                ("(unknown)", 40, 40, 0, 10, 0),
            ],
        )
        self.assertEqual(culprits[0]["location"], "Cache.hs:3:1")
        self.assertAlmostEqual(culprits[0]["share"], 250 / 410)

    def test_they_follow_the_window(self):
        top = self.summary(SMALL, "--from", "2", "--to", "4")["culprits"][0]
        self.assertEqual((top["area"], top["linger"]), (100, 1))

    def test_the_default_chart_and_summary_name_them(self):
        for output in (self.svg(TRACE), self.text("summary", TRACE)):
            for words in ("DRAG", "compile/main.rules", "Rules.hs:(16,1)-(18,70)"):
                self.assertIn(words, output)

    def test_other_inputs_are_told_how_to_get_a_trace(self):
        self.refuses("table", "--by", "type", RULES, saying="ldvplot probe")


class Reading(Case):
    def test_altered_traces(self):
        expected = self.text("summary", SMALL, "--format", "json")
        for data in (
            b"\xef\xbb\xbf" + SMALL.replace(b"\n", b" \r\n"),
            b"# note\n" + SMALL.rstrip(),
            SMALL.decode().encode("utf-16"),
            SMALL.replace(b"DEAD ", b"DEAD\xc2\xa0"),
        ):
            self.assertEqual(self.text("summary", data, "--format", "json"), expected)

    def test_faults_name_their_line(self):
        for old, new, saying in [
            (b"40 8", b"40 9", ":9: error: site 9 is never declared"),
            (b"40 8", b"-40 8", ":9: error: a size is negative"),
            (b"DEAD 1 1 4", b"DEAD 2 1 4", ":2: error: .*out of order"),
            (b"DEAD 1 1 4", b"DEAD 1 0 4", ":2: error: .*out of order"),
            (b"DEAD 1 - 5", b"DEAD 1 - 49999999", ":10: error: .*censuses end at 4"),
            (b"DEAD 1 - 5", b"DEAD 1 - 50000002", ":10: error: .*50 million"),
            (b"CENSUS 3", b"CENSUS 4", ":6: error: expected the census of era 3"),
            (b"SITE 8", b"SITE 7", ":12: error: .*twice"),
            (b"\t", b"    ", ":11: error: .*TABs"),
            (b"END_TRACE\n", b"", "no END_TRACE"),
            (b"TRACE 1", b"TRACE 3", ":1: error: .*versions 1 and 2"),
        ]:
            self.refuses("summary", SMALL.replace(old, new), saying=saying)


if __name__ == "__main__":
    main()
