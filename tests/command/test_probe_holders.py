"""Programs whose holders are known from their source, and what their traces say of them."""

from haskell import *

SIZE = "50000"
STACK = "a thread's stack"
WAYS = [ORDINARY, PROFILED]
if THOROUGH:
    WAYS += [THREADED, PROFILED + THREADED, DEBUG]


class HolderCase(HaskellCase):
    def observe(self, name, way, *arguments, nursery="8m", link=()):
        flags = (*profile_flags(way), *every_collection(nursery))
        self.run_quietly(probed(name, way, *link), *arguments, "+RTS", *flags)
        self.assert_sound()
        self.even_out_the_clock()
        return self.summary(self.trace, "--bands", "0")["holders"]

    def kept(self, mode, way, **options):
        return self.observe("holders/Keep", way, mode, SIZE, **options)

    def assert_path(self, holder, *steps):
        self.assertEqual(len(holder["path"]), len(steps), holder["path"])
        for found, step in zip(holder["path"], steps):
            self.assertTrue(found.startswith(step), holder["path"])

    def check(self, mode, ordinary, profiled, least=0.85):
        """The first holder has most of the heap, and this path in each kind of build."""
        for way in WAYS:
            with self.subTest(mode=mode, way=way):
                first = self.kept(mode, way)[0]
                self.assert_path(first, *(profiled if "-prof" in way else ordinary))
                self.assertGreater(first["share"], least)

    def lines(self, record):
        return re.findall(rf"(?m)^{record} .*", self.trace.read_text())


class Kinds(HolderCase):
    def test_an_ioref_holds_through_everything_immutable(self):
        profiled = ["the IORef made in inIORef", f"{STACK} in inIORef"]
        for mode in ("ioref", "partial", "frozen", "compact"):
            self.check(mode, ["an IORef", STACK], profiled, least=0.7)
        self.check("thunks", ["an IORef", STACK], ["the IORef made in main", STACK])

    def test_a_variable_comes_before_a_frame_that_has_its_value_too(self):
        self.check("shared", ["an IORef", STACK], ["the IORef made in alsoOnStack", STACK])

    def test_a_mutable_array(self):
        self.check("array", ["a mutable array", STACK], ["the mutable array made in inArray", STACK])

    def test_many_variables_inside_another_are_one_holder(self):
        profiled = ["the TVar made in newSessions", "the MVar made in nested", STACK]
        self.check("nested", ["a TVar", "an MVar", STACK], profiled)
        # They had another parent while they were being made.
        self.assertLessEqual(sum("\ttvar\t" in line for line in self.lines("HOLDER")), 2)

    def test_a_channel_is_one_step(self):
        self.check("chan", ["an MVar", STACK], ["the MVar made in inChan", STACK])

    def test_a_caf_is_named_by_its_symbol(self):
        self.check("caf", ["the CAF Main.primes"], ["the CAF Main.primes"])

    def test_a_stripped_program_has_nameless_cafs(self):
        self.assert_path(self.kept("caf", ORDINARY, link=["-optl-s"])[0], "a CAF")

    def test_a_stack_of_many_chunks(self):
        self.check("deep", [STACK], [f"{STACK} in descend"])

    def test_wide_frames_and_partial_applications(self):
        for way in WAYS:
            with self.subTest(way=way):
                two = self.observe("holders/Wide", way, SIZE)[:2]
                self.assertEqual(sum("IORef" in holder["name"] for holder in two), 1)
                self.assertEqual(sum(STACK in holder["name"] for holder in two), 1)
                for holder in two:
                    self.assertAlmostEqual(holder["share"], 0.5, delta=0.08)

    def test_many_threads_are_one_holder(self):
        self.check("threads", [STACK], [f"{STACK} in waiter"])
        self.assertLess(len(self.lines("HOLDER")), 40)
        if ghc_version() >= (9, 6):
            self.assertIn("waiter #", self.kept("threads", ORDINARY)[0]["name"])

    def test_frames_are_named_by_the_info_table_map(self):
        if ghc_version() < (9, 6):
            self.skipTest("needs GHC 9.6")
        first = self.kept("deep", ("-finfo-table-map",))[0]
        self.assertRegex(first["path"][0], rf"{STACK}.*Keep\.hs:\d+")

    def test_stable_and_weak_pointers(self):
        self.check("stable", ["a stable pointer"], ["a stable pointer"])
        self.check("weak", ["a weak pointer"], ["a weak pointer"])


class Bytes(HolderCase):
    def test_pinned_and_large_arrays_of_one_site_are_split(self):
        for mode in ("pinned", "large"):
            for way in WAYS:
                with self.subTest(mode=mode, way=way):
                    first, second, *_ = self.kept(mode, way)
                    self.assertIn("IORef", first["name"])
                    self.assertIn("MVar", second["name"])
                    self.assertAlmostEqual(first["share"], 0.75, delta=0.05)
                    self.assertAlmostEqual(second["share"], 0.25, delta=0.05)

    def test_a_growing_heap_keeps_its_holder_between_searches(self):
        self.assertGreater(self.kept("growing", ORDINARY, nursery="2m")[0]["share"], 0.9)
        rows = self.rows(self.trace, "--by", "holder", "--only", "inherent")
        large = [row for row in rows if row["total"] > 1e6]
        self.assertGreater(len(large), 20)
        for row in large:
            self.assertGreater(row["values"]["an IORef"], 0.9 * row["total"])


class Truths(HolderCase):
    def wasted(self, way):
        self.observe("truths/Holders", way, "30000", "100", nursery="16m")
        culprits = self.summary(self.trace, "--by", "holder")["culprits"]
        return {holder["name"]: holder["share"] for holder in culprits if holder["share"] > 0.05}

    def assert_quarters(self, shares, *names):
        self.assertCountEqual(shares, names)
        for name in names:
            self.assertAlmostEqual(shares[name], 0.25, delta=0.06)

    def test_four_holders_of_waste(self):
        variables = ("the IORef made in newCache", "the TVar made in newSessions")
        others = (f"{STACK} in worker", "the CAF Main.defaults")
        self.assert_quarters(self.wasted(PROFILED), *variables, *others)

    def test_their_kinds_in_an_ordinary_build(self):
        self.assert_quarters(self.wasted(ORDINARY), "an IORef", "a TVar", STACK, "a CAF")

    def test_a_cache_with_its_arrays(self):
        for way, name in ((ORDINARY, "an IORef"), (PROFILED, "the IORef made in main")):
            first = self.observe("truths/Cache", way, "40000", nursery="16m")[0]
            self.assertEqual(first["name"], name)
            self.assertGreater(first["share"], 0.95)


if __name__ == "__main__":
    main_with_ghc()
