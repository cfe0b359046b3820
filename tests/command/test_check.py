"""Budgets and baselines."""

from harness import *

LEAKY, FIXED = SAMPLES / "tally-hb.hp", SAMPLES / "tally-fixed-hb.hp"
STATES = hp(*[{"VOID": 1024, "DRAG": 2048, "LAG": 1024, "USE": 6144}] * 2, job="p +RTS -hb")


class Gate(Case):
    def cannot_judge(self, *arguments, saying):
        done = self.ldvplot("check", *arguments, status=3)
        self.assertRegex(done.errors, saying)
        self.assertIn(b": NOT JUDGED", done.stdout)

    def save(self, *arguments):
        self.ldvplot("summary", "-o", "base.json", *arguments)
        return ["--baseline", "base.json"]


class Budgets(Gate):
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
        self.cannot_judge("--max-waste", "99%", ODD / "clean.hp", saying="not a biographical")
        self.cannot_judge("--max-band", "gamma=1G", ODD / "clean.hp", saying="matches no band")
        self.cannot_judge("--max-peak", "1G", SAMPLES / "sparks.eventlog.zst", saying="no census"
        )
        for budget in (["--max-drag", "1G"], ["--max-band", "VOID=1G"]):
            self.cannot_judge("--lenient", *budget, CORRUPT, saying="not trusted")

    def test_cut_names_that_could_match_are_not_passed(self):
        data = hp({"(1)tally/main": 10, "(2)go/loop/report/tal...": 5, "(3)other/main": 99})
        self.cannot_judge("--max-band", "tally=12", data, saying="GHC has cut names.*\n.*-L")
        self.ldvplot("check", "--max-band", "tally=12", "--lenient", data)
        self.ldvplot("check", "--max-band", "tally=15", data)
        self.ldvplot("check", "--max-band", "tally=9", data, status=1)
        self.ldvplot("check", "--max-band", "^tally=12", data)
        sets = hp({"(1)tally": 10, "(2)first,second,third,tal": 5}, job="p +RTS -hr")
        self.cannot_judge("--max-band", "tally=12", sets, saying="GHC has cut names")
        self.ldvplot("check", "--max-band", "tally=12", sets.replace(b"-hr", b"-hr -L80"))

    def test_the_memory_view_judges_the_heaps_size(self):
        log = SAMPLES / "pipeline-hc.eventlog.zst"
        size = self.summary(log)["memory"]["heap_size"]
        self.assertGreater(size, 2 * self.summary(log)["peak"]["bytes"])
        self.ldvplot("check", "--view", "memory", "--max-peak", str(size), log)
        self.ldvplot("check", "--view", "memory", "--max-peak", str(size - 1), log, status=1)
        for baseline in (self.save(log), ["--baseline", log]):
            (verdict,) = self.json("check", "--view", "memory", *baseline, log)["profiles"]
            self.assertEqual(verdict["budgets"][0]["baseline"], size)
        self.cannot_judge("--view", "memory", "--max-band", "e=1G", log, saying="no sum")
        self.cannot_judge("--view", "memory", *self.save(RULES), log, saying="no heap size")

    def test_arrays_that_could_overturn_a_waste_budget(self):
        def trace(arrays):
            return (
                "LDV_TRACE 2\nSITE 1 -\tthunk\nSITE 2 -\tbyte-array\nSAMPLE 1 1 1 50 0 1\n"
                f"SAMPLE 2 1 1 {950 - arrays} 0 1\nSAMPLE 3 1 2 {arrays} 0 0\n"
                "CENSUS 1 1 1000\nCENSUS 2 2 1000\nREAD 2 3 3\nEND_TRACE\n"
            ).encode().replace(b"CENSUS 2", b"READ 2 2 2\nCENSUS 2")

        for budget in (["--max-waste", "10%"], ["--max-void", "100"], ["--max-band", "VOID=100"], ["--only", "void", "--max-peak", "100"]):
            self.cannot_judge(*budget, trace(800), saying="80% of heap-time is arrays")
            self.ldvplot("check", *budget, trace(90))
        self.ldvplot("check", "--max-waste", "85%", trace(800))
        self.ldvplot("check", "--max-waste", "4%", trace(800), status=1)

    def test_the_report_has_every_input(self):
        inputs = [self.write("good.hp", STATES), self.write("empty.hp", b"")]
        report = self.text("check", "--format", "md", "--max-peak", "1G", *inputs, status=3)
        self.assertRegex(report, r"(?s)good.hp.*passed.*empty.hp.*NOT JUDGED.*the file is empty")
        good, empty = self.json("check", *inputs, status=3)["profiles"]
        self.assertEqual((good["passed"], empty["passed"]), (True, False))
        self.assertIn("empty", empty["error"]["message"])

    def test_a_faulty_profile_passes_only_if_lenient(self):
        for path in (CORRUPT, ODD / "cut-in-number.hp", ODD / "nul-start.hp"):
            self.ldvplot("check", "--max-peak", "1G", path, status=1)
            self.ldvplot("check", "--max-peak", "1G", "--lenient", path)
        self.cannot_judge("--lenient", ODD / "empty.hp", saying="empty")
        (self.folder / "none").mkdir()
        self.cannot_judge("none", saying="holds no")


