"""The .hp reader and the byte source."""

import gzip
import json
import random

import eventlogs
from harness import *

CLEAN = (ODD / "clean.hp").read_bytes()


class ExpectedFigures(Case):
    def check(self, folder):
        for name, expected in json.loads((folder / "expected.json").read_text()).items():
            with self.subTest(name):
                if expected["exit"] == 3:
                    self.refuses("summary", folder / name, saying=name)
                    continue
                got = self.summary(folder / name, status=expected["exit"])
                self.assertEqual(got["censuses"], expected["censuses"])
                self.assertEqual(len(got["bands"]), expected["bands"])
                self.assertEqual(got["peak"]["bytes"], expected["peak"])
                self.assertEqual(got["complete"], expected.get("complete", True))
                self.assertAlmostEqual(got["area"], expected["area"], delta=1e-6)
                eras = sorted({violation["era"] for violation in got["violations"]})
                self.assertEqual(eras, expected.get("broken_eras", []))
                if "waste_area" in expected:
                    self.assertAlmostEqual(got["waste"]["area"], expected["waste_area"], delta=1e-6)

    def test_real_runs(self):
        self.check(RUNS)

    def test_awkward_files(self):
        self.check(ODD)


class AsFilesArrive(Case):
    def test_altered_files_give_the_same_table(self):
        original = RULES.read_bytes()
        text = original.decode()
        windows = text.replace("\n", "\r\n")
        forms = {
            "gzip": gzip.compress(original),
            "two gzip members, padded": gzip.compress(original[:999])
            + gzip.compress(original[999:])
            + bytes(99),
            "zstd": self.tool("zstd", stdin=original).stdout,
            "zstd with a long window": self.tool("zstd", "--long=28", stdin=original).stdout,
            "zstd after a skippable frame, padded": b"\x5b\x2a\x4d\x18\2\0\0\0ab"
            + self.tool("zstd", stdin=original).stdout
            + bytes(99),
            "zstd in gzip": gzip.compress(self.tool("zstd", stdin=original).stdout),
            "PowerShell": windows.encode("utf-16"),
            "big-endian": b"\xfe\xff" + text.encode("utf-16-be"),
            "Notepad": windows.encode("utf-8-sig") + b"\x1a",
            "converted twice": windows.replace("\n", "\r\n").encode(),
            "bare returns": text.replace("\n", "\r").encode(),
            "trailing blanks": text.replace("\n", " \t\n").encode(),
            "indented": ("\n\n" + text).replace("\n", "\n\t").encode(),
            "expanded": text.expandtabs().encode(),
            "unexpanded": text.replace("SAMPLE ", "SAMPLE\t").encode(),
            "no-break spaces": text.replace("\t", "\u00a0\u00a0 \u00a0").encode(),
            "commented": ("# before the fix\n" + text + "# end").encode(),
            "padded": original + bytes(5000),
        }
        expected = self.text("table", RULES)
        for name, data in forms.items():
            with self.subTest(name):
                done = self.ldvplot("table", data)
                self.assertEqual((done.stdout.decode(), done.errors), (expected, ""))

    def test_a_file_much_larger_than_the_window(self):
        samples = [{f"label{(i * 7 + j) % 50}": i * j + 1 for j in range(30)} for i in range(3000)]
        for data in (
            hp(*samples),
            gzip.compress(hp(*samples)),
            hp(*samples).decode().encode("utf-16"),
        ):
            rows = self.rows(data, "--bands", "0")
            self.assertEqual([without_zeros(row["values"]) for row in rows], samples)

    def test_a_cut_compressed_file_is_unfinished(self):
        packed = gzip.compress((SAMPLES / "pipeline-hc.hp").read_bytes())
        got = self.summary(packed[: len(packed) // 2])
        self.assertFalse(got["complete"])
        self.assertTrue(0 < got["censuses"] < 147)

    def test_damaged_or_foreign_containers_are_named(self):
        packed = bytearray(gzip.compress(CLEAN))
        packed[-6] ^= 1
        self.refuses("summary", bytes(packed), saying="gzip data is damaged")
        self.refuses("summary", b"\xfd7zXZ\0\0", saying="xz")
        self.refuses("summary", b"version https://git-lfs.github.com/spec/v1\n", saying="LFS")
        self.refuses("summary", b"\x89PNG\r\n", saying="not a heap profile")

    def test_a_lost_start_is_reported(self):
        for data in (
            bytes(3 << 20) + b"ha\t7\n" + CLEAN[CLEAN.index(b"END_SAMPLE 1") :],
            CLEAN[CLEAN.index(b"beta") :],
        ):
            got = self.summary(data)
            self.assertEqual((got["censuses"], codes(got)), (2, ["start-lost"]))


class Meaning(Case):
    def test_like_labels_stay_apart_in_any_order(self):
        # Every length up to past the widest comparison, and a difference at every byte.
        labels = ["a" * n for n in range(1, 81)] + [
            "a" * i + "b" + "a" * (n - i - 1) for n in (7, 32, 64, 65) for i in range(n)
        ]
        rng, samples = random.Random(1), []
        for census in range(12):
            if census // 3 % 2:
                rng.shuffle(labels)
            samples.append({label: rng.randrange(1, 10 ** rng.randint(1, 12)) for label in labels})
        events = (eventlogs.sample(time, values) for time, values in enumerate(samples, 1))
        for data in (hp(*samples), eventlogs.log(*events)):
            self.assertEqual([row["values"] for row in self.rows(data, "--bands", "0")], samples)

    def test_labels_are_kept_whole(self):
        self.assertLessEqual(
            {"A\tb", "A\nb", "", "MARK", "END_SAMPLE"}, set(self.bands(RUNS / "odd-labels-hd.hp"))
        )
        self.assertIn("read input 2", self.bands(ODD / "label-space.hp"))

    def test_jobs(self):
        self.assertEqual(self.summary("--show-arguments", ODD / "job-newline.hp")["job"], "prog first\nsecond")
        self.assertEqual(self.summary("--show-arguments", ODD / "job-quotes.hp")["job"], 'prog {"a": 1} and "bare"')

    def test_an_empty_sample_in_the_middle_is_a_zero(self):
        self.assertEqual([row["total"] for row in self.rows(hp({"a": 5}, {}, {"a": 7}))], [5, 0, 7])

    def test_a_cut_sample_adds_no_band(self):
        self.assertEqual(list(self.bands(hp({"a": 5}) + b"BEGIN_SAMPLE 9\nb\t4\n")), ["a"])

    def test_time_never_goes_back(self):
        self.assertEqual([row["time"] for row in self.rows(ODD / "time-back.hp")], [1, 2, 2])
        self.assertEqual(codes(self.summary(RUNS / "fork-hT.hp")), ["time-backwards"])

    def test_a_negative_time_has_gone_back(self):
        data = CLEAN.replace(b"SAMPLE 1.00", b"SAMPLE -0.25").replace(b"SAMPLE 3.00", b"SAMPLE -1")
        self.assertEqual([row["time"] for row in self.rows(data)], [0, 2, 2])
        self.assertEqual(codes(self.summary(data)), ["time-backwards"])

    def test_an_extra_band_leaves_a_biography_one(self):
        states = {"VOID": 1, "LAG": 2, "USE": 4, "INHERENT_USE": 8, "DRAG": 16}
        for job in ("p +RTS -hb", "p"):
            data = hp({"PINNED": 32, **states}, states, job=job)
            got = self.summary(data)
            self.assertEqual((got["kind"], codes(got)), ("biography", ["extra-band"]))
            self.assertEqual(
                [row["values"] for row in self.rows(data)], [{**states, "INHERENT_USE": 40}, states]
            )

    def test_values_are_exact(self):
        self.assertEqual(
            self.summary(hp({"a": 2**60 + 1}, {"a": 2**60 + 3}))["peak"]["bytes"], 2**60 + 3
        )

    def test_a_negative_value_counts_as_zero(self):
        got = self.summary(hp({"a": 5, "b": 2**64 - 9}, {"a": 1}), status=1)
        self.assertEqual(got["peak"]["bytes"], 5)
        self.assertEqual([(v["era"], v["right"]) for v in got["violations"]], [(1, -9)])

    def test_a_32_bit_wrap_is_suspected(self):
        data = hp({"VOID": 900, "LAG": 5}, {"VOID": 900, "LAG": 2**32 - 600}, job="p +RTS -hb")
        self.assertEqual(codes(self.summary(data)), ["wrap-32"])

    def test_the_kind_comes_from_flags_or_labels(self):
        for job, label, kind in [
            ("p +RTS -hy", "USE", "type"),
            ("p -hy +RTS -hc -hbdrag", "x", "cost-centre"),
            ("p +RTS -hy -- x +RTS -hm", "x", "module"),
            ("p", "0x4a10", "info-table"),
            ("p", "base:GHC.Maybe.Just", "closure-type"),
            ("p", "VOID", "biography"),
            ("p", "12", "era"),
        ]:
            self.assertEqual(self.summary(hp({label: 1}, job=job))["kind"], kind)

    def test_other_units_are_shown_as_given(self):
        data = CLEAN.replace(b'"bytes"', b'"cells"').replace(b'"seconds"', b'"reductions"')
        self.assertIn("Peak 1900 cells at 3 reductions", self.svg(data))


class Refusals(Case):
    def test_a_malformed_line_is_named(self):
        for old, new, saying in [
            (b"beta\t700", b"beta\t7.5", "-:13: error: .*not a whole number"),
            (b"beta\t700", b"beta\t1,700", "-:13: error: .*not a whole number"),
            (b"beta\t700", b"beta", "-:13: error: expected a label and a value"),
            (b"BEGIN_SAMPLE 2.00", b"BEGIN_SAMPLE two", "-:11: error: .*not a time"),
            (b"BEGIN_SAMPLE 2.00\n", b"", "-:11: error: expected BEGIN_SAMPLE"),
            (b"beta\t700", b"beta\t%d" % (2**63 - 9), "-:13: error: .*64 bits"),
        ]:
            self.refuses("summary", CLEAN.replace(old, new), saying=saying)

    def test_causes_of_no_census(self):
        self.refuses("summary", RUNS / "killed-hb.hp", saying="only at exit(.|\n)*census 32")
        self.refuses("summary", ODD / "no-census.hp", saying="shorter than")
        self.refuses("summary", ODD / "empty.hp", saying="-hb with -N")
        self.refuses("summary", hp({}, {}), saying="matched nothing")
        self.refuses("summary", ODD / "time-profile.hp", saying="time profile")
        self.refuses("summary", ODD / "two-runs.hp", saying=":21: error: a second JOB")

    def test_the_programs_arguments_are_never_quoted(self):
        second = hp({"a": 1}, job="p hunter2")
        cuts = [CLEAN.index(b"BEGIN_SAMPLE 2") + n for n in (0, 5, 15, 20, 26)]
        cuts.append(CLEAN.index(b"END_SAMPLE 2") + 13)
        for data, saying in [
            *((CLEAN[:cut] + second, "a second JOB") for cut in cuts),
            (b'JOB "p "a"\nhunter2 +RTS -hc"\n' + CLEAN[CLEAN.index(b"DATE") :], ":2: error"),
        ]:
            errors = self.ldvplot("summary", data, status=3).errors
            self.assertIn(saying, errors)
            self.assertNotIn("hunter2", errors)

    def test_the_zstd_window_limit(self):
        packed = self.tool("zstd", "--long=29", stdin=CLEAN).stdout
        self.refuses("summary", packed, saying="limit of 256 MiB")

    def test_the_line_limit(self):
        self.assertEqual(self.summary(hp({"x" * (2**20 - 2): 1}))["censuses"], 1)
        self.refuses("summary", hp({"x" * 2**20: 1}), saying=":8: error: .*1 MiB")

    def test_the_size_limit(self):
        with open(self.write("huge.hp", CLEAN), "r+b") as sparse:
            sparse.truncate(65 << 30)
        self.refuses("summary", "huge.hp", saying="64 GiB")


if __name__ == "__main__":
    main("zstd")
