"""The page's script measures a zoom itself, and must get what the command does."""

import random

from browser import *

PIPELINE = SAMPLES / "pipeline-hc.eventlog.zst"
SHOP = SAMPLES / "shop-prof.ldv.zst"
UNITS = {"B": 1, "KiB": 2**10, "MiB": 2**20}


def spiky():
    """40,000 censuses. One band has a spike of one census, well within the swings of the other."""
    return hp(*({"noise": 5000 + 997 * n % 4000, "spike": 3000 if n == 23456 else 10} for n in range(40000)))


class Figures(InBrowser):
    def windows(self, *arguments, count=6):
        times = [row["time"] for row in self.rows(*arguments)]
        choose = random.Random(len(times))
        for _ in range(count):
            first, last = sorted(choose.sample(range(len(times)), 2))
            # A bound is a census's own time, or lies between two.
            start = times[first] if choose.random() < 0.5 else (times[first] + times[first + 1]) / 2
            yield f"{start:.9f}", f"{times[last]:.9f}"

    def assert_size(self, text, size):
        number, unit = text.replace("−", "-").split()
        last_digit = 10 ** -len(number.partition(".")[2])
        self.assertAlmostEqual(float(number), size / UNITS[unit], delta=last_digit * 0.51)

    def assert_share(self, text, share):
        self.assertAlmostEqual(float(text.strip("<>%")), 100 * share, delta=0.5 if "." not in text else 0.1)

    def headline_of(self, *arguments):
        """A zoom has no margin."""
        words = " ".join(self.text("summary", *arguments).split("\n\n")[2].split())
        return re.sub(r"(\S+ of [a-z -]+ is wasted) \(±[\d.]+\)", r"about \1", words)

    def test_random_windows(self):
        for path, address, options in [
            (PIPELINE, "", []),
            (PIPELINE, "by=function", ["--by", "function"]),
            (SAMPLES / "pipeline-hc.hp", "by=module", ["--by", "module"]),
            (RULES, "by=state", []),
            (SHOP, "by=holder", ["--by", "holder"]),
            (SHOP, "by=module&only=void,drag", ["--by", "module"]),
            (SHOP, "by=owner&only=lag", ["--only", "lag"]),
            (SAMPLES / "rules.ldv", "by=type", ["--by", "type"]),
        ]:
            self.page(path)
            for start, end in self.windows(path):
                with self.subTest(path=path.name, address=address, start=start, end=end):
                    query = [path, *options, "--from", start, "--to", end]
                    self.go(f"{address}&from={start}&to={end}")
                    self.assertEqual(self.headline(), self.headline_of(*query))
                    self.assert_table(self.summary(*query))

    def assert_table(self, summary):
        bands = {band["name"]: band for band in summary["bands"] if band["peak"] > 0}
        names = self.value("[...document.querySelectorAll('.band button')].map(n => n.title)")
        rows = self.cells("#bands .band")
        self.assertEqual(sorted(names), sorted(bands))
        for name, (_, share, peak, last, growth, *_) in zip(names, rows):
            self.assert_share(share, bands[name]["share"])
            self.assert_size(peak, bands[name]["peak"])
            self.assert_size(last, bands[name]["last"])
            self.assert_size(growth, round(bands[name]["growth"]))

    def test_a_trace_in_random_windows(self):
        self.page(SHOP)
        for start, end in self.windows(SHOP):
            query = [SHOP, "--from", start, "--to", end]
            self.go(f"from={start}&to={end}")
            self.assertEqual(self.headline(), self.headline_of(*query))
            table = self.table()
            for owner in self.summary(*query)["owners"][:3]:
                for state in ("void", "drag"):
                    self.assert_share(table[owner["name"]][state], owner["states"][state])
            self.go(f"view=waste&from={start}&to={end}")
            self.assertEqual(self.headline(), self.headline_of(*query, "--view", "waste"))

    def test_counters_in_random_windows(self):
        log = SAMPLES / "sparks.eventlog.zst"
        self.page(log, "-q")
        for view in ("memory", "sparks"):
            for start, end in self.windows(log, "--view", view, count=3):
                self.go(f"view={view}&from={start}&to={end}")
                whole = self.headline_of(log, "--view", view, "--from", start, "--to", end)
                self.assertEqual(self.headline(), re.sub(" · [^·]+ no recorded fate", "", whole))
            self.assertNotIn("%", str(self.table()))

    def test_a_drag_between_markers_is_that_window(self):
        self.page(PIPELINE, address="from=16")
        lines = self.find("#charts .markers path").get_attribute("d")
        rank, *_, write = (float(x) for x in re.findall(r"M([\d.]+)", lines))
        x, y = self.place("#charts svg", 0, 0.5)
        self.point((round(x + rank + 3), y), (round(x + rank + 40), y), (round(x + write - 3), y), drags=True)
        self.assertEqual(self.address(), "from=rank&to=write")
        window = [PIPELINE, "--from", "rank", "--to", "write"]
        self.assertEqual(self.headline(), self.headline_of(*window))
        report = self.text("summary", *window)
        for name, share, peak in self.legend():
            self.assertRegex(report, rf"\n  {re.escape(name)} +{share} +{peak} ")
        self.assertEqual(self.texts("#charts .markers text")[::2], ["rank", "write"])
        self.assertEqual(self.texts("#charts .times text")[:2], ["16.6 s", "16.8 s"])

    def test_the_command_line_chooses_what_the_page_opens_with(self):
        for path, options in [
            (PIPELINE, ["--depth", "1", "--from", "rank"]),
            (PIPELINE, ["--group", "Both=rank|write", "--bands", "2", "--sort", "peak", "--reverse"]),
            (PIPELINE, ["--exclude", "main", "--bands", "3", "--from", "-2s"]),
            (SHOP, ["--by", "type", "--only", "void,use", "--bands", "3"]),
            (SHOP, ["--by", "holder", "--include", "IORef"]),
        ]:
            with self.subTest(options=options):
                self.page(path, *options)
                columns = [re.sub(r"^\(\d+\)", "", name) for name in self.rows(path, *options)[0]["values"]]
                self.assertEqual([row[0] for row in self.legend()], columns)
                self.assertEqual(self.headline(), self.headline_of(path, *options))

    def test_a_diff_in_a_window(self):
        runs = [SAMPLES / "shop.ldv.zst", SAMPLES / "shop-fixed.ldv.zst"]
        self.page("diff", *runs)
        self.assertIn(self.headline(), " ".join(self.text("diff", *runs).split()))
        self.assertEqual(self.texts(".findings h2 ~ * .code"), ["grows", "waste"])
        self.go("by=owner&from=0.2&to=0.5")
        diff = self.json("diff", *runs, "--by", "owner", "--from", "0.2", "--to", "0.5")
        table = self.table()
        self.assertEqual(list(table)[:4], [band["name"] for band in diff["bands"][:4]])
        for band in diff["bands"][:4]:
            self.assert_size(table[band["name"]]["peak before"], band["peak"]["before"])
            self.assert_size(table[band["name"]]["change"], band["peak"]["change"])
        self.assertEqual(len(self.texts("#charts .chart")), 2)

    def test_a_diff_of_waste_has_the_other_views_whole(self):
        self.page("diff", "--view", "waste", SHOP, SHOP)
        self.assertEqual([row[0] for row in self.legend()], ["VOID", "DRAG"])
        self.go("view=stack")
        self.assertEqual((len(self.legend()), self.texts("#by option").count("state")), (5, 1))

    def test_a_saved_summary_has_no_page(self):
        self.ldvplot("summary", "-o", "saved.json", RULES)
        self.refuses("diff", "-o", "page.html", "saved.json", RULES, saying="summary")
        self.assertEqual(self.files(), ["saved.json"])

    def test_states_of_different_bases_are_not_compared(self):
        self.page("diff", RULES, SHOP, address="from=0.1")
        self.assertEqual(self.texts("#legend .heading span"), ["peak", "before", "after"])
        self.assertNotRegex(self.headline() + str(self.texts("#tabs")), "heap-time|waste|void")
        self.assertIn("only their totals are compared", self.texts(".note")[-1])

    def top_of(self, layer):
        """The value that a layer's highest point stands for, read off the chart's axis."""
        def ys(d):
            return [float(y) for y in re.findall(r"[ML][\d.]+ ([\d.]+)", d)]
        zero, first, *_ = ys(self.find("#charts svg > path").get_attribute("d"))
        number, unit = self.texts("#charts .values text")[1].split()
        top = min(ys(self.find(f"#charts [data-layer='{layer}']").get_attribute("d")))
        return (zero - top) / (zero - first) * float(number) * UNITS[unit]

    def test_thinning_is_disclosed_and_keeps_every_peak(self):
        self.page(spiky())
        for view in ("lines", "stack"):
            self.go(f"view={view}")
            self.assertIn("Thinned", self.texts("#remarks")[0])
            self.assertAlmostEqual(self.top_of(1), 3000, delta=60)
        self.go("view=lines&from=23450.5&to=23456.5")
        self.assertEqual(self.texts("#remarks"), [""])
        self.assertEqual(self.legend()[1][2], "10 B")
        self.assertEqual(self.find("#charts [data-layer='1']").get_attribute("d").count("L"), 5)

    def test_the_flame_graph_is_the_folded_tree(self):
        self.page(SHOP)
        for at, window in [("peak", []), ("0.5", []), ("all", ["--to", "0.6"])]:
            self.go(f"view=flame&at={at}" + "".join(f"&to={end}" for end in window[1:]))
            lines = self.text(SHOP, "-o", "-", "--format", "folded", "--at", at, *window).splitlines()
            sizes = [(path.split(";"), float(size)) for path, size in (line.rsplit(" ", 1) for line in lines)]
            share = sum(size for path, size in sizes if "Main.login" in path) / sum(size for _, size in sizes)
            label = self.find("#flame [aria-label^='login:']").get_attribute("aria-label")
            self.assert_share(re.search(r"[\d.]+%", label)[0], share)


if __name__ == "__main__":
    main()
