"""Names that a person can read: info tables, symbols, retainer sets, ticky counters and labels."""

import struct

from eventlogs import *
from harness import *

GHC9 = ROOT / "tests/data/ghc9"


def labels(svg):
    return re.findall(r"<text[^>]*>([^<]*)", svg)


def table(address, name, closure, kind="", binding="", location=":"):
    return event(169, 0, struct.pack(">Q", address) + strings(name, str(closure), kind, binding, "Main", location))


class InfoTables(Case):
    def run_of(self, line=16, tag="s3lO", base=0):
        tables = [
            table(base + 1, f"sat_{tag}_info", 16, "Int", "bump", f"src/Acc.hs:{line}:9-30"),
            table(base + 2, "Bin_Main_0_con_info", 1, "Map"),
            table(base + 3, ":_Main_7_con_info", 4, "List", "go", "Acc.hs:3:1"),
            table(base + 4, f"sat_{tag}_info", 15, f"a1_{tag}"),
            table(base + 5, f"step_{tag}_info", 9, "Int -> Int"),
            table(base + 6, f"lvl2_{tag}_info", 21, f"[k_{tag}]"),
        ]
        return log(profile("i"), *tables, sample(1, {hex(base + n): 100 - n for n in range(1, 8)}))

    def test_names(self):
        self.assertEqual(
            [(name, band.get("location")) for name, band in self.bands(self.run_of()).items()],
            [
                ("thunk in Main.bump, Acc.hs:16", "src/Acc.hs:16:9-30"),
                ("Bin :: Map", None),
                ("list cell (:) in Main.go, Acc.hs:3", "Acc.hs:3:1"),
                ("thunk in Main", None),
                ("function in Main.step", None),
                ("thunk in Main :: [k]", None),
                ("0x7", None),
            ],
        )

    def test_real_runs_have_no_stand_in_for_a_place(self):
        for name in ("9.6.6-hi", "9.10.3-hi", "9.10.3-hi-N2", "9.10.3-hc-late"):
            for band in self.summary(GHC9 / f"{name}.eventlog.zst")["bands"]:
                self.assertNotRegex(band["name"], r"^:$|_info|<no location")
                self.assertRegex(band.get("location", "a.hs"), r"\.hs")

    def test_a_diff_matches_closures_across_builds(self):
        diff = self.json("diff", self.write("old.eventlog", self.run_of()), self.run_of(40, "s9zz", 64))
        changed = {band["name"] for band in diff["bands"] if band["peak"]["change"]}
        self.assertEqual((changed, codes(diff)), ({"0x7", "0x47"}, ["unnamed-addresses"]))


@unittest.skipUnless(shutil.which("cc") and shutil.which("nm"), "needs a C compiler")
class Symbols(Case):
    TABLES = {
        "ghczmprim_GHCziTypes_ZC_con_info": (4, "list cell (:)"),
        "containerszm0zi7zminplace_DataziMapziInternal_Bin_con_info": (1, "Data.Map.Internal.Bin"),
        "ghczmprim_GHCziTuple_Z2T_con_info": (4, "GHC.Tuple.(,)"),
        "Main_zdwgrz0f6Uzuzq_info": (9, "function in Main.$wgrö_'"),
        "local": (16, "thunk in Main"),
        "Main_main_info": (21, "thunk in Main.main"),
        "stg_ARR_WORDS_info": (42, "byte array"),
    }

    def setUp(self):
        super().setUp()
        code = "".join(f".quad 0\n.long {kind}, 0\n{name}: .quad 0\n" for name, (kind, _) in self.TABLES.items())
        self.write("prog.s", f".text\n.globl _start\n_start: .quad 0\n{code}".encode())
        self.tool("cc", "-nostdlib", "-static", "prog.s", "-o", "prog")
        self.addresses = {name: int(at, 16) - 16 for at, _, name in map(str.split, self.tool("nm", "prog").stdout.decode().splitlines())}

    def profile(self, shift=0):
        return hp({hex(self.addresses[name] + shift): 99 - n for n, name in enumerate(self.TABLES)}, job="prog +RTS -hi")

    def test_addresses_get_their_symbols(self):
        self.assertEqual(list(self.bands("--binary", "prog", self.profile())), [name for _, name in self.TABLES.values()])
        self.assertIn("containers", self.bands("--binary", "prog", "--by", "package", self.profile()))

    def test_a_trace_gets_them_too(self):
        address = hex(self.addresses["Main_main_info"])
        trace = f"LDV_TRACE 2\nSITE 1 -\tthunk\tTHUNK\t\t\t\t\t{address}\nSAMPLE 1 1 1 8 0 1\nCENSUS 1 1 8\n"
        self.assertEqual(self.summary("--binary", "prog", trace.encode())["owners"][0]["name"], "thunk in Main.main")

    def test_a_baseline_takes_the_first_of_two(self):
        check = ["check", "--baseline", self.write("old.hp", self.profile().replace(b"\t99", b"\t9")), self.profile()]
        self.assertIn("“list cell (:)” grew the most", self.text(*check, "--binary=prog", "--binary=prog", status=1))
        self.refuses(*check, "--binary=prog.s", "--binary=prog", saying="old.hp: .*not a 64-bit ELF")

    def test_the_wrong_file_is_refused(self):
        self.refuses("summary", "--binary", "prog", self.profile(4), saying="did not make this profile")
        self.refuses("summary", "--binary", "prog.s", self.profile(), saying="not a 64-bit ELF")
        self.refuses("summary", "--binary", "prog", RULES, saying="no addresses")
        self.tool("strip", "prog")
        self.refuses("summary", "--binary", "prog", self.profile(), saying="stripped")


