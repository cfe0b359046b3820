"""The eventlog reader."""

import gzip
import json
import random
import re
import subprocess

from eventlogs import *
from harness import *

SECRET = "TOKEN=hunter2"


class RealLogs(Case):
    def test_a_log_agrees_with_the_hp_of_its_run(self):
        for eventlog, text, status in [
            (SAMPLES / "rules-hb.eventlog.zst", RULES, 0),
            (SAMPLES / "pipeline-hc.eventlog.zst", SAMPLES / "pipeline-hc.hp", 0),
            (RUNS / "rules-hc-ghc822.eventlog.zst", RUNS / "rules-hc-ghc822.hp", 0),
            (RUNS / "rules-hc-dragvoid.eventlog.zst", RUNS / "rules-hc-dragvoid.hp", 0),
            (RUNS / "corrupt-tally.eventlog.zst", CORRUPT, 1),
        ]:
            with self.subTest(eventlog.name):
                totals = [row["total"] for row in self.rows(eventlog, status=status)]
                self.assertEqual(totals, [sum(census.values()) for census in censuses_in(text)])
                broken = [
                    [
                        (v["era"], v["left"], v["right"])
                        for v in self.summary(path, status=status)["violations"]
                    ]
                    for path in (eventlog, text)
                ]
                self.assertEqual(broken[0], broken[1])

    def test_job_runtime_and_markers(self):
        got = self.summary(SAMPLES / "rules-hb.eventlog.zst")
        self.assertEqual(
            (got["job"], got["clock"]), ("rules … +RTS -hb -i0.015 -l-agu", "elapsed")
        )
        self.assertRegex(got["runtime"], "^GHC-9.0.2")
        self.assertEqual(
            [m["text"] for m in got["markers"]], ["compile", "self-test", "serve", "shutdown"]
        )
        self.assertIn(">self-test<", self.svg(SAMPLES / "rules-hb.eventlog.zst"))
        self.assertNotIn("self-test", self.svg(SAMPLES / "rules-hb.eventlog.zst", "--no-markers"))

    def test_spark_totals_equal_the_runtimes_own(self):
        line = re.search(r"SPARKS: (\d+) \((.*)\)", (RUNS / "sparks.stats").read_text())
        stats = {
            name.lower().replace("'", ""): int(n) for n, name in map(str.split, line[2].split(", "))
        }
        got = self.summary(SAMPLES / "sparks.eventlog.zst")["sparks"]
        self.assertEqual({name: got[name] for name in stats}, stats)
        self.assertEqual(got["created"] + got["dud"] + got["overflowed"], int(line[1]))

    def test_a_restricted_profile_is_plotted_by_era(self):
        path = RUNS / "rules-hc-dragvoid.eventlog.zst"
        self.assertEqual([row["time"] for row in self.rows(path)], list(range(1, 26)))
        self.assertEqual(codes(self.summary(path)), ["times-lost"])
        self.assertIn("Plotted by era", self.svg(path))

    def test_a_restarted_log(self):
        got = self.summary(RUNS / "restarted.eventlog.zst")
        self.assertEqual((got["censuses"], got["complete"], got["warnings"]), (7, True, []))

    def test_causes_of_no_census(self):
        self.refuses(
            "summary", RUNS / "killed-hb.eventlog", saying="killed(.|\n)*--eventlog-flush-interval"
        )
        for release, blamed in (("9.0.2", True), ("9.10.3", False)):
            crashed = header() + block(runtime(f"GHC-{release} rts_p"), profile("b"))
            errors = self.ldvplot("summary", crashed, status=3).errors
            self.assertIn("only at exit", errors)
            self.assertEqual("census 32" in errors, blamed)
        self.refuses("summary", RUNS / "mean-hb-ghc822.eventlog.zst", saying="before 8.10")

    def test_a_run_with_no_heap_profile_draws_its_memory(self):
        done = self.ldvplot(SAMPLES / "sparks.eventlog.zst", "-o", "-")
        self.assertIn(b"Peak heap size 4.00 MiB", done.stdout)
        self.assertIn("no heap profile", done.errors)
        self.assertEqual(self.summary(SAMPLES / "sparks.eventlog.zst")["censuses"], 0)


