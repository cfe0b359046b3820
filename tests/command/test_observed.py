"""Version 2 traces, and what is said of the two kinds of biography."""

import math
import random

from harness import *

HEAD = """LDV_TRACE 2
JOB "demo +RTS -hc"
RUNTIME "GHC-9.6.6 rts_p"
FRAME 1 -\tmain\tMain\tMain.hs:1:1-9
FRAME 2 1\tload/all\tStore\tStore.hs:7:1-9
FRAME 3 1\tCAF\tTables\t<entire-module>
SITE 1 2\tconstructor\tBin\tMap\t\t\t\t0x401000
SITE 2 1\tthunk\t<Main.sat_s1>\t*\t\t\t\t
SITE 3 3\tbyte-array\tARR_WORDS\t\t\t\t\t
"""

# Each sample is certain, so every figure is known exactly.
EXACT = (
    HEAD
    + """SAMPLE 1 1 1 400 0 1
SAMPLE 2 1 1 200 0 1
SAMPLE 3 1 2 100 0 1
SAMPLE 4 1 3 50 0 0
CENSUS 1 1 750
READ 1 2 2
CENSUS 2 2 750
READ 1 3 3
CENSUS 3 3 750
READ 3 4 4
DEAD 3 4
CENSUS 4 4 650
CENSUS 5 5 650
END_TRACE
"""
).encode()


def trace(*lines, end="END_TRACE\n", head=HEAD):
    return (head + "".join(line + "\n" for line in lines) + end).encode()


def censuses(count, total, first=1):
    return [f"CENSUS {era} {era} {total}" for era in range(first, count + 1)]


def sampled_run(seed, closures=20000, spacing=1500, eras=12):
    """A run whose closures are all known, the trace of a sample of them, and its true waste."""
    world, dice = random.Random(1), random.Random(seed)
    totals, wasted, events, count = [0] * (eras + 2), [0] * (eras + 2), {}, 0
    for born in sorted(world.randint(1, eras) for _ in range(closures)):
        size, died = world.choice([16, 24, 48, 400]), world.randint(born + 1, eras + 1)
        read = world.choice([0, died, world.randint(born + 1, died)])
        site = world.choice([1, 2])
        for era in range(born, died):
            totals[era] += size
            wasted[era] += size * (read <= era)
        if dice.random() < -math.expm1(-size / spacing):
            count += 1
            events.setdefault(born, []).append(f"SAMPLE {count} {born} {site} {size} {spacing} 1")
            if read:
                events.setdefault(read, []).append(f"READ {count} {read} {read}")
            events.setdefault(died, []).append(f"DEAD {count} {died}")
    lines = []
    for era in range(1, eras + 2):
        lines += events.get(era, []) + [f"CENSUS {era} {era} {totals[era]}"] * (era <= eras)

    def area(values):
        return sum(values[1 : eras + 1]) - (values[1] + values[eras]) / 2

    return trace(*lines), totals[1 : eras + 1], area(wasted) / area(totals)


class States(Case):
    def states(self, data):
        return [without_zeros(row["values"]) for row in self.rows(data, "-q")]

    def test_a_closure_is_waste_once_it_is_never_read_again(self):
        self.assertEqual(
            self.states(EXACT),
            [
                {"VOID": 200, "LAG": 100, "USE": 400, "INHERENT_USE": 50},
                {"VOID": 200, "LAG": 100, "USE": 400, "INHERENT_USE": 50},
                {"VOID": 200, "DRAG": 400, "LAG": 100, "INHERENT_USE": 50},
                {"VOID": 200, "DRAG": 400, "INHERENT_USE": 50},
                {"VOID": 200, "DRAG": 400, "INHERENT_USE": 50},
            ],
        )

    def test_an_unwatched_stretch_is_split_unless_it_lasts_to_the_end(self):
        for until, used in [(6, 3), (9, 9)]:
            data = trace("SAMPLE 1 1 1 8 0 1", "CENSUS 1 1 8", f"READ 1 2 {until}", *censuses(9, 8, 2))
            self.assertEqual(self.states(data), [{"USE": 8}] * used + [{"DRAG": 8}] * (9 - used))

    def test_only_the_sample_is_scaled_to_the_census(self):
        data = trace("SAMPLE 1 1 3 900 0 0", "SAMPLE 2 1 1 16 100 1", "CENSUS 1 1 1000", "DEAD 2 2", "CENSUS 2 2 950", "CENSUS 3 3 800")
        self.assertEqual(
            self.states(data),
            [{"VOID": 100, "INHERENT_USE": 900}, {"INHERENT_USE": 950}, {"INHERENT_USE": 800}],
        )
        rows = self.rows(data, "--by", "owner", "-q")
        self.assertEqual([row["values"]["(unknown)"] for row in rows], [0, 50, 0])

    def test_thinning_reweighs_the_samples_that_are_alive(self):
        data = trace("SAMPLE 1 1 1 1 1000 1", "SAMPLE 2 1 1 1 1000 1", "THIN 3000", "DROP 2", "SAMPLE 3 1 2 1 1000 0", "CENSUS 1 1 4002")
        self.assertEqual(self.states(data), [{"VOID": 3001, "INHERENT_USE": 1001}])

    def test_every_grouping_adds_up_to_the_census(self):
        data, totals, _ = sampled_run(3)
        plain = self.rows(data)
        self.assertEqual([sum(row["values"].values()) for row in plain], totals)
        for by in ("owner", "cost-centre", "module", "type", "description"):
            rows = self.rows(data, "--by", by, "--only", "all")
            self.assertEqual([sum(row["values"].values()) for row in rows], totals)
            rows = self.rows(data, "--by", by, "--only", "lag,drag")
            self.assertEqual([r["total"] for r in rows], [r["values"]["LAG"] + r["values"]["DRAG"] for r in plain])

    def test_the_margin_holds_about_as_often_as_it_claims(self):
        errors = []
        for seed in range(60):
            data, _, truth = sampled_run(seed, closures=4000, spacing=600)
            summary = self.summary(data)
            self.assertEqual(codes(summary), [])
            errors.append(abs(summary["waste"]["share"] - truth) / summary["waste"]["margin"])
        self.assertGreaterEqual(sum(error <= 1 for error in errors), 54)
        self.assertGreater(max(errors), 0.6, "the margin is far wider than it need be")