class RetainerSets(Case):
    RUN = hp({"(5)loop": 9, "(7)CAF": 1}, {"(5)go": 8, "(6)SYSTEM,MAIN,aVeryLongN": 3, "(7)CAF": 2, "MANY": 1}, job="p +RTS -hr")
    PROF = b"""Retainer sets created during profiling:
SET 5 = {<Store.go,Main.main>}
SET 6 = {<SYSTEM.SYSTEM>, <>, <A.B.aVeryLongName,Main.main>}
SET 7 = {<Tables.CAF>}
"""

    def test_the_prof_beside_the_profile_names_them(self):
        path = self.write("run.hp", self.RUN)
        self.assertIn("(5)go", labels(self.svg(path)))
        self.write("run.prof", self.PROF)
        self.assertEqual(
            set(self.bands(path)),
            {"(5)loop", "(5)go/main", "(6)SYSTEM, MAIN, A.B.aVeryLongName", "(7)Tables.CAF", "MANY"},
        )

    def test_a_set_that_ghc_renumbers_is_one_band(self):
        censuses = [{"(9)go": 1, "(2)CAF": 10, "(3)CAF": 20}, {"(7)go": 2, "(4)CAF": 30}, {"(9)go": 3}, {"(5)go": 4, "(7)CAF": 40}]
        self.write("run.prof", b"SET 5 = {<Store.go,Main.main>}\nSET 7 = {<Tables.CAF>}\n")
        rows = self.rows(self.write("run.hp", hp(*censuses, job="p +RTS -hr")))
        self.assertEqual([row["values"].pop("(5)go/main") for row in rows], [1, 2, 3, 4])
        self.assertEqual(
            [without_zeros(row["values"]) for row in rows],
            [{"(2)CAF": 10, "(3)CAF": 20}, {"(4)CAF": 30}, {}, {"(7)Tables.CAF": 40}],
        )

    def test_a_namesake_after_a_gap_is_another_set(self):
        self.write("run.prof", b"SET 5 = {<Store.go,Main.main>}\n")
        path = self.write("run.hp", hp({"(9)go": 1}, {"MANY": 1}, {"(5)go": 4}, job="p +RTS -hr"))
        self.assertEqual(set(self.bands(path)), {"(9)go", "MANY", "(5)go/main"})

    def test_a_baseline_is_named_too(self):
        for name, size in (("old", 5), ("new", 8)):
            self.write(f"{name}.hp", hp({"(5)go": size}, job="p +RTS -hr"))
            self.write(f"{name}.prof", b"SET 5 = {<Store.go,Main.main>}\n")
        self.assertIn("“go/main” grew the most", self.text("check", "--baseline", "old.hp", "new.hp", status=1))

    def test_another_runs_prof_is_not_believed(self):
        self.write("run.prof", self.PROF.replace(b"Store.go", b"Store.other"))
        summary = self.summary(self.write("run.hp", self.RUN))
        self.assertEqual(codes(summary), ["sets-unnamed"])
        self.assertIn("(7)CAF", [band["name"] for band in summary["bands"]])


