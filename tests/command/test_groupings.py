"""--by, --depth, --group and the roll-up, on every kind of profile."""

import random

from eventlogs import *
from harness import *

GHC9 = ROOT / "tests/data/ghc9"
PARTS = ["owner", "cost-centre", "function", "module", "package", "type", "description", "closure", "location"]
MODULES = ["Data.Map", "Data.Map.Internal", "Data.Set", "App.Syntax.C", "App.Syntax.Go", "Main"]
CLOSURES = hp(
    {
        "containers-0.7-inplace:Data.Map.Internal.Bin": 500,
        "containers-0.7-inplace:Data.Set.Internal.Bin": 40,
        "ghc-prim:GHC.Types.:": 30,
        "THUNK_1_0": 20,
        "THUNK": 2,
        "ARR_WORDS": 7,
    },
    job="p +RTS -hT",
)


def stacks_log(stacks, centres):
    """`centres` are (name, module), numbered from 1."""
    known = [cost_centre(n, name, module, f"{module}.hs:{n}:1") for n, (name, module) in enumerate(centres, 1)]
    return log(profile("c"), *known, *(sample(n, census) for n, census in enumerate(stacks, 1)))


def random_log(seed):
    dice = random.Random(seed)
    centres = [(dice.choice(["go", "f", "CAF", "main"]), dice.choice(MODULES)) for _ in range(12)]
    stacks = [tuple(dice.choices(range(1, 13), k=dice.randint(0, 9))) for _ in range(40)]
    return stacks_log([{s: dice.randint(1, 9999) for s in dice.sample(stacks, 25)} for _ in range(6)], centres)


class Grouping(Case):
    def peaks(self, *arguments):
        return {name: band["peak"] for name, band in self.bands(*arguments).items()}

    def test_every_grouping_adds_up_at_every_era(self):
        inputs = [random_log(seed) for seed in range(4)]
        inputs += [GHC9 / f"9.10.3-{name}.zst" for name in ("hi-N2.eventlog", "hc-late.hp", "he.hp")]
        inputs += [CLOSURES, RUNS / "odd-labels-hd.hp", SAMPLES / "pipeline-hc.hp"]
        options = [["--by", part] for part in PARTS]
        options += [["--depth", "2"], ["--by", "module", "--depth", "1"], ["--group", "a=a", "--group", "b=."]]
        answered = Counter()
        for data in inputs:
            path = self.write("input", data) if isinstance(data, bytes) else data
            totals = [row["total"] for row in self.rows(path)]
            for option in options:
                done = subprocess.run([LDVPLOT, "table", "--format", "json", "--bands", "3", *option, path], capture_output=True)
                if done.returncode == 3 and b"nothing in this profile has" in done.stderr:
                    continue
                self.assertEqual([sum(row["values"].values()) for row in json.loads(done.stdout)["rows"]], totals)
                answered[tuple(option)] += 1
        self.assertEqual(len(answered), len(options))

    def test_parts_of_closure_types(self):
        for options, expected in [
            ("--by package", {"containers": 540, "ghc-prim": 30, "(none)": 29}),
            ("--by module --depth 2", {"Data.Map": 500, "Data.Set": 40, "GHC.Types": 30, "(none)": 29}),
            ("--by closure", {"constructor": 570, "thunk": 22, "byte array": 7}),
            ("--by package --group libs=^(cont|ghc) --group rest=.", {"libs": 570, "rest": 29}),
        ]:
            self.assertEqual(self.peaks(CLOSURES, *options.split()), expected)

    def test_parts_of_descriptions_with_and_without_a_package(self):
        old = {"<Data.Map.sat_srdu>": 4, "<Main.>>=>": 2, "<Main.go_s3lO>": 1, "Bin": 8}
        new = {"<containers-0.7-inplace:Data.Map.sat_srdu>": 4, "<main:Main.>>=>": 2, "<main:Main.go_s3lO>": 1, "Bin": 8}
        old, new = (hp(census, job="p +RTS -hd") for census in (old, new))
        self.assertEqual(self.peaks(new, "--by", "package"), {"containers": 4, "main": 3, "(none)": 8})
        for part, expected in [
            ("module", {"Data.Map": 4, "Main": 3, "(none)": 8}),
            ("function", {"Main.>>=": 2, "Main.go": 1, "(none)": 12}),
            ("description", self.peaks(old)),
        ]:
            self.assertEqual([self.peaks(each, "--by", part) for each in (old, new)], [expected] * 2)
        self.assertIn(">&lt;Data.Map.sat_srdu&gt;<", self.svg(new))

    def test_the_headline_says_what_the_largest_group_lacks(self):
        census = {"THUNK": 3, "base:GHC.Base.Just": 1}
        text = self.text("summary", "--by", "package", hp(census, census, job="p +RTS -hT"))
        self.assertIn("75% of heap-time has no known package", text)

    def test_types_that_differ_only_in_the_tags_of_their_variables_are_one(self):
        tables = [info_table(16 * n, "go", kind) for n, kind in enumerate(["Map k_a1 Int", "Map k_a2X Int", "a1_a3oU"], 1)]
        data = log(profile("i"), *tables, sample(1, {"0x10": 1, "0x20": 2, "0x30": 4}))
        self.assertEqual(self.peaks(data, "--by", "type"), {"Map k Int": 3, "(none)": 4})

    def test_parts_of_stacks(self):
        text = hp({"(1)go/</>/main": 1, "(2)go/f/main": 2, "(3)/=/f/main": 4, "(4)M.N.CAF": 8})
        self.assertEqual(self.peaks(text, "--depth", "2"), {"go/</>": 1, "go/f": 2, "/=/f": 4, "M.N.CAF": 8})
        self.assertEqual(self.peaks(text, "--by", "function"), {"go": 3, "/=": 4, "M.N.CAF": 8})
        data = stacks_log([{(1, 3): 1, (2, 3): 2, (1, 2): 4}], [("go", "A"), ("go", "B"), ("main", "Main")])
        self.assertEqual(self.peaks(data, "--by", "function"), {"A.go": 5, "B.go": 2})
        self.assertEqual(self.bands(data, "--by", "module")["A"]["location"], "A.hs:1:1")
        self.assertEqual(self.peaks(data, "--group", "here=B.hs", "--group", "rest=go"), {"here": 2, "rest": 5})
        self.assertEqual(list(self.rows(data, "--include", "B.hs")[0]["values"].values()), [2])
        self.ldvplot("check", "--max-band", "B.hs=1G", data, status=3)

    def test_a_version_1_trace_keeps_namesakes_apart_by_module(self):
        sites = "SITE 1\tgo/main\tA\nSITE 2\tgo/f/main\tB\nSITE 3\tB.CAF\tB\n"
        deaths = "DEAD 1 - 2 1 1\nDEAD 1 - 2 2 2\nDEAD 1 - 2 4 3\n"
        data = f"LDV_TRACE 1\n{sites}CENSUS 1 1 7 0 0\n{deaths}END_TRACE\n".encode()
        self.assertEqual(self.peaks(data, "--by", "function"), {"A.go": 1, "B.go": 2, "B.CAF": 4})

    def test_folded_text_gives_each_function_its_module_once(self):
        centres = [("defaultMain", "Main"), ("Parser", "Parser.Core"), ("CAF", "Main"), ("MAIN", "MAIN")]
        data = stacks_log([{(1,): 8, (2,): 4, (3,): 2, (4,): 1}], centres)
        lines = self.svg(data, "--format", "folded").splitlines()
        self.assertEqual(lines, ["Main.defaultMain 8", "Parser.Core.Parser 4", "Main.CAF 2", "MAIN 1"])

    def test_a_part_that_no_band_has_names_the_run_that_would(self):
        self.refuses("summary", "--by", "function", CLOSURES, saying=r"has a function\n.*-fprof-late.*-hc")
        self.refuses("summary", "--depth", "1", CLOSURES, saying="--depth: nothing")
        self.refuses("summary", "--only", "void,drag", CLOSURES, saying="needs a .ldv trace")
        self.refuses("summary", "--by", "type", "--depth", "1", CLOSURES, saying="applies only", status=2)

    def test_diff_and_check_follow_the_groups(self):
        before = self.write("before.hp", CLOSURES.replace(b"0.7-inplace", b"0.6").replace(b"\t500", b"\t100"))
        top = self.json("diff", "--by", "package", before, CLOSURES)["bands"][0]
        self.assertEqual((top["name"], top["peak"]["change"]), ("containers", 400))
        self.ldvplot("check", "--group", "maps=Map|Set", "--max-band", "^maps$=540", CLOSURES)
        self.ldvplot("check", "--group", "maps=Map|Set", "--max-band", "^maps$=539", CLOSURES, status=1)
        cut = hp({"(1)tally/main": 10, "(2)go/loop/report/tal...": 5})
        self.ldvplot("check", "--group", "t=tally", "--max-band", "^t$=12", cut, status=3)


