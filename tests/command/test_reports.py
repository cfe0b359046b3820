"""summary and table, and the options that choose what they show."""

import csv
import io
import itertools

import eventlogs as ev
from harness import *

BANDS = hp(
    {"steady": 50, "spiky": 0, "rising": 1, "a10": 2, "a9": 3},
    {"steady": 50, "spiky": 0, "rising": 10, "a10": 2, "a9": 3},
    {"steady": 50, "spiky": 70, "rising": 19, "a10": 2, "a9": 3},
    {"steady": 50, "spiky": 0, "rising": 28, "a10": 2, "a9": 3},
)


class Selection(Case):
    def columns(self, *options):
        return list(self.rows(BANDS, *options)[0]["values"])

    def test_sort_picks_and_orders(self):
        self.assertEqual(self.columns("--bands", "2"), ["steady", "spiky", "OTHER"])
        self.assertEqual(self.columns("--bands", "2", "--reverse"), ["spiky", "steady", "OTHER"])
        self.assertEqual(self.columns("--bands", "1", "--sort", "peak"), ["spiky", "OTHER"])
        self.assertEqual(self.columns("--bands", "1", "--sort", "growth"), ["rising", "OTHER"])
        self.assertEqual(
            self.columns("--bands", "2", "--sort", "stddev"), ["spiky", "rising", "OTHER"]
        )
        self.assertEqual(
            self.columns("--bands", "0", "--sort", "name"),
            ["a9", "a10", "rising", "spiky", "steady"],
        )

    def test_filters_change_no_total(self):
        options = ("--include", "^s", "--exclude", "piky")
        self.assertEqual(
            self.rows(BANDS, *options)[2],
            {"era": 3, "time": 3, "total": 144, "values": {"steady": 50}},
        )
        peak = re.search("Peak.*", self.text("summary", BANDS))[0]
        self.assertIn(peak, self.text("summary", BANDS, *options))
        self.assertIn("Filtered", self.svg(BANDS, *options))

    def test_figures_follow_the_window(self):
        got = self.summary(BANDS, "--from", "1500ms", "--to", "3")
        self.assertEqual(
            (got["censuses"], got["area"], got["peak"]),
            (2, (65 + 144) / 2, {"bytes": 144, "time": 3}),
        )
        self.assertEqual([row["era"] for row in self.rows(BANDS, "--from", "3")], [3, 4])
        self.refuses("summary", BANDS, "--from", "9", saying="from 1 s to 4 s")

    def test_a_window_between_markers(self):
        path = SAMPLES / "rules-hb.eventlog.zst"
        times = {marker["text"]: marker["time"] for marker in self.summary(path)["markers"]}
        expected = [
            row["era"]
            for row in self.rows(path)
            if times["self-test"] <= row["time"] <= times["serve"]
        ]
        self.assertEqual(
            [row["era"] for row in self.rows(path, "--from", "self-test", "--to", "serve")],
            expected,
        )
        self.refuses("table", path, "--from", "absent", saying="neither a time nor a marker")

    def test_an_id_shows_only_between_namesakes(self):
        heading = self.text(
            "table", "--format", "csv", hp({"(1)go": 9, "(2)go": 8, "(3)main": 7})
        ).split()[0]
        self.assertEqual(heading, "era,time,total,(1)go,(2)go,main")

    def test_names_that_would_be_equal_stay_apart(self):
        data = (
            hp({"OTHER": 9, "x?": 8, "x!": 7, "small": 1})
            .replace(b"?", b"\xfe")
            .replace(b"!", b"\xff")
        )
        values = self.rows(data, "--bands", "3")[0]["values"]
        self.assertEqual((sorted(values.values()), values["OTHER"]), ([1, 7, 8, 9], 1))


