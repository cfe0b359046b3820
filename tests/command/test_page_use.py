"""The page under a pointer, a finger and a keyboard."""

from urllib.parse import quote
from xml.etree import ElementTree

from browser import *

PIPELINE = SAMPLES / "pipeline-hc.eventlog.zst"
SHOP = SAMPLES / "shop-prof.ldv.zst"
FRUIT = hp({"pear": 5, "Peach": 1, "fig": 3}, {"pear": 4, "Peach": 6, "fig": 3})


class Use(InBrowser):
    def readout(self):
        self.assertTrue(self.find("#readout").is_displayed())
        return self.cells("#readout div")

    def focused(self):
        element = self.driver.switch_to.active_element
        return element.aria_role, element.accessible_name

    def test_the_readout_has_the_largest_bands_there_and_all_in_its_total(self):
        early = {f"early{n}": 100 for n in range(30)}
        self.page(hp(early, early, {**early, "late": 150}), "--bands", "30", address="hide=early0")
        self.point(self.place("#charts svg", 0.99))
        lines = self.readout()
        self.assertEqual(lines[:3], [["3 s · era 3", "3.08 KiB"], ["late", "150 B"], ["early0 (hidden)", "100 B"]])
        self.assertRegex(lines[-1][0], "1[89] more bands")

    def test_any_band_can_be_charted(self):
        self.page(FRUIT, "--bands", "1")
        self.assertEqual([row[0] for row in self.legend()], ["pear", "OTHER"])
        self.find("[data-key='band fig']").click()
        self.assertEqual([row[0] for row in self.legend()], ["pear", "fig", "OTHER"])
        self.assertEqual(self.texts(".detail .peak"), ["peak 3 B"])

    def test_the_legend_drops_a_package_unless_it_tells_two_bands_apart(self):
        names = {"text-2.0:Data.Text.Text": 9, "a-1.0:M.C": 5, "b-1.0:M.C": 2}
        self.page(hp(names, names, job="prog +RTS -hT"))
        self.assertEqual([row[0] for row in self.legend()], ["Data.Text.Text", "a-1.0:M.C", "b-1.0:M.C"])

    def test_the_table_is_searched_and_sorted(self):
        self.page(FRUIT)
        self.assertEqual(list(self.table()), ["pear", "Peach", "fig"])
        self.find("[data-key='sort peak']").click()
        self.assertEqual(list(self.table()), ["Peach", "pear", "fig"])
        self.find("[data-key='sort name']").click()
        self.find("#search").send_keys("PEA")
        self.assertEqual((list(self.table()), self.texts("#count")), (["Peach", "pear"], ["2 of 3 bands"]))
        self.press("nut")
        self.assertEqual((self.table(), self.texts("#count")), ({}, ["0 of 3 bands"]))

    def test_an_owner_opens_on_its_biography_and_its_holders(self):
        self.page(SHOP)
        self.assertEqual(self.texts(".findings .code"), ["grows", "waste"])
        self.assertLess(self.place(".findings")[1], self.place("#tabs")[1])
        self.find(".band").click()
        self.assertEqual(self.texts(".states li")[:3], ["VOID 0.9%", "DRAG 90%", "LAG 8.7%"])
        self.assertIn("the IORef made in newSessions (Shop.hs:15) ← a thread's stack", self.texts(".paths li")[0])

    def test_the_address_keeps_the_view(self):
        self.page(PIPELINE)
        whole = self.headline()
        self.point(self.place("#charts svg", 0.5), self.place("#charts svg", 0.7), self.place("#charts svg", 0.9), drags=True)
        self.find("#legend button").click()
        self.find("#tab-share").click()
        view = self.headline(), self.screenshot("#charts")
        self.assertEqual(len(self.texts("#legend [aria-pressed=false]")), 1)
        self.assertNotEqual(view[0], whole)
        self.driver.refresh()
        self.assertTrue(view == (self.headline(), self.screenshot("#charts")))
        for _ in range(3):
            self.driver.back()
        self.wait(lambda: self.headline() == whole)
        self.assertEqual(self.texts("#legend [aria-pressed=false], [role=tab][aria-selected=true]"), ["stack"])

    def test_a_window_can_be_typed(self):
        self.page(PIPELINE)
        self.find("#from").send_keys("-1500ms", Keys.TAB, "wrote", Keys.ENTER)
        self.assertIn(self.texts("#subtitle")[0], " ".join(self.text("summary", PIPELINE, "--from", "-1500ms").split()))
        self.assertIn("“wrote” is neither a time nor a marker", self.texts("#remarks")[0])
        self.go("from=5&to=1")
        self.assertEqual(self.headline(), "There is no census in this window")

    def test_tab_reaches_every_control_and_each_has_a_name(self):
        self.page(FRUIT)
        seen = []
        while not seen or seen[-1][1] != "fig":
            self.press(Keys.TAB)
            seen.append(self.focused())
            self.assertLess(len(seen), 30, seen)
        self.assertNotIn("", [name for _, name in seen])
        self.assertLessEqual({"tab", "slider", "button", "searchbox"}, {role for role, _ in seen})
        self.press(Keys.ENTER)
        self.assertEqual((self.address(), self.focused()[1]), ("open=fig", "fig"))

    def test_keys_read_out_zoom_and_switch(self):
        self.page(hp(*({"a": n} for n in range(1, 41))))
        self.find("#charts .chart").send_keys(Keys.HOME, Keys.RIGHT)
        self.assertEqual(self.readout(), [["2 s · era 2", "2 B"], ["a", "2 B"]])
        self.assertIn("era 2", self.find("#charts .chart").get_attribute("aria-valuetext"))
        self.press(Keys.END, "+")
        self.assertEqual(self.address(), "from=20")
        self.find("#charts .chart").send_keys(Keys.SHIFT, Keys.LEFT)
        self.assertEqual(self.address(), "from=15&to=35")
        self.press(Keys.ESCAPE)
        self.find("#legend button").send_keys(Keys.SPACE)
        self.assertEqual(self.focused()[0], "button")
        self.find("#tab-stack").send_keys(Keys.RIGHT, Keys.RIGHT)
        self.assertEqual((self.address(), self.focused()), ("hide=a&view=lines", ("tab", "lines")))

    def test_a_flame_graph_is_entered_searched_and_moved(self):
        self.page(hp({"a/main": 10, "b/main": 30}, {"a/main": 60, "x/b/main": 40}), "--view", "flame")

        def frames():
            return self.value("[...document.querySelectorAll('#flame g')].map(n => n.ariaLabel)")

        self.assertEqual(frames()[2:], ["a: 60%, 60 B", "b: 40%, 40 B", "x: 40%, 40 B"])
        self.find("#find").send_keys("x")
        self.assertIn("40% of it, 40 B,", self.texts("#matched")[0])
        self.press(Keys.TAB, Keys.DOWN, Keys.DOWN, Keys.RIGHT, Keys.ENTER)
        self.assertEqual(frames()[2:], ["b: 40%, 40 B", "x: 40%, 40 B"])
        self.press(Keys.ESCAPE)
        self.point(self.place("#charts svg", 0.5), drags=True)
        self.assertEqual(frames(), ["live heap at 1 s: 40 B", "main: 100%, 40 B", "b: 75%, 30 B", "a: 25%, 10 B"])
        self.assertEqual(self.focused()[0], "slider")

    def test_a_phone(self):
        self.be_device(390, 844, is_phone=True)
        for arguments in ([PIPELINE], ["diff", SHOP, SHOP], [SHOP]):
            self.page(*arguments, address="open=" + quote("login/main.\\/main"))
            self.assertEqual(self.value("document.documentElement.scrollWidth"), 390)
            heights = self.value("[...document.querySelectorAll('.chart text')].map(n => n.getBoundingClientRect().height)")
            self.assertGreater(min(heights), 11)
        self.point(self.place("#charts svg"), drags=True, kind="touch")
        self.assertEqual(self.readout()[2][0], "DRAG")
        self.point(*(self.place("#charts svg", across) for across in (0.3, 0.4, 0.5, 0.7)), drags=True, kind="touch")
        self.assertRegex(self.address(), "from=.*to=")

    def test_dark_mode_is_followed_unless_a_theme_is_chosen(self):
        def colours():
            return self.value("[getComputedStyle(document.body).backgroundColor, document.querySelector('[data-layer]').getAttribute('fill')]")

        self.page(RULES, "--theme", "dark")
        dark = colours()
        self.page(RULES)
        self.assertEqual(colours(), ["rgb(255, 255, 255)", "#c8443c"])
        self.prefer("dark")
        self.wait(lambda: colours() == dark)
        self.page(RULES, "--theme", "light")
        self.assertEqual(colours()[0], "rgb(255, 255, 255)")

    def test_the_view_is_saved(self):
        self.ask("Browser.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        self.page(self.write("run.hp", (ODD / "label-markup.hp").read_bytes()), address="view=share&from=1.5")
        for form in ("svg", "png"):
            self.find(f"#save-{form}").click()
            self.wait((self.folder / f"run.hp-share.{form}").exists)
        words = "".join(ElementTree.fromstring(self.read("run.hp-share.svg")).itertext())
        for expected in (self.headline(), MARKUP, "100%"):
            self.assertIn(expected, words)
        self.assertEqual(self.read("run.hp-share.png")[:20], b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + (2200).to_bytes(4, "big"))
        self.assertGreater(len(self.read("run.hp-share.png")), 20_000)

    def test_a_corrupt_profile_gives_the_cause_and_the_remedy(self):
        self.page(CORRUPT, status=1)
        self.assertIn("Profile again without -c.", self.texts(".alarm")[0])
        self.assertEqual(self.legend()[0], ["LAG + VOID"])
        self.point(self.place("#charts svg", 0.3))
        self.assertEqual(self.readout()[1][0], "LAG + VOID (the split is lost)")

    def test_every_view_and_grouping_that_the_input_supports(self):
        heap = ["stack", "share", "lines", "stream"]
        for arguments, views in [
            ([PIPELINE], [*heap, "flame", "memory"]),
            ([SAMPLES / "sparks.eventlog.zst"], ["memory", "sparks"]),
            ([SAMPLES / "rules.ldv", "--view", "waste"], [*heap, "drag and void", "flame"]),
            ([SHOP, "--theme", "print"], [*heap, "waste", "flame"]),
            ([CORRUPT, "--lenient"], [*heap, "drag and void"]),
            ([ODD / "one-census.hp"], [*heap, "flame"]),
            (["diff", PIPELINE, SAMPLES / "pipeline-hc.hp"], [*heap, "flame"]),
        ]:
            with self.subTest(arguments=arguments):
                self.page(*arguments)
                self.assertEqual(self.texts("#tabs button"), views)
                self.assertEqual(self.driver.execute_script(EXERCISE), [])

    def test_markup_stays_text(self):
        self.page(ODD / "label-markup.hp", "--title", MARKUP, address="open=" + quote(MARKUP))
        self.point(self.place("#charts svg"))
        for selector in (".band .name", "#legend .name", "#readout span", "title", "h1"):
            self.assertIn(MARKUP, self.texts(selector))
        self.go("view=flame&from=" + quote(MARKUP))
        self.assertEqual(self.texts("b"), [])
        self.assertIn(MARKUP, self.texts("#remarks")[0])

    def test_a_watched_page_reloads_and_keeps_its_view(self):
        censuses = [{"a": n, "b": 1} for n in range(1, 10)]
        self.write("run.hp", hp(*censuses[:5]))
        watcher = subprocess.Popen([LDVPLOT, "-q", "--watch", "-o", "page.html", "run.hp"], cwd=self.folder)
        self.addCleanup(watcher.wait)
        self.addCleanup(watcher.terminate)
        self.wait((self.folder / "page.html").exists)
        self.open("page.html", "from=-2&hide=b")
        self.value("document.querySelector('#legend button').focus()")
        self.write("run.hp", hp(*censuses))
        self.wait(lambda: self.texts("#subtitle") == ["Heap by cost-centre stack · 3 of 9 censuses, from 7 s to 9 s"])
        self.wait(lambda: (self.address(), self.focused()[0]) == ("from=-2&hide=b", "button"))

    def test_the_first_visit_is_laid_out_as_later_ones_are(self):
        self.ask("Network.clearBrowserCache")
        self.page(SHOP)
        self.driver.execute_async_script("document.fonts.ready.then(() => arguments[0]())")
        first = self.find("#charts").get_attribute("innerHTML")
        self.go("q=a")
        self.assertEqual(self.find("#charts").get_attribute("innerHTML"), first)

    def test_many_names_are_compressed_and_are_back_when_the_page_has_loaded(self):
        names = {f"({n})größe{n}/a_long_chain/of_callers/that_they_share/main": n for n in range(1, 4000)}
        noting = self.ask("Page.addScriptToEvaluateOnNewDocument", source="onload = () => (window.drawn = !!document.querySelector('.chart'))")
        self.addCleanup(self.ask, "Page.removeScriptToEvaluateOnNewDocument", **noting)
        self.page(hp({**names, MARKUP: 9000}, names))
        self.assertTrue(self.value("window.drawn"))
        self.assertLess(len(self.read("page.html")), 400_000)
        self.assertEqual([row[0] for row in self.legend()[:2]], [MARKUP, "größe3999/a_long_chain/of_callers/that_they_share/main"])
        self.value("scrollTo(0, 600)")
        self.driver.refresh()
        self.wait(lambda: self.value("scrollY") == 600)

    def test_a_biography_is_small(self):
        for path in (SAMPLES / "rules-hb.eventlog.zst", SHOP):
            self.assertLess(len(self.svg(path, "--format", "html")), 500_000)


# Opens a row and reads a chart out in each view and grouping, whole and zoomed. Gives those that
# show a broken number.
EXERCISE = """
history.pushState = () => {}; // a browser refuses so many steps at once
const faults = [];
const set = (id, value) => Object.assign(document.getElementById(id), {value}).onchange();
const values = (selector, key) => [...document.querySelectorAll(selector)].map(node => node[key]);
for (const tab of values("#tabs button", "id")) {
  document.getElementById(tab).click();
  for (const by of values("#by option", "value").filter((_, i) => i < 2 || /stack|flame/.test(tab)))
    for (const from of ["", "-0", "1e9"]) {
      set("by", by);
      set("from", from);
      document.querySelector(".band [aria-expanded=false]")?.click();
      document.querySelector(".chart").dispatchEvent(new KeyboardEvent("keydown", {key: "End"}));
      if (/NaN|undefined|Infinity/.test(document.querySelector("main").innerHTML)) faults.push([tab, by, from]);
      document.getElementById("reset").click();
    }
}
return faults;
"""


if __name__ == "__main__":
    main()
