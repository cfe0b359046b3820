"""Runs that GHC miscounts, and the RTS flags by which they are known."""

from eventlogs import *
from harness import *

MIB = 1 << 20
STATES = {"VOID": 50, "LAG": 100, "USE": 9, "INHERENT_USE": 1, "DRAG": 70}
BROKEN = {**STATES, "LAG": -20}


class Miscounts(Case):
    def broken(self, data):
        violations = self.summary(data, "--lenient")["violations"]
        return [(v["era"], v["rule"], v["left"], v["right"]) for v in violations]

    def errors(self, data):
        return self.ldvplot("summary", data, status=1).errors

    def test_sweeping_spoils_the_totals_of_any_kind(self):
        for data in (hp(STATES, job="p +RTS -hb -w"), hp({"a": 230}, job="p +RTS -w -hc")):
            self.assertEqual(self.broken(data), [(1, "unverified_bytes <= 0", 230, 0)])
            self.assertRegex(self.errors(data), "totals cannot be trusted(.|\n)*without -w")

    def test_violations_of_both_kinds_are_listed_by_era(self):
        data = hp(BROKEN, STATES, BROKEN, job="p +RTS -hb -w")
        self.assertEqual([era for era, *_ in self.broken(data)], [1, 1, 2, 3, 3])

    def test_the_totals_are_claimed_only_where_they_are_known_to_be_right(self):
        self.assertIn("totals are right", self.errors(hp(BROKEN, job="p +RTS -hb -c")))
        for data in (
            hp({**STATES, "LAG": -60}, job="p +RTS -hb -c"),
            hp(BROKEN, job="p +RTS -hb -w -c"),
            log(arguments("p"), profile("b"), sample(1, BROKEN, 1)),
        ):
            self.assertNotIn("totals are right", self.errors(data))

    def test_a_census_cannot_be_larger_than_the_heap(self):
        heaps = [memory(time + 0.001, "heap", size * MIB) for time, size in enumerate([1, 9, 9, 9])]
        data = log(*heaps, sample(1, {"a": 9 * MIB}), sample(2, {"a": 10 * MIB}))
        self.assertEqual(self.broken(data), [(2, "total <= heap_size", 10 * MIB, 9 * MIB)])
        self.assertIn("--nonmoving-gc in GHCRTS", self.errors(data))
        self.assertEqual(self.broken(data[:-2]), [])  # later readings may be lost

    def test_live_bytes_judge_a_nonmoving_log(self):
        def run(size):
            readings = memory(1.001, "live", MIB) + memory(1.001, "heap", 99 * MIB)
            return log(arguments("p", "+RTS", "-xn"), sample(1, {"ARR_WORDS": size}), readings)

        self.assertEqual(self.broken(run(23 * MIB)), [(1, "total <= 2 * live", 23 * MIB, 2 * MIB)])
        self.assertEqual(codes(self.summary(run(MIB))), ["nonmoving-gc"])

    def test_bands_judge_a_nonmoving_hp(self):
        job = "p +RTS -hT --nonmoving-gc"
        data = hp({"ARR_WORDS": 900}, {"STACK": MIB, "a": 9 * MIB}, job=job)
        self.assertEqual(codes(self.summary(data)), ["nonmoving-gc"])
        data = hp({"a": MIB}, {"ARR_WORDS": 23 * MIB, "a": MIB}, job=job)
        self.assertEqual(self.broken(data), [(2, "unverified_bytes <= 0", 23 * MIB, 0)])
        self.assertIn("--copying-gc", self.errors(data))
        self.assertEqual(len(self.broken(hp({"MAIN": MIB}, job="p +RTS -hc -xn"))), 1)

    def test_compaction_that_breaks_nothing_is_still_mentioned(self):
        self.assertEqual(codes(self.summary(hp(STATES, job="p +RTS -hb -c"))), ["compacting-gc"])
        self.assertEqual(codes(self.summary(hp({"a": 1}, job="p +RTS -hc -c"))), [])

    def test_flags_count_where_the_runtime_obeys_them(self):
        for words, obeyed in [
            (["+RTS", "-w"], True),
            (["+RTS", "-l", "-RTS", "x", "+RTS", "-w", "--RTS"], True),
            (['"', "+RTS", "-w"], True),
            (["+RTS", "--copying-gc", "--nonmoving-gc"], True),
            (["+RTS", "--nonmoving-gc", "--copying-gc"], False),
            (["+RTS", "-w", "-G1"], False),
            (["-w"], False),
            (["+RTS", "-RTS", "-w"], False),
            (["+RTS", "--RTS", "+RTS", "-w"], False),
            (["+RTS", "--", "-w"], False),
            (["--", "+RTS", "-w"], False),
            (['say" +RTS -w now'], False),
            (["+RTS", "-olmy -w log"], False),
            (["+RTS", "xRTS", "-w"], True),
        ]:
            with self.subTest(words):
                data = log(arguments("./p", *words), sample(1, {"ARR_WORDS": MIB}))
                self.assertEqual(bool(self.broken(data)), obeyed)

    def test_a_hp_file_has_its_flags_after_the_last_switch(self):
        self.assertTrue(self.broken(hp({"a": 1}, job="p -- x +RTS -hc -w")))
        self.assertFalse(self.broken(hp({"a": 1}, job="p -- +RTS -w +RTS -hc")))

    def test_the_flag_that_compacts_is_named(self):
        for flags, saying in [
            ("-c", "without -c."),
            ("-c50 -M1g", "without -M."),
            ("-c50", "before 8.10"),
            ("-Mgrace=1m", "before 8.10"),
        ]:
            self.assertIn(saying, self.errors(hp(BROKEN, job=f"p +RTS -hb {flags}")))


if __name__ == "__main__":
    main()
