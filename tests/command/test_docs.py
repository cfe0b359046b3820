"""The docs say what the product does."""

from harness import *

PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    SAMPLES / "README.md",
    *sorted(ROOT.glob("docs/*.md")),
]
NEED_GHC = ("ci.md", "holders.md", "probe.md", "tutorial.md")  # their examples profile a program
TINT = 12  # of 255
STRAY_VALUES = 60  # twenty pixels


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


def words_in(svg):
    return re.findall(b"<text.*", svg)


def prose(page):
    return re.sub("```.*?```", "", page.read_text(), flags=re.S)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def sections(page):
    """Each heading, with what follows it up to the next one that is not below it."""
    text = page.read_text()
    for heading in re.finditer(r"^(#+) (.*)", text, re.M):
        yield heading[2], re.split(rf"\n#{{1,{len(heading[1])}}} ", text[heading.end() :])[0]


class Commands(Case):
    def test_each_has_a_section_with_an_example(self):
        commands = re.findall(r"^  ldvplot (\w+)", self.text("--help"), re.M)
        self.assertIn("summary", commands)
        for command in commands:
            examples = [
                block
                for page in PAGES
                for heading, text in sections(page)
                if re.search(rf"\b{command}\b", heading, re.I)
                for block in re.findall(r"```sh\n(.*?)```", text, re.S)
            ]
            self.assertIn(f"ldvplot {command} ", "".join(examples))


class Examples(Case):
    def run_script(self, script):
        os.symlink(SAMPLES, self.folder / "samples")
        path = f"{LDVPLOT.parent}:{os.environ['PATH']}"
        self.tool(
            "bash",
            "-euo",
            "pipefail",
            "-c",
            script,
            env={**os.environ, "PATH": path, "GITHUB_STEP_SUMMARY": "job.md"},
        )

    def test_commands_run(self):
        lines = [
            line
            for page in PAGES
            if page.name not in NEED_GHC
            for block in blocks(page, "sh")
            for line in block.splitlines()
            if line.startswith("ldvplot")
        ]
        self.assertGreater(len(lines), 20)
        self.run_script("\n".join(lines))

    @unittest.skipUnless(shutil.which("ghc"), "needs GHC")
    def test_the_tutorial(self):
        self.require_profiling()
        self.run_script("".join(blocks(ROOT / "docs/tutorial.md", "sh")))
        self.assertRegex(self.read("leak/fix.svg").decode(), r"Peak [34]\.\d× smaller")
        self.assertRegex(self.read("leak/holders.svg").decode(), "growth from “login”.*held by the IORef made in newSessions")
        self.assertIn("held by an IORef", self.text("check", "--fail-on", "grows", "leak/shop.ldv", status=1).replace("\n", " "))

    @unittest.skipUnless(shutil.which("ghc"), "needs GHC")
    def test_the_ci_jobs(self):
        self.write("Main.hs", b"main = print (length (concatMap show [1 .. 2000000 :: Int]))")
        baseline = blocks(ROOT / "docs/ci.md", "sh")
        jobs = "".join(blocks(ROOT / "docs/ci.md", "yaml"))
        steps = re.findall(r"^[ -]+((?:ldvplot|\./Main) .*)", jobs, re.M)
        self.run_script("\n".join(baseline + steps))
        self.assertIn(b"| growth |", self.read("job.md"))
        self.assertEqual(self.files("heap"), ["Main.ldv.html", "Main.ldv.svg", "index.html"])

    def require_profiling(self):
        if not any(
            Path(self.tool("ghc", "--print-libdir").stdout.decode().strip()).rglob(
                "libHSbase-*_p.a"
            )
        ):
            self.skipTest("needs GHC's profiling libraries")

    def test_the_example_program(self):
        self.assertRegex(
            self.tool(os.environ["LDVPLOT_EXAMPLE"]).stdout,
            rb"^12000 byte-seconds wasted; \d+ bytes of <svg>",
        )

    @unittest.skipUnless(shutil.which("cc") and shutil.which("pkg-config"), "needs a C compiler")
    def test_the_librarys_first_program_compiles(self):
        self.write("heap.c", blocks(ROOT / "docs/library.md", "c")[0].encode())
        cairo = self.tool("pkg-config", "--cflags", "cairo").stdout.decode().split()
        self.tool("cc", "-fsyntax-only", "-Wall", "-Werror", f"-I{ROOT}/include", *cairo, "heap.c")

    def test_the_calls_that_are_named_exist(self):
        headers = "".join(header.read_text() for header in ROOT.glob("include/ldvplot/*.h"))
        for page in (ROOT / "docs/library.md", ROOT / "CHANGELOG.md"):
            named = set(re.findall(r"`(ldv_\w+)", prose(page)))
            self.assertEqual(named - set(re.findall(r"\w+", headers)), set(), page.name)

    def pixels(self, svg):
        """Red, green and blue bytes, as another program draws the picture."""
        pdf = self.tool("rsvg-convert", "-f", "pdf", stdin=svg).stdout
        return self.tool("pdftoppm", "-r", "96", stdin=pdf).stdout.split(b"\n", 3)[3]

    def look_alike(self, one, other):
        """Cairo's versions round coordinates differently, which only tints the edges of shapes."""
        one, other = self.pixels(one), self.pixels(other)
        return len(one) == len(other) and (
            one == other or sum(abs(a - b) > TINT for a, b in zip(one, other)) <= STRAY_VALUES
        )

    def test_the_pictures_are_current(self):
        self.tool(ROOT / "scripts/make-pictures", self.folder)
        self.assertEqual(self.files(), sorted(os.listdir(ROOT / "docs/images")))
        for name in self.files():
            made, kept = self.read(name), (ROOT / "docs/images" / name).read_bytes()
            with self.subTest(name, advice="run scripts/make-pictures"):
                self.assertEqual(words_in(made), words_in(kept))
                self.assertTrue(self.look_alike(made, kept))

    def test_a_picture_with_the_same_words_can_be_out_of_date(self):
        def chart(*values):
            return self.svg(hp(*({"a": value} for value in values))).encode()

        plain = chart(1000, 500, 520, 500, 900)
        for changed in (chart(1000, 520, 500, 500, 900), chart(1000, 500, 500, 520, 900)):
            self.assertEqual(words_in(plain), words_in(changed))
            self.assertFalse(self.look_alike(plain, changed))

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", prose(page)):
                target = page.parent / path if path else page
                with self.subTest(f"{page.name}: {path}#{anchor}"):
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    main("bash", "rsvg-convert", "pdftoppm")