class Samples(Case):
    def test_a_biography_has_its_own_census_times(self):
        data = log(profile("b"), *(sample(9, {"VOID": 8, "LAG": 4}, time) for time in (0.25, 0.5)))
        self.assertEqual([row["time"] for row in self.rows(data)], [0.25, 0.5])

    def test_stacks_are_named_even_if_defined_later(self):
        values = {(1, 2): 8, (): 4, (9,): 2, (3,): 1, (1,): 16}
        data = log(
            profile("c"),
            sample(1, values),
            cost_centre(1, "go"),
            cost_centre(2, "CAF", "Lib"),
            cost_centre(3, "go", "Other"),
        )
        peaks = {name: band["peak"] for name, band in self.bands(data).items()}
        self.assertEqual(
            peaks, {"go/Lib.CAF": 8, "MAIN": 4, "<cost centre 9>": 2, "(4)go": 1, "(5)go": 16}
        )

    def test_addresses_are_resolved_under_both_length_conventions(self):
        for surplus in (0, 1):
            tables = [
                info_table(0x4A10, "go", "Int", surplus),
                info_table(0x20, "run", "", surplus),
            ]
            bands = self.bands(
                log(*tables, profile("i"), sample(1, {"0x4a10": 9, "00000020": 5, "0x99": 1}))
            )
            self.assertEqual(list(bands), ["thunk in Main.go, Main.hs:18960", "thunk in Main.run, Main.hs:32", "0x99"])
            self.assertEqual(bands["thunk in Main.run, Main.hs:32"]["location"], "Main.hs:32:1")

    def test_addresses_are_resolved_however_the_log_arrives(self):
        # Several windows' worth, with a repeated address and a record that follows its use.
        tables = [info_table(n, f"f{n}", "Int") for n in range(1, 9000)]
        data = log(
            *tables,
            info_table(1, "repeated", "Int"),
            profile("i"),
            sample(1, {hex(9000): 4, hex(8999): 3, hex(1): 2, hex(9001): 1}),
            info_table(9000, "f9000", "Int"),
        )
        expected = [f"thunk in Main.f{n}, Main.hs:{n}" for n in (9000, 8999, 1)] + [hex(9001)]
        for form in (data, gzip.compress(data), self.tool("zstd", stdin=data).stdout):
            self.assertEqual(list(self.bands(form)), expected)
            self.assertEqual(list(self.bands(self.write("run.eventlog", form))), expected)
            # Standard input is a file, of which another program has read the start.
            with self.write("joined", b"start" + form).open("rb", buffering=0) as file:
                file.read(5)
                command = [LDVPLOT, "summary", "--format", "json", "-"]
                got = json.loads(subprocess.check_output(command, stdin=file))["profiles"][0]
                self.assertEqual([band["name"] for band in got["bands"]], expected)

    def test_eras_stack_in_numeric_order(self):
        rows = self.rows(log(profile("e"), sample(1, {"9": 50, "10": 1, "2": 7})))
        self.assertEqual(list(rows[0]["values"]), ["10", "9", "2"])

    def test_markers_are_sorted_stably(self):
        data = log(sample(1, {"a": 1}), marker(2, "z"), marker(2, "a"), marker(1, "m"))
        self.assertEqual([m["text"] for m in self.summary(data)["markers"]], ["m", "z", "a"])

    def test_a_late_clock_is_counted_from_the_start_of_a_child(self):
        events = [sample(900.5, {"a": 1}), marker(900.25, "m"), memory(900.75, "heap", 9)]
        child = header() + block(*events, start=900, end=901) + END
        got = self.summary(child)
        self.assertEqual((got["peak"]["time"], got["markers"][0]["time"]), (0.5, 0.25))
        self.assertEqual(codes(got), ["late-start"])
        self.assertEqual(self.rows(child, "--view", "memory")[0]["time"], 0.75)
        # A program that only started its log late repeats the profile event.
        late = header() + block(profile("T"), *events, start=900, end=901) + END
        self.assertEqual(self.summary(late)["peak"]["time"], 900.5)

    def test_sizes_come_from_the_header(self):
        sizes = {**SIZES, 162: 11, 777: 5}
        events = event(777, 0, b"\xff" * 5, sizes) + event(162, 2, bytes(11), sizes) + value("a", 8)
        events += event(165, 2, bytes(8))
        self.assertEqual(self.rows(header(sizes) + events + END)[0]["total"], 8)


