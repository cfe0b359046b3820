"""A figure is what its words say."""

import struct

from eventlogs import *
from harness import *
from test_observed import censuses, trace

TRACE, FIXED = SAMPLES / "rules.ldv", SAMPLES / "rules-fixed.ldv"
MEMORY, SPARKS = SAMPLES / "pipeline-hc.eventlog.zst", SAMPLES / "sparks.eventlog.zst"
BY_ERA, STUCK = (ROOT / f"tests/data/ghc9/9.10.3-{run}.zst" for run in ("hi-drag.eventlog", "nonmoving.hp"))


def labels(svg):
    return re.findall(r"<text[^>]*>([^<]*)", svg)


class Nested(Case):
    def test_counters_have_no_total_and_no_share(self):
        for view, log in (("memory", MEMORY), ("sparks", SPARKS)):
            self.assertEqual(set(self.rows("--view", view, log)[0]), {"era", "time", "values"})
            for form in ("text", "csv"):
                self.assertNotIn("total", self.text("table", "--format", form, "--view", view, log))
            self.assertNotIn("share", self.json("diff", "--view", view, log, log)["bands"][0])

    def test_a_diff_counts_sparks_within_its_window(self):
        window = ["--view", "sparks", "--from", "0.2"]
        counted = self.summary(*window, SPARKS)["sparks"]["converted"]
        self.assertLess(counted, self.summary(SPARKS)["sparks"]["converted"])
        bands = {band["name"]: band for band in self.json("diff", *window, SPARKS, SPARKS)["bands"]}
        self.assertEqual(bands["converted"]["peak"]["before"], counted)

    def test_ticky_counters_are_ranked_by_what_they_counted_within_the_window(self):
        path = ROOT / "tests/data/ghc9/9.10.3-ticky.eventlog.zst"
        for row in self.rows("--view", "ticky", path)[1:-1]:
            window = ["--view", "ticky", "--from", str(row["time"])]
            counters = self.summary(*window, path)["ticky"]
            self.assertEqual(counters, sorted(counters, key=lambda counter: -counter["bytes"]))
            self.assertRegex(self.text("summary", *window, path), rf"\n  ticky .*\n  {re.escape(counters[0]['name'])} ")


class Captions(Case):
    def test_a_share_says_what_it_is_of(self):
        self.assertRegex(self.svg("--by", "cost-centre", TRACE), r"Peak drag and void .* \d+% of the drag and void over time is")
        self.assertIn("heap-time", labels(self.svg(RULES)))

    def test_a_diff_says_what_it_compares_and_when(self):
        for form in ("text", "svg"):
            output = self.svg("diff", "--format", form, "--by", "type", "--to", "0.1", TRACE, FIXED)
            self.assertIn("Peak drag and void", output)
            self.assertIn("by type, up to 100 ms", output)
        self.assertIn("Peak heap size", self.text("diff", "--view", "memory", MEMORY, MEMORY))

    def test_a_diff_words_its_times_for_a_reader(self):
        marker = self.summary(MEMORY)["markers"][1]["text"]
        for path, options, words in [
            (MEMORY, ["--from", "-5min"], "from 5 min before the end"),
            (MEMORY, ["--from", marker, "--to", "-0"], f"from “{marker}” to the end"),
            (MEMORY, ["--view", "flame", "--at", "-2s"], "At 2 s before the end,"),
            (MEMORY, ["--view", "flame", "--at", "end", "--to", "5"], "At the end of this part of each run,"),
            (BY_ERA, ["--from", "2", "--to", "-1"], "from era 2 to 1 era before the end"),
        ]:
            self.assertIn(words, self.svg("diff", "--format", "svg", *options, path, path))

    def test_a_grouped_chart_shows_its_window(self):
        self.assertRegex(self.svg("--by", "type", "--to", "0.1", TRACE), r"\d+ of 286 censuses, from")

    def test_a_filtered_profile_says_so(self):
        self.assertIn("filtered by -hmMain", self.svg(hp({"a": 1}, job="p +RTS -hc -hmMain")))

    def test_the_view_that_stands_in_is_named(self):
        self.assertIn("its memory view is shown", self.ldvplot("table", SPARKS).errors)
        only_sparks = log(event(34, 5, struct.pack(">7Q", 9, 0, 0, 9, 0, 0, 0)))
        self.assertIn("its sparks view is shown", self.ldvplot("table", only_sparks).errors)

    def test_waste_that_arrays_may_hide_is_no_upper_bound(self):
        lines = ["SAMPLE 1 1 1 100 0 1", "SAMPLE 2 1 3 300 0 0", *censuses(10, 400)]
        before = self.write("before.ldv", trace(*lines))
        self.assertIn("waste at least 25% → 25% (seen)", " ".join(self.text("diff", before, trace(*lines, end="")).split()))

    def test_wrong_totals_are_not_called_right(self):
        swept = self.write("swept.hp", hp({"a": 9}, job="p +RTS -hT -w"))
        self.assertIn("neither its totals", self.text("diff", swept, swept, status=1))
        self.assertIn("all sizes are too large", self.svg(swept, status=1))


