"""The page, the gallery and inlined SVG, in headless Chromium."""

from chromium import Browser
from harness import *

NAMES = "#bands tbody td:first-child"


class InBrowser(Case):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self):
        self.assertEqual(self.browser.complaints(), [])
        self.assertEqual(
            [
                url
                for url in self.browser.requests()
                if not url.startswith(("data:", self.folder.as_uri()))
            ],
            [],
        )

    def page(self, *arguments, **options):
        self.ldvplot("-o", "page.html", *arguments, **options)
        self.assertLess(len(self.read("page.html")), 500_000)
        self.browser.open(self.folder / "page.html")
        return self.browser

    def test_hover_reads_out_the_nearest_census(self):
        page = self.page(ODD / "clean.hp")
        page.mouse("Moved", "#plot", 0.52, 0.9)
        self.assertEqual(
            page.texts("#readout span"),
            ["2 s · era 2", "1.66 KiB", "alpha", "1000 B", "beta", "700 B"],
        )
        self.assertEqual(page.texts("#readout .current span"), ["beta", "700 B"])

    def test_drag_zooms_and_reset_undoes_it(self):
        page = self.page(SAMPLES / "rules-hb.eventlog.zst")
        whole = page.texts("#ticks text")
        for action, across in (("Moved", 0.2), ("Pressed", 0.2), ("Moved", 0.4), ("Released", 0.4)):
            page.mouse(action, "#plot", across)
        self.assertEqual(
            [text for text in page.texts("#ticks text") if text.endswith(" s")],
            ["0.3 s", "0.35 s", "0.4 s", "0.45 s", "0.5 s", "0.55 s"],
        )
        self.assertEqual({"serve", "compile"} & set(page.texts("#chart text")), {"serve"})
        page.click("#reset")
        self.assertEqual(page.texts("#ticks text"), whole)

    def test_ticks_are_those_of_the_picture(self):
        ticks = self.page(RULES).texts("#ticks text")
        picture = re.findall(r">([^<]*)</text>", self.svg(RULES, "--size", "1160x560"))
        self.assertIn("\n".join(ticks), "\n".join(picture))

    def test_the_legend_highlights_and_hides(self):
        page = self.page(ODD / "clean.hp")
        page.mouse("Moved", ".target")
        self.assertEqual(
            page.run("[...document.querySelectorAll('[data-band]')].map(n => !!n.style.fill)"),
            [False, True],
        )
        page.click(".target")
        self.assertEqual(len(page.texts("[data-band]")), 1)
        self.assertEqual(
            [text for text in page.texts("#ticks text") if "KiB" in text][-1], "0.8 KiB"
        )

    def test_search_and_sort(self):
        page = self.page(
            hp({"pear": 5, "Peach": 1, "fig": 3}, {"pear": 4, "Peach": 6, "fig": 3}), "--bands", "1"
        )
        self.assertEqual(page.texts(NAMES), ["pear", "Peach", "fig"])
        self.assertEqual(
            page.texts("#bands tbody tr:nth-child(2) td")[1:5], ["31.8%", "6 B", "6 B", "+5 B"]
        )
        self.assertEqual(len(page.texts("#bands tbody polygon")), 3)
        page.click("#bands th:nth-child(3) button")
        self.assertEqual(page.texts(NAMES), ["Peach", "pear", "fig"])
        page.click("#bands th:first-child button")
        page.click("#search")
        page.call("Input.insertText", text="PEA")
        self.assertEqual(
            (page.texts(NAMES), page.texts("#count")), (["Peach", "pear"], ["2 of 3 bands"])
        )

    def test_every_view_that_the_input_supports(self):
        heap = ["stack", "share", "lines", "stream"]
        for path, views, status in [
            (SAMPLES / "pipeline-hc.eventlog.zst", [*heap, "memory"], 0),
            (SAMPLES / "sparks.eventlog.zst", ["memory", "sparks"], 0),
            (
                SAMPLES / "rules.ldv",
                [*heap, "drag and void", "by cost centre", "by module", "by type", "by description"],
                0,
            ),
            (CORRUPT, [*heap, "drag and void"], 1),
            (ODD / "one-census.hp", heap, 0),
        ]:
            page = self.page(path, status=status)
            self.assertEqual(page.texts("#tabs button"), views)
            for number in range(len(views)):
                page.click(f"#tabs button:nth-child({number + 1})")
                page.mouse("Moved", "#plot")
                self.assertGreater(len(page.texts("#readout div")), 1)
                self.assertNotRegex(
                    page.run("document.querySelector('main').innerHTML"), "NaN|undefined|Infinity"
                )
            self.assertEqual(page.complaints(), [])

    def test_markup_stays_text(self):
        page = self.page(ODD / "label-markup.hp", "--title", MARKUP)
        page.mouse("Moved", "#plot")
        for selector in (NAMES, "#chart text", "#readout span", "title"):
            self.assertIn(MARKUP, page.texts(selector))
        self.assertEqual(page.texts("b"), [])

    def test_the_gallery(self):
        self.ldvplot(
            "--out-dir",
            ".",
            "--format",
            "svg,html",
            RULES,
            ODD / "label-markup.hp",
            ODD / "empty.hp",
            status=3,
        )
        self.browser.open(self.folder / "index.html")
        widths = self.browser.run(
            "Promise.all([...document.images].map(i => i.decode().then(() => i.naturalWidth)))"
        )
        self.assertEqual(widths, [1000, 1000])
        self.assertIn(MARKUP, self.browser.texts(".finding")[1])
        self.assertIn("empty", self.browser.texts(".alarm")[0])
        self.assertEqual(self.browser.texts("b"), [])

    def test_two_inlined_charts_do_not_disturb_each_other(self):
        charts = [
            self.svg(path, "--theme", "print", "--size", "700x400")
            for path in (RULES, SAMPLES / "pipeline-hc.hp")
        ]
        shots = []
        for number, body in enumerate(
            [charts[1], f'<div style="position:absolute;top:500px">{charts[0]}</div>{charts[1]}']
        ):
            self.browser.open(
                self.write(
                    f"{number}.html",
                    f'<!DOCTYPE html><meta charset="utf-8"><body style="margin:0">{body}'.encode(),
                )
            )
            shots.append(self.browser.screenshot(x=0, y=0, width=700, height=400))
        self.assertGreater(len(shots[0]), 20_000)
        self.assertTrue(shots[0] == shots[1])


if __name__ == "__main__":
    main("chromium")
