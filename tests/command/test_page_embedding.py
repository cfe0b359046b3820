"""Charts within other pages: the gallery, and SVG that is pasted inline."""

from browser import *

LONG_NAME = "Some.Long.Module.Name.That.Must.Wrap.withAFunction"


class Gallery(InBrowser):
    def setUp(self):
        super().setUp()
        whole = hp({"a": 5}, {"a": 7}, {"a": 6}, {"a": 6}, {"a": 6})
        self.write("in/run10.hp", whole)
        self.write("in/run9.hp", whole[:-40])
        self.write("in/run2.hp", CORRUPT.read_bytes())
        self.write("in/run11.hp", b"")
        self.write("in/sub/<b>.ldv.zst", (SAMPLES / "shop.ldv.zst").read_bytes())
        self.ldvplot("--out-dir", "out", "--format", "svg,html", "--title", MARKUP, "in", status=3)
        self.open("out/index.html")

    def names(self):
        return [name.removeprefix("in/") for name in self.texts("tbody tr:not([hidden]) th")]

    def test_the_table_says_which_are_worst_and_which_are_broken(self):
        self.assertEqual(self.texts("h1, title, b"), [MARKUP, MARKUP])
        self.assertEqual(self.names(), ["run2.hp", "run9.hp", "run10.hp", "run11.hp", "sub/<b>.ldv.zst"])
        self.assertEqual(self.texts("td .status"), ["corrupt", "unfinished", "sound", "failed", "sound"])
        self.assertEqual(self.texts("#tally"), ["5 profiles · 1 could not be drawn · 1 corrupt · 1 unfinished"])
        self.find("[data-key='sort status']").click()
        self.assertEqual(self.names()[:3], ["run11.hp", "run2.hp", "run9.hp"])
        self.find("[data-key='sort peak']").click()
        self.driver.refresh()
        self.assertEqual(self.texts("thead th")[3], "waste")
        peak, waste, finding = self.texts("tbody tr:first-child td")[1:4]
        self.assertEqual((peak, waste, finding[:5]), ("18.2 MiB", "17.4 MiB65% (±2)", "grows"))
        self.find("#search").send_keys("COMPACTING")
        self.assertEqual((self.names(), self.texts("figure:not([hidden]) .status")), (["run2.hp"], ["corrupt"]))

    def test_links_lead_both_ways(self):
        self.find("tbody tr:last-child th a").click()
        self.assertIn("65% of heap-time is wasted", self.headline())
        self.find("#gallery").click()
        self.find("tbody .jump").click()
        self.assertEqual(self.value("document.activeElement.closest('figure').querySelector('a').text"), "in/run2.hp")
        self.find("figure .jump").click()
        self.assertEqual(self.value("document.activeElement.closest('tr').rowIndex"), 1)

    def test_nothing_moves_as_charts_load(self):
        layout = "[...document.querySelectorAll('figure')].map(n => n.getBoundingClientRect().bottom)"
        self.wait(lambda: self.value("[...document.images].every(image => image.naturalWidth === 1000)"))
        loaded = self.value(layout)
        self.value("[...document.images].forEach(image => image.removeAttribute('src'))")
        self.assertEqual(self.value(layout), loaded)
        self.be_device(390, 844, is_phone=True)
        self.assertEqual(self.value("document.documentElement.scrollWidth"), 390)


class Inline(InBrowser):
    def show(self, body):
        self.open(self.write("host.html", f'<!DOCTYPE html><meta charset="utf-8">{body}'.encode()))

    def test_it_shrinks_with_its_container(self):
        chart = self.svg(RULES)
        self.write("chart.svg", chart.encode())
        self.show(f'<div style="width:400px">{chart}</div><div>{chart}</div><img src="chart.svg">')
        widths = self.value("[...document.querySelectorAll('svg, img')].map(n => n.getBoundingClientRect().width)")
        self.assertEqual(widths, [400, 1000, 1000])

    def test_a_wrapped_label_is_found(self):
        self.show(self.svg(hp({"big": 9, LONG_NAME: 5}, {"big": 9, LONG_NAME: 5})))
        self.assertEqual(self.value("[find(arguments[0]), String(getSelection())]", LONG_NAME), [True, LONG_NAME])

    def test_it_looks_the_same_beside_another_and_under_a_policy(self):
        chart, other = (self.svg(path, "--theme", "print", "--size", "700x400") for path in (SAMPLES / "pipeline-hc.hp", RULES))
        shots = []
        for before in ("", f"<div hidden>{other}</div>", """<meta http-equiv="Content-Security-Policy" content="style-src 'self'">"""):
            self.show(f'{before}<div id="own">{chart}</div>')
            shots.append(self.screenshot("#own svg"))
        self.assertEqual(len(set(shots)), 1)
        self.assertGreater(len(shots[0]), 20_000)
        # Only the rule that shrinks it is refused.
        self.assertEqual(len(self.complaints()), 1)


if __name__ == "__main__":
    main()