class Ticky(Case):
    LOG = GHC9 / "9.10.3-ticky.eventlog.zst"

    def test_counts_equal_the_events(self):
        allocated = Counter()
        for kind, _, payload in events_in(self.tool("zstd", "-dc", self.LOG).stdout):
            if kind == 211:
                allocated[payload[:8]] += int.from_bytes(payload[16:24], "big")
        counters = self.summary(self.LOG)["ticky"]
        self.assertEqual([c["bytes"] for c in counters if c["bytes"]], sorted(filter(None, allocated.values()), reverse=True))
        self.assertEqual(counters[0]["name"], "Main.$sgo15")
        self.assertEqual(self.rows("--view", "ticky", self.LOG)[-1]["total"], sum(allocated.values()))
        self.assertLess({"Main.$sgo15", "15.0 MiB", "OTHER"}, set(labels(self.svg("--view", "ticky", "--bands", "2", self.LOG))))

    def test_a_log_without_them_says_how_to_get_them(self):
        self.refuses("table", "--view", "ticky", SAMPLES / "sparks.eventlog.zst", saying="no ticky counters\n.*-lT")


class Markers(Case):
    def test_the_pattern_picks_markers_and_messages(self):
        sizes = {**SIZES, 19: VARIABLE}
        events = [sample(n, {"a": n}) for n in range(1, 6)]
        events += [marker(1.5, "phase one"), marker(2.5, "tick"), event(19, 3.5, b"phase two", sizes), event(19, 4, b"noise", sizes)]
        data = header(sizes) + block(profile("T"), *events) + END
        self.assertEqual([m["text"] for m in self.summary(data)["markers"]], ["phase one", "tick"])
        self.assertEqual([m["text"] for m in self.summary("--markers", "^phase", data)["markers"]], ["phase one", "phase two"])
        self.assertEqual({"phase two", "tick"} & set(labels(self.svg("--markers", "^phase", data))), {"phase two"})
        self.assertEqual(self.summary("--markers", "two", "--from", "phase two", data)["censuses"], 2)


class Labels(Case):
    def test_a_name_gives_up_what_says_least(self):
        outer = "/".join(f"someOuterFrame{n}" for n in range(9))
        stacks = {"(1)insertWith/go.\\/loadTable/main.\\/main2/main": 9, f"(2)parse/{outer}/lexer/main": 8, f"(3)parse/{outer}/reader/main": 7}
        shown = "".join(labels(self.svg(hp(stacks))))
        self.assertIn("insertWith/loadTable", shown)
        self.assertRegex(shown, r"parse/(someOuterFrame\d/)*…/lexer.*parse/(someOuterFrame\d/)*…/reader")
        hashed = hp({"skylighting-core-0.14.7-ADFkrKtNYVz5IZr0XmbIVn:Skylighting.Types.Rule": 1}, job="p +RTS -hT")
        self.assertIn("Skylighting.Types.Rule", labels(self.svg(hashed)))

    def test_a_name_is_not_cut_while_the_legend_has_room(self):
        long = [f"list cell (:) in Main.makeEveryEvent{n}, Accounts.hs:10" for n in range(2)]
        for others in (0, 17):  # with many, the usual name has one line
            short = [f"wrapped.over.TwoLines.ByItsDots{n}" for n in range(others)]
            data = hp({name: 99 - n for n, name in enumerate(long + short)})
            self.assertLessEqual(set(long), set(labels(self.svg("--bands", "0", data))))

    def test_a_band_too_thin_to_see_gets_no_row(self):
        data = hp(*[{"large": 10**6, "thin": 10}] * 2)
        self.assertNotIn("thin", labels(self.svg(data)))
        self.assertIn("thin", labels(self.svg("--bands", "12", data)))

    def test_bare(self):
        shown = labels(self.svg("--bare", SAMPLES / "rules-hb.eventlog.zst"))
        self.assertLess({"VOID", "live heap"}, set(shown))
        self.assertEqual([text for text in shown if re.search("RTS|Peak|peak |censuses|serve", text)], [])


if __name__ == "__main__":
    main("zstd")