class Owners(Case):
    def test_owners_have_their_states(self):
        summary = self.summary(EXACT)
        self.assertEqual(
            [(o["name"], o.get("location"), o["peak"]) for o in summary["owners"]],
            [("load/all/main", "Store.hs:7:1-9", 600), ("main", "Main.hs:1:1-9", 100), ("Tables.CAF/main", None, 50)],
        )
        for state, share in {"void": 1 / 3, "drag": 5 / 12, "use": 1 / 4, "lag": 0, "inherent": 0}.items():
            self.assertAlmostEqual(summary["owners"][0]["states"][state], share)
        self.assertEqual([(c["name"], c["void_area"], c["drag_area"]) for c in summary["culprits"]], [("load/all/main", 800, 1000)])
        self.assertEqual(list(self.bands(EXACT, "--only", "inherent")), ["Tables.CAF/main"])

    def test_an_ordinary_build_names_closures(self):
        sites = {
            "constructor\tcontainers-0.6.7:Data.Map.Internal.Bin": "Data.Map.Internal.Bin",
            "constructor\tghc-prim:GHC.Types.:": "list cell (:)",
            "constructor\tmain:Main.Row\tRow\ttable\tMain\tsrc/Index.hs:(13,1)-(14,9)": "Row in Main.table, Index.hs:13",
            "thunk\tTHUNK_1_0\tInt\tbump\tMain\tAcc.hs:16:9-30": "thunk in Main.bump, Acc.hs:16",
            "byte-array\tARR_WORDS": "byte array",
        }
        lines = [f"SITE {n} -\t{fields}\nSAMPLE {n} 1 {n} {100 - n} 0 1" for n, fields in enumerate(sites, 1)]
        data = trace(*lines, "CENSUS 1 1 485", head="LDV_TRACE 2\n")
        self.assertEqual([owner["name"] for owner in self.summary(data)["owners"]], list(sites.values()))
        self.assertIn("Data.Map.Internal", self.bands(data, "--by", "module"))
        self.refuses("summary", "--by", "cost-centre", data, saying="--by: nothing .* has a cost centre\n.*-prof")

    def test_a_version_1_trace_knows_only_void_and_drag(self):
        self.assertNotIn("owners", self.summary(SAMPLES / "rules.ldv"))
        self.refuses("summary", "--only", "lag", SAMPLES / "rules.ldv", saying="only its void and drag")

    def test_a_group_from_several_places_has_no_one_location(self):
        for second, expected in [(100, {"location": "Store.hs:7:1-9", "share": 0.75}), (300, None)]:
            data = trace("SITE 4 1\tconstructor\tBin\tMap", "SAMPLE 1 1 1 300 0 1", f"SAMPLE 2 1 4 {second} 0 1", *censuses(2, 300 + second))
            (owner,) = self.summary(data, "--by", "type")["owners"]
            self.assertEqual((owner.get("location"), owner.get("mostly")), (None, expected))
            self.assertEqual("75% of it at Store.hs" in self.text("summary", "--by", "type", data), bool(expected))


