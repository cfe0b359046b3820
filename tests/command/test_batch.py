"""--out-dir."""

import pty

from harness import *

CLEAN = (ODD / "clean.hp").read_bytes()


class Batch(Case):
    def test_charts_equal_those_of_single_runs(self):
        self.ldvplot(
            "--out-dir", "out", "--format", "svg,png,pdf,ps,html", "-j", "4", SAMPLES, status=1
        )
        for path in SAMPLES.glob("*.*[pvt]"):
            stem = path.name.removesuffix(".zst").removesuffix(".hp")
            for form in ("svg", "png", "pdf", "ps", "html"):
                single = self.ldvplot("--lenient", "--format", form, "-o", "-", path).stdout
                batch = re.sub(rb'<a id="gallery".*\n', b"", self.read(f"out/{stem}.{form}"))
                self.assertTrue(batch == single, f"{stem}.{form}")

    def test_no_output_replaces_another(self):
        for size, name in enumerate(
            [
                "a/run.hp",
                "b/run.hp",
                "b/Run.hp.gz",
                "b/run.eventlog",
                "b/deep/run.hp",
                "b/index.hp",
            ],
            1,
        ):
            self.write(name, hp({"x": size}))
        self.write("b/notes.txt", b"")
        self.ldvplot("--out-dir", "out", "--format", "html", "a/run.hp", "b")
        self.assertEqual(
            self.files("out"),
            [
                "Run-2.html",
                "deep/run.html",
                "index-2.html",
                "index.html",
                "run-3.html",
                "run.eventlog.html",
                "run.html",
            ],
        )

    def test_no_output_replaces_an_input(self):
        self.ldvplot("--out-dir", ".", self.write("run.hp", CLEAN), self.write("run.svg", CLEAN))
        self.assertEqual(self.read("run.svg"), CLEAN)

    def test_a_bad_file_is_listed_and_stops_nothing(self):
        self.write("in/<bad>.hp", b"")
        self.write("in/good #1.hp", CLEAN)
        done = self.ldvplot("--out-dir", "deep/out", "in", CORRUPT, status=3)
        self.assertEqual(self.files("deep/out"), ["corrupt-tally.svg", "good #1.svg", "index.html"])
        self.assertRegex(
            done.errors, r"^ldvplot: in/<bad>.hp: error: the file is empty(.|\n)*corrupt-tally"
        )
        index = self.read("deep/out/index.html").decode()
        for words in (
            "&lt;bad&gt;.hp",
            "the file is empty",
            'src="good%20%231.svg"',
            "Peak 1.86 KiB",
            "compacting",
        ):
            self.assertIn(words, index)

    def test_the_gallery_replaces_only_its_own_page(self):
        for _ in range(2):
            self.ldvplot("--out-dir", "out", RULES)
        self.write("site/index.html", b"<h1>mine</h1>")
        self.refuses("--out-dir", "site", RULES, saying="did not write this page")
        self.assertEqual(
            (self.read("site/index.html"), self.files("site")),
            (b"<h1>mine</h1>", ["index.html", "rules-hb.svg"]),
        )

    def test_a_page_replaces_only_its_own(self):
        command = ["--out-dir", "site", "--format", "html", self.write("old.hp", CLEAN), RULES]
        for _ in range(2):
            self.ldvplot(*command)
        self.write("site/old.html", b"<h1>mine</h1>")
        self.refuses(*command, saying="site/old.html: error: ldvplot did not write this page")
        self.assertEqual(self.read("site/old.html"), b"<h1>mine</h1>")

    def test_a_shared_scale(self):
        self.ldvplot(
            "--out-dir",
            ".",
            "--shared-scale",
            SAMPLES / "tally-hb.hp",
            SAMPLES / "tally-fixed-hb.hp",
        )
        ticks = [
            re.findall(r"<text ([^>]*)>(2 MiB|400 ms)<", self.read(name).decode())
            for name in ("tally-hb.svg", "tally-fixed-hb.svg")
        ]
        self.assertEqual(len(ticks[0]), 2)
        self.assertEqual(ticks[0], ticks[1])

    def test_progress_shows_on_a_terminal_and_not_in_a_log(self):
        command = ["--out-dir", "out", RULES, SAMPLES / "tally-hb.hp"]
        environment = {name: value for name, value in os.environ.items() if name != "CI"} | {
            "TERM": "xterm"
        }
        self.assertEqual(self.ldvplot(*command, env=environment).errors, "")
        screen, terminal = pty.openpty()
        subprocess.run(
            [LDVPLOT, *command], cwd=self.folder, stderr=terminal, env=environment, check=True
        )
        self.assertIn(b"drawing: 1 of 2", os.read(screen, 4096))
        os.close(screen)
        os.close(terminal)


if __name__ == "__main__":
    main()