class Baselines(Gate):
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
        self.cannot_judge("--baseline", "old.json", self.write("run.hp", STATES), saying="more than one"
        )
        self.cannot_judge("--baseline", "old.json", RULES, saying="no profile of the baseline")

    def test_a_baseline_must_have_the_same_options(self):
        old, new = self.write("old.hp", hp({"a": 9000}, {"a": 100})), hp({"a": 9000}, {"a": 1000})
        self.cannot_judge("--from", "2", *self.save(old), new, saying="--from: .*other options")
        self.ldvplot("check", "--from", "2", "--baseline", old, new, status=1)
        self.ldvplot("check", "--from", "2000ms", *self.save("--from", "2", old), new, status=1)
        self.cannot_judge("--baseline", "base.json", new, saying="other options")
        trace = SAMPLES / "rules.ldv"
        self.cannot_judge("--by", "type", *self.save(trace), trace, saying="--by: .*other options")
        self.cannot_judge("--only", "void", *self.save("--only", "drag", trace), trace, saying="--only: ")
        log = SAMPLES / "rules-hb.eventlog.zst"
        self.cannot_judge("--from", "0.1", "--baseline", RULES, log, saying="mutator time")

    def test_a_summary_from_0_1_0_has_no_options_but_shows_a_grouping(self):
        stored = ["--baseline", RUNS / "baseline-schema-1.json"]
        self.ldvplot("check", "--from", "0.1", *stored, LEAKY)
        self.cannot_judge("--by", "type", *stored, SAMPLES / "rules.ldv", saying="other options")
        self.cannot_judge(*stored, RUNS / "rules-hc-dragvoid.hp", saying="filtered")

    def test_a_baseline_must_measure_the_same_thing(self):
        words = self.write("words.hp", hp({"a": 10**9}).replace(b'"bytes"', b'"words"'))
        filtered = RUNS / "rules-hc-dragvoid.hp"
        for base, run, saying in [
            (RULES, filtered, "has no filter, and this profile -hbdrag,void"),
            (RULES, RUNS / "rules-hc-dragvoid.eventlog.zst", "filtered"),
            (filtered, RULES, "filtered"),
            (filtered, hp({"a": 1}, job="p +RTS -hc -hmMain"), "-hmMain"),
            (words, RULES, "in words, and this profile in bytes"),
        ]:
            self.cannot_judge("--baseline", base, run, saying=saying)
            self.cannot_judge(*self.save(base), run, saying=saying)
        self.ldvplot("check", "--baseline", filtered, RUNS / "rules-hc-dragvoid.eventlog.zst")

    def test_an_input_is_not_compared_with_another_ones_entry(self):
        big = self.write("a/run.hp", hp({"x": 900}, job="big +RTS -hc"))
        for other in ("small.hp", "b/run.hp"):
            self.write(other, hp({"x": 90}, job="small +RTS -hc"))
            for baseline in (self.save("a/run.hp"), ["--baseline", big]):
                profiles = self.json("check", *baseline, "a/run.hp", other, status=3)["profiles"]
                self.assertEqual([profile["passed"] for profile in profiles], [True, False])

    def test_a_verdict_names_its_baseline(self):
        self.write("a.hp", STATES)
        self.assertIn("“base.json: a.hp”", self.text("check", *self.save("a.hp"), "a.hp"))
        (verdict,) = self.json("check", "--baseline", "a.hp", STATES)["profiles"]
        self.assertEqual(verdict["baseline"], {"file": "a.hp", "profile": "a.hp"})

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