class RollUp(Case):
    def test_many_small_bands_are_summed_by_module_prefix(self):
        centres = [("syntax", f"App.Syntax.L{n}") for n in range(12)] + [("parse", "App.Reader"), ("go", "Data.Map")]
        data = stacks_log([{**{(n,): 6 for n in range(1, 13)}, (13,): 20, (14,): 8}] * 2, centres)
        self.assertEqual(
            [(each["name"], each["bands"], round(each["share"], 9)) for each in self.summary(data)["rollup"]],
            [("App.Syntax.*", 12, 0.72), ("App.Reader", 1, 0.2), ("Data.Map", 1, 0.08)],
        )
        self.assertRegex(self.text("summary", data), r"72% of heap-time is from “App.Syntax.\*”(.|\n)*App.Syntax.\* +72% +12")

    def test_there_is_none_where_the_top_band_says_as_much(self):
        self.assertNotIn("rollup", self.summary(CLOSURES))


class Eras(Case):
    ERAS = hp(*[{str(era): era for era in range(1, 31)}] * 2, job="p +RTS -he")

    def test_neighbours_merge_into_ranges(self):
        self.assertEqual(
            list(self.rows(self.ERAS, "--bands", "4")[0]["values"].items()),
            [("25–30", 165), ("17–24", 164), ("9–16", 100), ("1–8", 36)],
        )
        self.assertEqual(len(self.bands(self.ERAS)), 30)
        self.assertNotIn("OTHER", self.svg(GHC9 / "9.10.3-he.hp.zst"))

    def test_a_diff_has_the_same_ranges_on_both_sides(self):
        shorter = self.write("short.hp", hp({"1": 1, "2": 2}, job="p +RTS -he"))
        bands = {b["name"]: b["peak"] for b in self.json("diff", shorter, self.ERAS)["bands"]}
        self.assertEqual((len(bands), bands["1–3"]["before"], bands["1–3"]["after"]), (10, 3, 6))


if __name__ == "__main__":
    main()
