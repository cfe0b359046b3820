"""Every format opens in another program, keeps its text, and is the same on every run."""

import random
import struct
import time
import xml.etree.ElementTree as xml

from eventlogs import log, marker, sample
from harness import *

FORMATS = ("svg", "pdf", "png", "ps", "eps")
SVG = "{http://www.w3.org/2000/svg}"
GHOSTSCRIPT = ("gs", "-q", "-dSAFER", "-dBATCH", "-dNOPAUSE")


class Pictures(Case):
    def pixels(self, png):
        """A thumbnail of a PNG, made with the programs that the other tests need anyway."""
        self.write(
            "wrap.svg",
            b'<svg xmlns="http://www.w3.org/2000/svg" width="1000" height="560"><image href="%s" width="1000" height="560"/></svg>'
            % png.encode(),
        )
        self.tool("rsvg-convert", "-f", "pdf", "-o", "wrap.pdf", "wrap.svg")
        return self.thumbnail("wrap.pdf")

    def thumbnail(self, pdf):
        return self.tool("pdftoppm", "-scale-to-x", "100", "-scale-to-y", "56", pdf).stdout[
            -100 * 56 * 3 :
        ]

    def test_every_format_shows_the_same_picture(self):
        for path, status in ((SAMPLES / "rules-hb.eventlog.zst", 0), (CORRUPT, 1)):
            for form in FORMATS:
                self.ldvplot("-o", f"c.{form}", path, status=status)
            self.tool("rsvg-convert", "-o", "from-svg.png", "c.svg")
            for form in ("ps", "eps"):
                self.tool(
                    *GHOSTSCRIPT,
                    "-sDEVICE=png16m",
                    "-dEPSCrop",
                    "-dGraphicsAlphaBits=4",
                    "-dTextAlphaBits=4",
                    "-o",
                    f"from-{form}.png",
                    f"c.{form}",
                )
            self.tool("pdftoppm", "-png", "-r", "72", "-singlefile", "c.pdf", "from-pdf")
            expected = self.pixels("c.png")
            self.assertLess(sum(expected) / len(expected), 245)
            for form in ("svg", "pdf", "ps", "eps"):
                with self.subTest(form):
                    self.assertEqual(
                        struct.unpack(">II", self.read(f"from-{form}.png")[16:24]), (1000, 560)
                    )
                    got = self.pixels(f"from-{form}.png")
                    self.assertLess(sum(abs(a - b) for a, b in zip(got, expected)) / len(got), 3)

    def test_awkward_inputs_give_well_formed_files(self):
        self.ldvplot("--out-dir", "out", "--format", ",".join(FORMATS), ODD, status=3)
        out = self.folder / "out"
        self.assertEqual(len(list(out.glob("*.svg"))), 29)
        for path in out.glob("*.svg"):
            self.assertEqual(xml.parse(path).getroot().tag, SVG + "svg")
            self.assertEqual(self.tool("pdftotext", path.with_suffix(".pdf"), "-").errors, "")
        self.assertEqual(self.tool(*GHOSTSCRIPT, "-sDEVICE=nullpage", *out.glob("*ps")).stdout, b"")

    def test_text_stays_text(self):
        for label in (MARKUP, "a\\) show (b", "λόγος∘данные"):
            for form in ("svg", "pdf", "ps"):
                self.ldvplot("-o", f"c.{form}", hp({label: 5}))
            self.assertIn(
                label, [text.text for text in xml.parse(self.folder / "c.svg").iter(SVG + "text")]
            )
            self.assertIn(label, self.tool("pdftotext", "c.pdf", "-").stdout.decode())
            self.assertEqual(self.tool(*GHOSTSCRIPT, "-sDEVICE=nullpage", "c.ps").stdout, b"")

    def test_postscript_and_pdf_are_vectors_with_real_text(self):
        self.ldvplot("--out-dir", ".", "--format", "pdf,ps", "--theme", "print", RULES)
        self.tool(*GHOSTSCRIPT, "-sDEVICE=pdfwrite", "-o", "from-ps.pdf", "rules-hb.ps")
        for pdf in ("rules-hb.pdf", "from-ps.pdf"):
            self.assertIn(b"INHERENT_USE", self.tool("pdftotext", pdf, "-").stdout)
            self.assertEqual(len(self.tool("pdfimages", "-list", pdf).stdout.splitlines()), 2)

    def test_the_same_bytes_at_another_time_and_place(self):
        def draw(folder, **environment):
            self.ldvplot(
                "--out-dir",
                folder,
                "--format",
                ",".join(FORMATS) + ",html",
                SAMPLES / "pipeline-hc.eventlog.zst",
                env={**os.environ, **environment},
            )
            return [self.read(f"{folder}/{name}") for name in self.files(folder)]

        first = draw("a")
        time.sleep(1.1)  # so that a stamp would differ
        self.assertTrue(
            first == draw("b", TZ="Asia/Tokyo", LC_ALL="de_DE.UTF-8", LANG="ja_JP.UTF-8")
        )

    def test_svg_is_made_for_embedding(self):
        documents = [
            self.svg(path, "--theme", "print", "--title", "A & B")
            for path in (RULES, SAMPLES / "tally-hb.hp")
        ]
        root = xml.fromstring(documents[0])
        self.assertEqual(
            (root.get("viewBox"), root.find(SVG + "title").text), ("0 0 1000 560", "A & B")
        )
        self.assertIn("Peak 18.5 MiB", root.find(SVG + "desc").text)
        self.assertNotIn("<script", documents[0])
        ids = [set(re.findall(r' id="([^"]+)"', text)) for text in documents]
        self.assertEqual(ids[0] & ids[1], set())
        self.assertLessEqual(set(re.findall(r'(?:url\(|href=")#([^")]+)', documents[0])), ids[0])

    def test_svg_needs_no_style_but_to_shrink_in_a_page(self):
        for theme in ("light", "print"):
            root = xml.fromstring(self.svg(RULES, "--theme", theme))
            self.assertEqual((root.get("width"), root.get("height")), ("1000", "560"))
            self.assertEqual([node.tag for node in root.iter() if "style" in node.attrib], [])
            self.assertEqual(
                [style.text for style in root.iter(SVG + "style")],
                [f":where(svg.{root.get('class')}:not(:root)){{max-width:100%;height:auto}}"],
            )
            shapes = root.find(f".//{SVG}rect/..")
            self.assertTrue(all(path.get("fill") for path in shapes.iterfind(SVG + "path")))

    def test_a_wrapped_label_is_one_text(self):
        names = ["Some.Long.Module.Name.withAFunction", "größe of two  blanks and several words"]
        root = xml.fromstring(self.svg(hp(dict.fromkeys(names, 5))))
        texts = {text.text: text for text in root.iter(SVG + "text")}
        for name in names:
            xs, ys = (list(map(int, texts[name].get(axis).split())) for axis in "xy")
            self.assertEqual((len(xs), len(ys), len(set(ys))), (len(name), len(name), 2))
            second = ys.index(ys[-1])
            self.assertEqual(xs[second], 0)
            self.assertIn(name[second - 1], ". ")

    def test_svg_is_small_even_for_noise(self):
        rng = random.Random(1)

        def noise(names):
            return [{name: rng.randrange(10**6) for name in names} for _ in range(3000)]

        states = noise(["VOID", "DRAG", "LAG", "USE", "INHERENT_USE"])
        self.assertLess(len(self.svg(hp(*states, job="p +RTS -hb"))), 100_000)
        self.assertLess(len(self.svg(SAMPLES / "rules.ldv")), 100_000)
        self.assertLess(
            len(
                self.svg(
                    hp(*noise([f"Some.Long.Module.Name.band{i}/caller/main" for i in range(30)]))
                )
            ),
            300_000,
        )
        markers = [marker(i / 1e4, f"request {i}") for i in range(20000)]
        self.assertLess(
            len(self.svg(log(sample(0, {"a": 1}), sample(2, {"a": 2}), *markers))), 100_000
        )

    def test_a_system_without_fonts(self):
        done = self.ldvplot(hp({"解析": 1}), env={**os.environ, "FONTCONFIG_FILE": "/absent"})
        self.assertIn(">解析<", done.stdout.decode())
        self.assertEqual(done.errors, "")

    def test_size_and_scale(self):
        png = self.ldvplot(
            "--format", "png", "--size", "601x400", "--scale", "2", RULES.read_bytes()
        ).stdout
        self.assertEqual(struct.unpack(">II", png[16:24]), (1202, 800))

    def test_a_flame_graph_is_as_tall_as_its_rows(self):
        roots = [xml.fromstring(self.svg("--view", "flame", hp({stack: 1}))) for stack in ("a", "a/b")]
        self.assertLess(*(int(root.get("height")) for root in roots))

    def test_views_say_what_they_show(self):
        for options, words in [
            (["--view", "waste"], "5.61 MiB·s of drag and void"),
            (["--view", "share"], ">100%<"),
            (["--view", "stream"], ">−5 MiB<"),
            (["--y-max", "4M"], "Cut off at 4.00 MiB"),
        ]:
            self.assertIn(words, self.svg(RULES, *options))
        self.refuses("--view", "waste", hp({"a": 1}), saying="-hb")


if __name__ == "__main__":
    main("rsvg-convert", "pdftotext", "gs")