class FromTheEnd(Case):
    LOG = ev.log(
        ev.profile("T"),
        *(ev.sample(t, {"a": 10 * t}) + ev.memory(t, "heap", 900 - t) for t in (1, 2, 3, 4)),
        *(ev.memory(t, "heap", 900 - t) for t in (5, 6)),
    )

    def times(self, *arguments):
        return [row["time"] for row in self.rows(*arguments)]

    def test_a_negative_time_counts_from_the_last_census(self):
        for options, times in [
            ("--from -1s", [3, 4]),
            ("--from=-1500ms", [3, 4]),
            ("--to -1", [1, 2, 3]),
            ("--from -2 --to -1", [2, 3]),
            ("--from 2 --to -0", [2, 3, 4]),
            ("--from -2 --to 3", [2, 3]),
            ("--from -0", [4]),
        ]:
            with self.subTest(options):
                self.assertEqual(self.times(BANDS, *options.split()), times)

    def test_a_census_at_the_bound_is_included(self):
        tenths = re.sub(rb"SAMPLE (\d)\.00", rb"SAMPLE 0.\1", hp({"a": 1}, {"a": 2}, {"a": 3}))
        self.assertEqual(self.times(tenths, "--from", "-0.1", "--to", "-0.1"), [0.2])

    def test_a_span_longer_than_the_run_is_all_of_it(self):
        self.assertEqual(self.svg(BANDS, "--from", "-5min"), self.svg(BANDS))

    def test_a_window_that_holds_nothing(self):
        self.refuses("table", BANDS, "--from=-1", "--to=-2", saying="after its end", status=2)
        self.refuses("table", BANDS, "--from=-1", "--to=2", saying="runs from 1 s to 4 s")
        self.refuses("table", BANDS, "--to=-1h", saying="--to: nothing was measured")
        self.refuses("table", BANDS, "--from=--1", saying="neither a time nor a marker")

    def test_the_moment_of_a_flame_graph(self):
        folded = ("--format", "folded", BANDS, "--at")
        self.assertEqual(self.text(*folded, "-2s"), self.text(*folded, "2"))
        self.refuses(*folded, "-1h", saying="--at: nothing was measured")

    def test_a_view_of_counters_has_its_own_end(self):
        self.assertEqual(self.times(self.LOG, "--from=-1"), [3, 4])
        self.assertEqual(self.times(self.LOG, "--from=-1", "--view=memory"), [5, 6])
        unprofiled = ev.log(*(ev.memory(t, "heap", t) for t in (1, 2, 3)))
        self.assertEqual(self.times(unprofiled, "--from=-1"), [2, 3])

    def test_a_summary_cuts_the_heap_and_the_counters_at_one_time(self):
        relative, absolute = (self.summary(self.LOG, "--from", time) for time in ("-1", "3"))
        self.assertEqual(relative | {"query": None}, absolute | {"query": None})

    def test_a_profile_without_times_counts_eras(self):
        samples = (ev.sample(9, {"a": size}) for size in range(1, 6))
        by_era = ev.log(ev.profile("c", biography="drag"), *samples)
        self.assertEqual([row["era"] for row in self.rows(by_era, "--from=-2")], [3, 4, 5])

    def test_each_run_counts_from_its_own_end(self):
        self.write("long.hp", hp({"a": 900}, {"a": 900}, {"a": 10}, {"a": 20}))
        self.write("short.hp", hp({"a": 800}, {"a": 10}, {"a": 30}))
        self.assertRegex(self.text("diff", "--from=-1", "long.hp", "short.hp"), "20 B.*30 B")
        check = ("check", "--from=-1", "--baseline=long.hp", "short.hp")
        self.ldvplot(*check, "--max-growth=50%")
        self.ldvplot(*check, "--max-growth=49%", status=1)

    def test_a_saved_baseline_must_have_the_same_window(self):
        self.write("run.eventlog", self.LOG)
        self.ldvplot("summary", "--from=-1s", "-o", "saved.json", "run.eventlog")
        check = ("check", "--baseline=saved.json", "run.eventlog")
        self.ldvplot(*check, "--from=-1000ms")
        self.assertIn("--from: ", self.ldvplot(*check, "--from=1s", status=3).errors)
        memory = self.ldvplot(*check, "--from=-1s", "--view=memory", status=3)
        self.assertIn("--view: ", memory.errors)


