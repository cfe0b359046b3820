"""What keeps a trace's data alive."""

from harness import *
from test_observed import censuses, trace

HOLDERS = [
    "FRAME 4 1\tnewCache\tStore\tsrc/Store.hs:25:1-9",
    "SITE 4 4\tmutable\tMUT_VAR_DIRTY\t\t\t\t\t",
    "SITE 5 1\tother\t\t\t\t\t\t",
    "HOLDER 1 - 5\tstack\tlistener",
    "HOLDER 2 1 4\tioref\t",
    "HOLDER 3 - -\tcaf\tTables.all",
    "HOLDER 4 3 -\tmvar",
]
HELD = trace(
    *HOLDERS,
    "SAMPLE 1 1 1 4000 0 1",
    "SAMPLE 2 1 3 3000 0 0",
    "SAMPLE 3 1 2 2000 0 1",
    "SAMPLE 4 1 2 1500 0 1",
    "HELD 1 1",
    "HELD 2 4",
    "CENSUS 1 1 10500",
    "HELD 1 2",
    "HELD 3 3",
    *censuses(4, 10500, first=2),
    "HELD 1 1",
    "CENSUS 5 5 10500",
)


class Holders(Case):
    def test_a_sample_belongs_to_the_holder_that_kept_it_longest(self):
        found = [(h["name"], h["peak"], h.get("location"), h["path"]) for h in self.summary(HELD)["holders"]]
        stack = "a thread's stack in main (thread listener) (Main.hs:1)"
        self.assertEqual(
            found,
            [
                ("the IORef made in newCache", 4000, "src/Store.hs:25:1-9", ["the IORef made in newCache (Store.hs:25)", stack]),
                ("an MVar", 3000, None, ["an MVar", "the CAF Tables.all"]),
                ("the CAF Tables.all", 2000, None, ["the CAF Tables.all"]),
                ("(none)", 1500, None, []),
            ],
        )

    def test_holders_change_no_other_figure(self):
        without = b"".join(line for line in HELD.splitlines(True) if not line.startswith((b"HELD", b"HOLDER")))
        for key in ("bands", "owners", "culprits", "waste"):
            self.assertEqual(self.summary(HELD)[key], self.summary(without)[key])
        self.refuses("--by", "holder", without, saying="nothing in this profile has a holder")

    def test_the_chart_and_the_summary(self):
        self.assertEqual(self.bands("--by", "holder", "--only", "inherent", HELD).keys(), {"an MVar"})
        self.assertIn("the IORef made in newCache", self.svg("--by", "holder", HELD))
        self.assertRegex(self.text("summary", HELD), r"what keeps it alive[^$]*an MVar .*← the CAF Tables.all")

    def test_a_stored_trace_opens_whole(self):
        stored = self.summary(SAMPLES / "shop-prof.ldv.zst")
        self.assertEqual((stored["censuses"], stored["complete"], stored["warnings"]), (114, True, []))
        self.assertEqual((stored["peak"]["bytes"], round(stored["waste"]["share"], 2)), (19169608, 0.65))
        self.assertEqual(stored["holders"][0]["name"], "the IORef made in newSessions")

    def test_faulty_lines(self):
        for line, message in [
            ("HOLDER 9 - -\tcaf", "expected holder 5"),
            ("HOLDER 5 5 -\tcaf", "parent or site is not declared"),
            ("HOLDER 5 - 77\tcaf", "parent or site is not declared"),
            ("HOLDER 5 x", "expected \"HOLDER id"),
            ("HELD 1 5", "is not declared"),
            ("HELD 2 1", "sample 2 is not alive"),
        ]:
            self.refuses("summary", trace(*HOLDERS, "SAMPLE 1 1 1 8 0 1", line, "CENSUS 1 1 8"), saying=message)


if __name__ == "__main__":
    main()