class Counters(Case):
    def test_gcd_comes_before_fizzled_and_capabilities_are_summed(self):
        first = block(
            sparks(1, 1, 2, 3, 4, 5, 6, 7), sparks(3, 10, 20, 30, 40, 50, 60, 1), capability=0
        )
        data = (
            header()
            + first
            + block(sparks(2, 100, 200, 300, 400, 500, 600, 700), capability=1)
            + END
        )
        self.assertEqual(
            self.summary(data)["sparks"],
            dict(
                created=110,
                dud=220,
                overflowed=330,
                converted=440,
                gcd=550,
                fizzled=660,
                remaining=701,
            ),
        )
        rows = self.rows(data, "--view", "sparks")
        self.assertEqual(
            [(row["time"], row["values"]["GC'd"]) for row in rows], [(1, 5), (2, 505), (3, 550)]
        )
        self.assertEqual(
            self.summary(data, "--view", "sparks", "--from", "2.5")["sparks"]["gcd"], 45
        )

    def test_memory_is_put_in_time_order(self):
        late = block(memory(3, "heap", 900), memory(3, "live", 30), capability=0)
        data = (
            header() + late + block(memory(1, "heap", 500), memory(2, "blocks", 400), capability=1)
        )
        values = [tuple(row["values"].values()) for row in self.rows(data, "--view", "memory")]
        self.assertEqual(values, [(500, 0, 0), (500, 400, 0), (900, 400, 30)])
        self.refuses("table", data, saying="killed")

    def test_the_readings_of_one_collection_are_one_row(self):
        readings = [("live", 3), ("heap", 9), ("blocks", 7), ("heap", 8)]
        data = log(*(memory(1 + i / 1e6, *reading) for i, reading in enumerate(readings)))
        self.assertEqual(
            [tuple(row["values"].values()) for row in self.rows(data)], [(9, 7, 3), (8, 7, 3)]
        )

    def test_a_view_that_the_input_lacks(self):
        self.refuses(RULES, "-o", "-", "--view", "memory", saying="needs an eventlog")
        self.refuses(log(sample(1, {"a": 1})), "--view", "sparks", saying="no spark counters")


