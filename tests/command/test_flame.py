"""Flame graphs, as pictures and as folded text."""

from harness import *
from test_groupings import CLOSURES, random_log, stacks_log
from test_observed import EXACT, censuses, sampled_run, trace

STACKS = hp({"(1)b/a/main": 10, "(2)a/main": 5}, {"(1)b/a/main": 30, "(3)x;y/main": 2}, {"(2)a/main": 1})


def labels(svg):
    return re.findall(r"<text[^>]*>([^<]*)", svg)


class Folded(Case):
    def folded(self, *arguments):
        lines = self.svg(*arguments, "--format", "folded", "-q").splitlines()
        return {path: int(size) for path, size in (line.rsplit(" ", 1) for line in lines)}

    def test_each_moment(self):
        for at, expected in [
            ("peak", {"main;a;b": 30, "main;x:y": 2}),
            ("end", {"main;a": 1}),
            ("1.2", {"main;a;b": 10, "main;a": 5}),
            ("all", {"main;a;b": 35, "main;a": 3, "main;x:y": 2}),
        ]:
            self.assertEqual(self.folded(STACKS, "--at", at), expected)
        self.refuses("--view", "flame", "--at", "9", STACKS, saying="--at: nothing was measured")
        self.refuses("--at", "end", STACKS, saying="only to the flame view", status=2)

    def test_a_marker_is_a_moment(self):
        path = SAMPLES / "pipeline-hc.eventlog.zst"
        marker = self.summary(path)["markers"][1]
        nearest = min(self.rows(path), key=lambda row: abs(row["time"] - marker["time"]))
        self.assertEqual(sum(self.folded(path, "--at", marker["text"]).values()), nearest["total"])

    def test_recursion_is_folded(self):
        self.assertEqual(self.folded(hp({"(1)g/f/g/f/main": 3, "(2)g/f/main": 4, "(3)f/g/f/main": 1})), {"main;f;g": 7, "main;f": 1})

    def test_cut_stacks_share_one_root(self):
        data = hp({"(1)entry/journal/mai...": 1, "(2)entries/journal/m...": 2, "(3)go/main": 4, "(4)aVeryLongFunction...": 8})
        lost = "(callers cut off: run with a larger +RTS -L)"
        for options in ([], ["--depth", "3"]):
            self.assertEqual(
                self.folded(data, *options),
                {f"{lost};journal;entry": 1, f"{lost};journal;entries": 2, "main;go": 4, "aVeryLongFunction...": 8},
            )

    def test_other_profiles_use_package_module_and_name(self):
        folded = self.folded(CLOSURES)
        self.assertEqual((folded["containers;Data.Map.Internal;Bin"], folded["ARR_WORDS"]), (500, 7))

    def test_the_root_is_the_total_at_its_moment(self):
        for data in [*map(random_log, range(5)), sampled_run(2, closures=2000)[0]]:
            for row in self.rows(data)[::2]:
                for options in ([], ["--depth", "2"], ["--by", "function"]):
                    self.assertEqual(sum(self.folded(data, "--at", str(row["time"]), *options).values()), row["total"])

    def test_a_diff_has_both_sizes(self):
        after = self.write("after.hp", hp({"(7)b/a/main": 4, "(8)new/main": 9}))
        self.assertEqual(
            self.svg("diff", "--format", "folded", STACKS, after).splitlines(),
            ["main;a;b 30 4", "main;new 0 9", "main;x:y 2 0"],
        )
        shown = labels(self.svg("diff", "--format", "svg", "--view", "flame", STACKS, after))
        self.assertLess({"−26 B", "+9 B", "gone"}, set(shown))


class Pictures(Case):
    def test_every_format(self):
        for form, start in [("svg", b"<svg"), ("pdf", b"%PDF"), ("png", b"\x89PNG"), ("ps", b"%!PS"), ("eps", b"%!PS")]:
            self.assertTrue(self.ldvplot("--view", "flame", "--format", form, STACKS).stdout.startswith(start))

    def test_the_constants_of_many_modules_are_gathered(self):
        centres = [("CAF", f"App.Syntax.L{n}") for n in range(30)] + [("main", "Main")]
        svg = self.svg("--view", "flame", stacks_log([{**{(n,): 2 for n in range(1, 31)}, (31,): 40}], centres))
        self.assertIn("60% of it is under “App.Syntax.*”", svg)
        self.assertLess({"App.Syntax.*", "60%, 60 B", "main"}, set(labels(svg)))

    def test_a_deep_stack_keeps_its_innermost_frame(self):
        deep = hp({"(1)" + "/".join(f"f{n}" for n in range(80)): 100})
        self.assertLess({"f79 and 78 more", "f0"}, set(labels(self.svg("--view", "flame", "--size", "700x400", deep))))

    def test_a_traces_colour_is_its_waste(self):
        def fills(at):
            return set(re.findall(r"rgb\([^)]*\)", self.svg("--view", "flame", "--at", at, EXACT)))

        self.assertIn("about 92% of it is wasted", self.svg("--view", "flame", "--at", "end", EXACT))
        self.assertNotEqual(fills("1"), fills("3"))

    def test_a_biography_alone_has_no_tree(self):
        self.refuses("--view", "flame", "-o", "-", RULES, saying="needs a .ldv trace")


class Headlines(Case):
    def headline(self, *arguments):
        return re.search(r"<desc>(.*?)\. [A-Z]", self.svg(*arguments, "--view", "flame", "--format", "svg"))[1]

    def test_a_trunk_that_holds_the_data_itself_is_named(self):
        self.assertIn("97% of it is under “serve”", self.headline(hp({"(1)serve/main": 96, "(2)reply/serve/main": 1, "MAIN": 3})))
        self.assertIn("60% of it is under “reply”", self.headline(hp({"(1)serve/main": 37, "(2)reply/serve/main": 60, "MAIN": 3})))

    def test_lost_callers_are_not_named(self):
        self.assertIn("60% of it is under “serve”", self.headline(hp({"(1)reply/serve/mai...": 60, "(2)load/main": 40})))

    def test_an_era_is_called_one(self):
        self.assertIn("75% of it was allocated in era 2", self.headline(hp({"1": 1, "2": 3}, job="p +RTS -he")))

    def test_a_window_is_not_the_whole_run(self):
        self.assertIn("live heap over the run", self.headline("--at", "all", STACKS))
        self.assertIn("over this part of the run", self.headline("--at", "all", "--from", "2", STACKS))

    def test_waste_is_bounded_by_the_arrays_of_that_moment(self):
        lines = ["SAMPLE 1 1 1 100 0 1", *censuses(60, 100), "SAMPLE 2 61 3 300 0 0", "CENSUS 61 61 400"]
        self.assertIn("at least 25% of it is wasted; 75% is arrays", self.headline(trace(*lines)))
        self.assertIn("up to 25% of it is seen to be wasted; 75%", self.headline(trace(*lines, end="")))
        self.assertIn("about 100% of it is wasted", self.headline("--at", "9", trace(*lines)))
        self.assertNotIn("wasted", self.headline("--include", "CAF", trace(*lines)))

    def test_no_waste_is_not_about_nothing(self):
        self.assertIn("next to no waste is seen", self.headline(SAMPLES / "shop-fixed.ldv.zst"))


if __name__ == "__main__":
    main()