class Figures(Case):
    def test_a_band(self):
        self.assertEqual(
            self.bands(BANDS)["rising"],
            {
                "name": "rising",
                "peak": 28,
                "last": 28,
                "area": 43.5,
                "share": round(43.5 / 278.5, 15),
                "growth": 9,
            },
        )

    def test_shares_where_no_time_passes(self):
        self.assertEqual(self.bands(hp({"a": 3, "b": 1}))["a"]["share"], 0.75)

    def test_cumulative_waste_ends_at_the_summarys(self):
        last, bands = self.rows(RULES)[-1], self.bands(RULES)
        self.assertAlmostEqual(last["void_area"], bands["VOID"]["area"], delta=1e-6)
        self.assertAlmostEqual(last["drag_area"], bands["DRAG"]["area"], delta=1e-6)

    def test_the_three_table_formats_agree(self):
        rows = self.rows(RULES)
        text = [line.split() for line in self.text("table", RULES).splitlines()]
        for table in (
            text,
            list(csv.reader(io.StringIO(self.text("table", "--format", "csv", RULES)))),
        ):
            self.assertEqual(
                table[0], ["era", "time", "total", *rows[0]["values"], "void_area", "drag_area"]
            )
            self.assertEqual(
                [[float(cell) for cell in line[:8]] for line in table[1:]],
                [[row["era"], row["time"], row["total"], *row["values"].values()] for row in rows],
            )

    def test_the_summary_is_a_diagnosis(self):
        for form in ("text", "md"):
            text = self.text("summary", "--format", form, RULES)
            self.assertRegex(
                text, r"Peak 18.5 MiB(.|\n)*82%(.|\n)*no proof(.|\n)*ldvplot probe"
            )

    def test_json_of_many_bands_lists_those_that_are_there(self):
        censuses = [{f"b{(7 * t + n) % 90}": t + n for n in range(1, 9)} for t in range(40)]
        self.assertEqual([row["values"] for row in self.rows(hp(*censuses), "--bands", "0", "--from", "11")], censuses[10:])

    def test_a_pattern_of_too_many_repeats_is_refused(self):
        for pattern in (".{1,20000}", "(a{50}b){50}", "a{60}{60}", "(" * 12 + "a" + ")+" * 12):
            self.refuses("table", "--include", pattern, RULES, saying="over the limit", status=2)
        for pattern in ("V.{1,40}|D.{1,40}|L.{1,40}", r"VOID|\{9999}|[{9999}]", "|".join(["VOID"] * 900)):
            self.assertIn("VOID", self.text("table", "--include", pattern, RULES))

    def test_every_input_is_summarised_and_the_worst_status_wins(self):
        profiles = self.json("summary", CORRUPT, "absent.hp", RULES, status=3)["profiles"]
        self.assertEqual([profile["waste"]["trusted"] for profile in profiles], [False, True])


class TextStaysText(Case):
    def test_on_a_terminal(self):
        data = hp({"a\x1b[2J\x07\u009b\u202eb": 5}, job="p\x1b]0;x")
        self.write("n\x1b[1m.hp", data)
        for command in (
            ["summary"],
            ["summary", "--format", "json"],
            ["table"],
            ["table", "--format", "csv"],
            ["check"],
            ["diff", "n\x1b[1m.hp"],
        ):
            self.assertNotRegex(self.text(*command, "n\x1b[1m.hp"), "[\x1b\x07\x9b\u202e]")
        self.assertNotIn(
            "\x1b", self.ldvplot("table", data.replace(b"\t5", b"\t\x1b"), status=3).errors
        )

    def test_in_a_spreadsheet(self):
        text = self.text(
            "table", "--format", "csv", hp({"=1+1": 4, "@x": 3, '-a,"b"': 2, "plain": 1})
        )
        self.assertEqual(
            next(csv.reader(io.StringIO(text)))[3:], ["'=1+1", "'@x", '\'-a,"b"', "plain"]
        )

    def test_in_markdown(self):
        text = self.text(
            "summary", "--format", "md", hp({MARKUP: 5, "@all": 1}).replace(b'"d"', b'"<i>[a](b)"')
        )
        self.assertEqual(set(re.findall("</?\\w+", text)), {"<code", "</code"})
        self.assertNotIn("[a]", text)
        self.assertIn("| `@all` |", text)
        row = next(line for line in text.splitlines() if line.startswith("| <code>"))
        self.assertEqual(row.count("|"), 6)

    def test_in_a_suggested_command(self):
        self.assertIn(
            "./PROGRAM +RTS", self.text("summary", hp({"LAG": 1 << 20}, job="$(reboot) +RTS -hb"))
        )


class LongNames(Case):
    FILLER = "/Data.Map.Internal.insertWith" * 8

    def shown(self, names):
        """The names as the legend, the two summaries and the text table give them."""
        profile = hp({name: 1000 + i for i, name in enumerate(names)})
        texts = re.findall(">([^<>]+)</text>", self.svg(profile))
        starts = [i for i, text in enumerate(texts) if text.startswith("step")]
        yield [
            "".join(itertools.takewhile(lambda text: "%" not in text, texts[i:])) for i in starts
        ]
        for command in (["summary"], ["summary", "--format", "md"], ["table"]):
            lines = self.text(*command, profile).splitlines()
            rows = "\n".join(line for line in lines if "“" not in line and line[:1] in " |e")
            yield re.findall(r"step[^ `\n]*(?: #\d+)?", rows)

    def test_they_show_where_they_differ(self):
        callers = ["parse", "check", "λόγος", "λόγοι"]
        for shown in self.shown([f"step{self.FILLER}/{c}{self.FILLER}" for c in callers]):
            self.assertEqual(
                sorted(c for name in shown for c in callers if c in name), sorted(callers)
            )

    def test_they_never_look_the_same(self):
        names = [
            self.FILLER.join(["step", *forks, ""]) for forks in itertools.product("ab", repeat=3)
        ]
        for shown in self.shown(names):
            self.assertEqual(len(set(shown)), len(names), shown)


if __name__ == "__main__":
    main()
