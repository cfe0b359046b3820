"""Real runs of GHC 9.6 and 9.10, against figures that do not come from the product."""

from eventlogs import *
from harness import *

GHC9 = ROOT / "tests/data/ghc9"


class Runs(Case):
    def unpacked(self, name):
        return self.write(name, self.tool("zstd", "-dc", GHC9 / f"{name}.zst").stdout)

    def totals(self, name, **options):
        return [row["total"] for row in self.rows(GHC9 / f"{name}.zst", **options)]

    def test_the_files_of_one_run_agree(self):
        for run, kind, warnings in [
            ("9.6.6-hi", "info-table", []),
            ("9.6.6-hb", "biography", []),
            ("9.10.3-hi", "info-table", []),
            ("9.10.3-hi-drag", "info-table", ["times-lost"]),
            ("9.10.3-he", "era", []),
            ("9.10.3-he-manual", "era", []),
            ("9.10.3-hc-late", "cost-centre", []),
            ("9.10.3-hb", "biography", []),
            ("9.10.3-nonmoving", "closure-type", ["nonmoving-gc"]),
        ]:
            with self.subTest(run):
                totals = [sum(c.values()) for c in censuses_in(self.unpacked(f"{run}.hp"))]
                self.assertGreater(len(totals), 1)
                self.assertEqual(self.totals(f"{run}.hp"), totals)
                self.assertEqual(self.totals(f"{run}.eventlog"), totals)
                self.assertEqual(self.summary(GHC9 / f"{run}.hp.zst")["kind"], kind)
                got = self.summary(GHC9 / f"{run}.eventlog.zst")
                self.assertEqual((got["kind"], codes(got)), (kind, warnings))

    def test_every_state_of_a_biography(self):
        for run in ("9.6.6-hb", "9.10.3-hb"):
            expected = censuses_in(self.unpacked(f"{run}.hp"))
            for ending in ("hp", "eventlog", "ldv"):
                rows = self.rows(GHC9 / f"{run}.{ending}.zst")
                self.assertEqual([without_zeros(row["values"]) for row in rows], expected)

    def test_logs_without_a_hp(self):
        for run, warnings in [
            ("hi-N2", []),
            ("hi-no-ipe", []),
            ("ticky", []),
            ("hi-killed", ["unfinished"]),
            ("fork-child", ["late-start"]),
        ]:
            with self.subTest(run):
                name = f"9.10.3-{run}.eventlog"
                self.assertEqual(self.totals(name), totals_in(self.unpacked(name).read_bytes()))
                self.assertEqual(codes(self.summary(name)), warnings)

    def test_the_highest_address_is_named_after_its_info_table(self):
        for run in ("9.6.6-hi", "9.10.3-hi"):
            events = events_in(self.unpacked(f"{run}.eventlog").read_bytes())
            tables = {
                f"0x{int.from_bytes(payload[:8], 'big'):x}": payload[8:].decode().split("\0")
                for kind, _, payload in events
                if kind == 169
            }
            peak, address = max(
                (size, label)
                for census in censuses_in(self.unpacked(f"{run}.hp"))
                for label, size in census.items()
                if label in tables
            )
            _, _, _, binding, module, *_ = tables[address]
            names = [n for n, band in self.bands(f"{run}.eventlog").items() if band["peak"] == peak]
            for part in ("thunk in", binding, module):
                self.assertIn(part, " ".join(names))

    def test_spark_totals_equal_the_runtimes_own(self):
        got = self.summary(GHC9 / "9.10.3-sparks.eventlog.zst")["sparks"]
        reported = dict(converted=260, overflowed=5372, dud=1554, gcd=5196, fizzled=428)
        self.assertEqual({name: got[name] for name in reported}, reported)
        self.assertEqual(got["created"] + got["dud"] + got["overflowed"], 29194)

    def test_a_childs_time_counts_from_its_start(self):
        path = self.unpacked("9.10.3-fork-child.eventlog")
        events = list(events_in(path.read_bytes()))
        start = min(seconds for _, seconds, _ in events)
        self.assertEqual(
            [round(row["time"], 5) for row in self.rows(path)],
            [round(seconds - start, 5) for kind, seconds, _ in events if kind == 162],
        )

    def test_negative_times(self):
        self.assertEqual(codes(self.summary(GHC9 / "9.10.3-nonmoving.hp.zst")), ["time-backwards"])

    def test_inflated_totals_are_a_finding(self):
        for name, cause in [("nonmoving-large.eventlog", "non-moving"), ("hb-sweep.hp", "RTS -w")]:
            errors = self.ldvplot("summary", GHC9 / f"9.10.3-{name}.zst", status=1).errors
            self.assertIn(cause, errors)
            self.assertIn("the totals cannot be trusted", errors)

    def test_censuses_left_to_the_program(self):
        for ending in ("hp", "eventlog"):
            path = GHC9 / f"9.10.3-no-auto-samples.{ending}.zst"
            self.refuses("summary", path, saying="--no-automatic-heap-samples")


if __name__ == "__main__":
    main("zstd")