class Words(Case):
    def headline(self, data):
        return re.search("<desc>(.*?)\\. ", self.svg(data))[1]

    def test_observed_waste_has_its_margin(self):
        data, _, _ = sampled_run(1)
        waste = self.summary(data)["waste"]
        self.assertEqual((waste["basis"], waste["unobserved"]), ("observed", 0))
        self.assertIn(f"· {waste['share']:.0%} of heap-time is wasted (±{100 * waste['margin']:.0f})", self.text("summary", data))

    def test_arrays_make_it_a_lower_bound(self):
        data = trace("SAMPLE 1 1 1 40 0 1", "SAMPLE 2 1 3 960 0 0", *censuses(10, 1000))
        self.assertIn("at least 4.0% of heap-time is wasted; 96% is arrays, whose use cannot be seen", self.headline(data))
        self.assertIn("is threads and their stacks", self.headline(data.replace(b"byte-array", b"stack")))

    def test_an_unfinished_trace_gives_an_upper_bound(self):
        for cut in (b"END_TRACE", b"50\nEND_TRACE"):
            data = EXACT[: EXACT.index(cut)]
            summary = self.summary(data)
            self.assertEqual((summary["complete"], summary["censuses"]), (False, 5 if cut == b"END_TRACE" else 4))
            self.assertIn("unfinished", codes(summary))
            self.assertRegex(self.headline(data), r"up to \d+% of heap-time is wasted")

    def test_a_poor_trace_says_so(self):
        self.assertRegex(self.ldvplot("summary", EXACT).errors, r"only 5 censuses.*\+RTS -i0.1 ")
        self.assertIn("only 5 censuses", self.svg(EXACT))
        self.assertEqual(codes(self.summary(trace("SAMPLE 1 1 1 500 0 1", *censuses(10, 1000)))), ["sample-off"])

    def test_ghcs_own_count_is_never_called_waste(self):
        trace_1 = SAMPLES / "rules.ldv"
        self.assertEqual(self.summary(trace_1)["waste"]["basis"], "runtime")
        for output in (
            self.svg(RULES),
            self.svg(trace_1),
            self.svg(trace_1, "--view", "waste"),
            self.svg(trace_1, "--by", "type"),
            self.svg("diff", "--format", "svg", trace_1, RULES),
            self.text("summary", RULES),
            self.text("summary", trace_1, "--by", "module", "--format", "md"),
            self.text("diff", RULES, trace_1, "-q"),
            self.text("check", "--max-waste", "100%", RULES),
            re.search('id="profile">(.*?)</script>', self.svg(trace_1, "--format", "html"), re.S)[1],
        ):
            self.assertNotRegex(output, "(?i)wast(e|ing)")
            self.assertIn("GHC does not see reads of evaluated data", " ".join(output.split()))

    def test_the_two_kinds_are_not_compared(self):
        diff = self.json("diff", RULES, EXACT)
        self.assertIn("different-bases", codes(diff))
        self.assertIsNotNone(diff["peak"]["change"])
        changes = [diff["waste"][key]["change"] for key in ("peak", "area", "share")]
        self.assertEqual(set(changes + [band["peak"]["change"] for band in diff["bands"]]), {None})
        self.assertNotRegex(self.text("diff", RULES, EXACT), "of heap-time|points")
        self.refuses("diff", "--by", "type", SAMPLES / "rules.ldv", EXACT, saying="cannot be compared")


class Reading(Case):
    def test_faults_name_their_line(self):
        for old, new, saying in [
            (b"FRAME 2 1", b"FRAME 2 9", ":5: error: frame 9 is not declared"),
            (b"FRAME 3 1", b"FRAME 2 1", ":6: error: .*twice"),
            (b"SAMPLE 2 1 1", b"SAMPLE 3 1 1", ":11: error: expected sample 2"),
            (b"SAMPLE 2 1 1", b"SAMPLE 2 2 1", ":11: error: era 2 is out of order"),
            (b"SAMPLE 2 1 1", b"SAMPLE 2 1 8", ":11: error: site 8 is never declared"),
            (b"READ 1 3 3", b"READ 1 1 1", ":17: error: era 1 is out of order"),
            (b"READ 1 3 3", b"READ 5 3 3", ":17: error: sample 5 is not alive"),
            (b"DEAD 3 4", b"DEAD 3 4\nDROP 3", ":21: error: sample 3 is not alive"),
            (b"READ 1 3 3", b"HOLDS 1", ':17: error: unknown record "HOLDS"'),
            (b"CENSUS 5 5 650", b"CENSUS 5 5 650 0 0", ":22: error: .*CENSUS era time total"),
        ]:
            self.refuses("summary", EXACT.replace(old, new), saying=saying)
        self.refuses("summary", HEAD.encode(), saying="no census yet")

    def test_too_many_live_sites_are_refused(self):
        sites = [f"SITE {n} -\nSAMPLE {n} 1 {n} 8 0 1" for n in range(1, 20001)]
        self.refuses("summary", trace(*sites, *censuses(26000, 160000), head="LDV_TRACE 2\n"), saying="500 million")


if __name__ == "__main__":
    main()
