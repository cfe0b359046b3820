"""The docs say what the product does."""

from harness import *

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text(), re.S)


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
            for name in ("README.md", "docs/commands.md", "docs/ci.md")
            for block in blocks(ROOT / name, "sh")
            for line in block.splitlines()
            if line.startswith("ldvplot")
        ]
        self.assertGreater(len(lines), 20)
        self.run_script("\n".join(lines))

    @unittest.skipUnless(shutil.which("ghc"), "needs GHC")
    def test_the_tutorial(self):
        self.require_profiling()
        self.run_script("".join(blocks(ROOT / "docs/tutorial.md", "sh")))
        self.assertRegex(self.read("leak/fix.svg").decode(), r"Peak \d\d+× smaller")

    @unittest.skipUnless(shutil.which("ghc"), "needs GHC")
    def test_the_ci_jobs(self):
        self.require_profiling()
        self.write("Main.hs", b"main = print (length (show (product [1 .. 9000])))")
        self.ldvplot("summary", "-o", "heap-baseline.json", RULES)
        jobs = "".join(blocks(ROOT / "docs/ci.md", "yaml"))
        self.run_script("\n".join(re.findall(r"^[ -]+((?:ldvplot|\./Main) .*)", jobs, re.M)))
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

    def test_the_pictures_are_current(self):
        def words(folder):
            return {
                path.name: re.findall("<text.*", path.read_text()) for path in folder.glob("*.svg")
            }

        self.tool(ROOT / "scripts/make-pictures", self.folder)
        self.assertTrue(
            words(self.folder) == words(ROOT / "docs/images"), "run scripts/make-pictures"
        )

    def test_links_lead_somewhere(self):
        for page in PAGES:
            prose = re.sub("```.*?```", "", page.read_text(), flags=re.S)
            for target in re.findall(r"\]\(([^)#]+)", prose):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")


if __name__ == "__main__":
    main("bash")