class Damage(Case):
    def totals(self, data):
        return [row["total"] for row in self.rows(data)]

    def test_reading_resumes_at_the_next_sound_event(self):
        whole = log(*(sample(time, {"a": time, "b": 10 * time}) for time in range(1, 6)))
        lost = value("b", 20)
        for name, hurt in {
            "an unknown id": b"\xee" * 9,
            "bytes lost": lost[:5] + lost[9:],
            "a length past the end": lost[:10] + b"\xf0" + lost[11:],
            "a deep stack": b"\xee" + struct.pack(">3I", 58, 160, 163) * 80,
            "a long gap": b"\xee" * (1 << 20),
        }.items():
            with self.subTest(name):
                data = whole.replace(lost, hurt)
                self.assertEqual(self.totals(data), [11, 33, 44, 55])
                got = self.summary(data)
                self.assertEqual((got["complete"], got["markers"]), (True, []))
                self.assertIn("damaged", codes(got))
                self.ldvplot("check", data, status=1)

    def test_a_hole_of_zeros_is_damage(self):
        start = header({**SIZES, 0: 4}) + sample(1, {"a": 1})
        data = start + sample(2, {"a": 2, "b": 4}).replace(value("b", 4), bytes(14 * 20))
        self.assertEqual(self.totals(data + sample(3, {"a": 3, "b": 4}) + END), [1, 7])

    def test_the_middle_of_a_number_is_not_a_thread(self):
        stray = b"\0\0" + b"\1" * 12
        hurt = sample(2, {"a": 2, "b": 4}).replace(value("b", 4), stray)
        data = header({**SIZES, 0: 4}) + block(hurt, sample(3, {"a": 3, "b": 4})) + END
        self.assertEqual(self.totals(data), [7])

    def test_damage_between_blocks_is_not_a_second_run(self):
        data = header() + block(marker(9, "m")) + b"\xee" * 7 + block(sample(1, {"a": 1})) + END
        self.assertEqual(self.totals(data), [1])

    def test_sparks_are_not_credited_to_another_capability(self):
        second = block(*(sparks(time, 5, 0, 0, 0, 0, 0, 0) for time in range(2, 8)), capability=1)
        first = block(sparks(1, 100, 0, 0, 0, 0, 0, 0), capability=0)
        data = header() + first + b"\xee" + second[1:] + block(sample(1, {"a": 1})) + END
        self.assertEqual(self.summary(data)["sparks"]["created"], 100)

    def test_a_real_log_loses_only_the_census_that_is_hit(self):
        data = self.tool("zstd", "-dc", SAMPLES / "pipeline-hc.eventlog.zst").stdout
        totals, chance = totals_in(data), random.Random(1)
        starts = [found.start() for found in re.finditer(b"\0\xa2\0{4}.{4}\0{8}\0\xa3", data, re.S)]
        for at in chance.sample(starts, 10):
            got = self.totals(data[: at + 18] + chance.randbytes(37) + data[at + 60 :])
            self.assertIn(got, [totals[:n] + totals[n + 1 :] for n in range(len(totals))])

    def test_a_sample_without_its_end_or_its_start_is_left_out(self):
        whole = sample(2, {"a": 2})
        for part in (whole[:-18], whole[18:]):
            for after in ([sample(3, {"a": 3})], []):
                data = log(sample(1, {"a": 1}), part, *after)
                self.assertEqual(self.totals(data), [1, 3][: 1 + len(after)])
                self.assertEqual(codes(self.summary(data)), ["sample-cut"])
                self.ldvplot("check", data, status=1)

    def test_two_runs_in_one_file(self):
        self.refuses(
            "summary", log(sample(1, {"a": 1})) * 2, saying=r"-:\d+: error: .*more than one run"
        )

    def test_a_text_mode_copy(self):
        data = self.tool("zstd", "-dc", SAMPLES / "rules-hb.eventlog.zst").stdout
        self.refuses("summary", data.replace(b"\n", b"\r\n"), saying="binary mode")

    def test_the_environment_is_never_shown(self):
        start = runtime("GHC-8.2.2 rts_p") + arguments("./p", "+RTS", "-hc")
        data = log(start, environment("A=b", SECRET), sample(1, {"a": 1}), memory(1, "heap", 9))
        for command in (
            ["--format", "svg"],
            ["--format", "html"],
            ["summary"],
            ["summary", "--format", "json"],
        ):
            done = self.ldvplot(*command, data)
            self.assertNotIn(b"hunter2", done.stdout + done.stderr)
        # Nor when one flipped bit changes what the events before it claim to be, or their length.
        heads = [
            data.index(event)
            for event in (start, arguments("./p", "+RTS", "-hc"), environment("A=b", SECRET))
        ]
        for at in (head + offset for head in heads for offset in (1, 11)):
            for bit in range(8):
                self.write(
                    f"in/{at}-{bit}.eventlog",
                    data[:at] + bytes([data[at] ^ 1 << bit]) + data[at + 1 :],
                )
        done = subprocess.run(
            [LDVPLOT, "summary", "--format", "json", "in"], cwd=self.folder, capture_output=True
        )
        self.assertIn(b'"p +RTS -hc"', done.stdout)
        self.assertNotIn(b"hunter2", done.stdout + done.stderr)


if __name__ == "__main__":
    main("zstd")
