"""Budgets and baselines."""

from harness import *

LEAKY, FIXED = SAMPLES / "tally-hb.hp", SAMPLES / "tally-fixed-hb.hp"
STATES = hp(*[{"VOID": 1024, "DRAG": 2048, "LAG": 1024, "USE": 6144}] * 2, job="p +RTS -hb")


class Budgets(Case):
    def test_equal_passes_and_less_fails(self):
        for option, enough, too_little in [
            ("--max-peak", "10KiB", "10239"),
            ("--max-waste", "3K", "3kB"),
            ("--max-waste", "30%", "29.9%"),
            ("--max-void", "1024", "1023"),
            ("--max-void", "10%", "9%"),
            ("--max-drag", "2K", "19%"),
            ("--max-band", "LAG|^USE=7K", "LAG|^USE=7167"),
            ("--max-band", "AG$=30%", "AG$=29%"),
        ]:
            with self.subTest(option):
                self.ldvplot("check", option, enough, STATES)
                self.ldvplot("check", option, too_little, STATES, status=1)

    def test_a_band_budget_limits_the_peak_of_the_sum(self):
        self.ldvplot(
            "check", "--max-band", "^x=10", hp({"(1)x1": 9, "(2)x2": 1}, {"(1)x1": 1, "(2)x2": 9})
        )

    def test_filters_do_not_help(self):
        self.ldvplot("check", "--max-band", "USE=1K", "--exclude", "USE", STATES, status=2)

    def test_the_table_gives_measured_against_allowed(self):
        text = self.text("check", "--max-peak", "10239", "--max-void", "50%", STATES, status=1)
        self.assertRegex(text, r"peak +10,240 B +10,239 B +FAILED\n +void +10% +50% +ok")
        budget = self.json("check", "--max-peak", "1K", STATES, status=1)["profiles"][0]["budgets"][
            0
        ]
        self.assertEqual(
            budget, dict(budget="peak", unit="bytes", measured=10240, allowed=1024, passed=False)
        )

    def test_what_cannot_be_judged_is_an_error(self):
        self.refuses("check", "--max-waste", "99%", ODD / "clean.hp", saying="not a biographical")
        self.refuses("check", "--max-band", "gamma=1G", ODD / "clean.hp", saying="matches no band")
        self.refuses(
            "check", "--max-peak", "1G", SAMPLES / "sparks.eventlog.zst", saying="no census"
        )
        for budget in (["--max-drag", "1G"], ["--max-band", "VOID=1G"]):
            self.refuses("check", "--lenient", *budget, CORRUPT, saying="not trusted")

    def test_a_faulty_profile_passes_only_if_lenient(self):
        for path in (CORRUPT, ODD / "cut-in-number.hp", ODD / "nul-start.hp"):
            self.ldvplot("check", "--max-peak", "1G", path, status=1)
            self.ldvplot("check", "--max-peak", "1G", "--lenient", path)
        self.refuses("check", "--lenient", ODD / "empty.hp", saying="empty")
        (self.folder / "none").mkdir()
        self.refuses("check", "none", saying="holds no")


class Baselines(Case):
    def test_growth_fails_in_one_direction(self):
        saved = self.text("summary", "--format", "json", FIXED)
        for baseline in (
            FIXED,
            self.write("a.json", saved.encode()),
            self.write("b.json", saved.encode("utf-16")),
        ):
            self.ldvplot("check", "--baseline", baseline, "--max-growth", "10%", LEAKY, status=1)
            self.ldvplot("check", "--baseline", baseline, FIXED)
        self.ldvplot("check", "--baseline", LEAKY, "--max-growth", "10%", FIXED)

    def test_equal_growth_passes(self):
        self.write("old.hp", hp({"a": 1000}))
        self.ldvplot("check", "--baseline", "old.hp", "--max-growth", "10%", hp({"a": 1100}))
        self.ldvplot(
            "check", "--baseline", "old.hp", "--max-growth", "10%", hp({"a": 1101}), status=1
        )

    def test_a_stored_schema_1_summary_still_opens(self):
        got = self.json("check", "--baseline", RUNS / "baseline-schema-1.json", LEAKY)
        self.assertEqual(got["profiles"][0]["budgets"][0]["baseline"], 2498712)

    def test_each_profile_finds_its_own_baseline(self):
        for name, size in {
            "old/a/run.hp": 10,
            "old/b/run.hp": 99,
            "new/a/run.hp": 11,
            "new/b/run.hp": 98,
        }.items():
            self.write(name, hp({"x": size}))
        self.ldvplot("summary", "-o", "old.json", "old")
        profiles = self.json("check", "--baseline", "old.json", "new", status=1)["profiles"]
        self.assertEqual([profile["passed"] for profile in profiles], [False, True])
        self.refuses(
            "check", "--baseline", "old.json", self.write("run.hp", STATES), saying="more than one"
        )
        self.refuses("check", "--baseline", "old.json", RULES, saying="no profile of the baseline")

    def test_bad_baselines(self):
        self.refuses(
            "check", "--baseline", b'{"schema": 1,\n oops', RULES, saying="-:2: error: the JSON"
        )
        self.refuses("check", "--baseline", b'{"schema": 2}', RULES, saying="newer")
        self.refuses(
            "check", "--baseline", b'{"schema": 1, "profiles": [{}]}', RULES, saying="no peak"
        )
        self.ldvplot("check", "--baseline", CORRUPT, FIXED, status=1)


if __name__ == "__main__":
    main()