class Notices(Case):
    def said(self, *arguments):
        return " ".join(labels(self.svg(*arguments)))

    def test_a_flame_graph_plots_nothing_by_era(self):
        self.assertIn("Plotted by era", self.said(BY_ERA))
        self.assertNotIn("Plotted", self.said("--view", "flame", BY_ERA))
        self.assertIn("Time is counted in eras", self.said("--view", "flame", BY_ERA))

    def test_a_profile_without_an_end_may_be_of_a_run_that_is_still_going(self):
        self.assertRegex(self.said(hp({"a": 1}, {"a": 2}).split(b"BEGIN_SAMPLE 3")[0]), "stops before the end of the run.*is still going")
        unfinished = trace("SAMPLE 1 1 1 100 0 1", *censuses(10, 100), end="")
        self.assertRegex(self.said(unfinished), "stops before the end of the run.*an upper bound")

    def test_the_times_of_a_stuck_clock_are_not_quoted_or_trusted(self):
        stuck = re.sub(rb"SAMPLE [3-6]\.00", b"SAMPLE 1.99", hp(*({"a": n << 20} for n in range(1, 9))))
        summary = " ".join(self.text("summary", stuck).split())
        self.assertIn("over the later censuses.", summary)
        for output in (summary, self.said(stuck)):
            self.assertIn("The clock stands still for 4 of the 8 censuses", output)
        jitter = hp(*[{"a": 1}] * 9).replace(b"SAMPLE 5.00", b"SAMPLE 3.99")
        self.assertNotIn("stands still", self.text("summary", jitter))

    def test_a_clock_that_runs_backwards_gives_way_to_eras(self):
        self.assertEqual([row["time"] for row in self.rows(STUCK)], list(range(1, 17)))
        self.assertIn("clock runs backwards", self.said(STUCK))
        self.refuses("summary", "--view", "memory", STUCK, saying="needs an eventlog")

    def test_times_that_would_read_the_same_are_left_out(self):
        late = log(profile("T"), *(sample(9 + t / 1e4, {"a": t << 20}) for t in range(1, 7)))
        self.assertIn("over the later censuses", self.summary(late)["findings"][0]["text"])

    def test_live_data_says_what_0_means(self):
        self.assertIn("or 0 if none", self.said("--view", "memory", MEMORY))


class Bands(Case):
    def test_a_diff_draws_the_bands_that_changed(self):
        steady = {f"steady{n}": 1000 + n for n in range(14)}
        before = self.write("before.hp", hp(*[steady] * 50, {**steady, "spike": 9000}, *[steady] * 50))
        shown = labels(self.svg("diff", "--format", "svg", before, hp(*[steady] * 101)))
        self.assertEqual([label for label in shown if re.match("spike|steady|OTHER", label)], ["spike", "OTHER"])

    def test_the_sum_of_the_bands_past_the_limit_is_not_clipped(self):
        svg = self.svg("--view", "lines", "--bands", "0", hp(*[{f"b{n}": 1024 for n in range(1500)}] * 2))
        self.assertIn("500 KiB", labels(svg))
        self.assertIn("OTHER, is the sum of the rest", svg)


if __name__ == "__main__":
    main()
