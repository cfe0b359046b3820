"""An option either changes what a command writes, or is refused."""

from harness import *

TRACE = SAMPLES / "rules.ldv"
EVENTLOG = SAMPLES / "pipeline-hc.eventlog.zst"
BIOGRAPHY = SAMPLES / "rules-hb.eventlog.zst"
SPARKS = SAMPLES / "sparks.eventlog.zst"
FIXED = {TRACE: SAMPLES / "rules-fixed.ldv", EVENTLOG: SAMPLES / "pipeline-hc.hp"}

VIEWS = [f"--view={view}" for view in ("share", "lines", "stream", "waste", "memory", "sparks")]
BANDS = ["--bands=1", "--sort=name", "--reverse", "--include=a", "--exclude=[aAe]"]
OTHERS = ["--by=type", "--only=drag", "--from=0.1", "--to=0.05"]
LOOKS = ["--size=800x500", "--scale=2", "--theme=dark", "--title=t", "--y-max=1M", "--no-markers"]
OUTPUTS = {
    "chart": ["svg", "html"],
    "summary": ["text", "md", "json"],
    "table": ["text", "json"],
    "diff": ["html", "svg", "text", "json"],
}


class Effects(Case):
    def outcome(self, command, form, path, *options):
        inputs = [path, FIXED.get(path, path)] if command == "diff" else [path]
        done = subprocess.run(
            [LDVPLOT, command, "--format", form, "-o", "-", *options, *inputs], capture_output=True
        )
        self.assertIn(done.returncode, range(4), done.stderr)
        return done.returncode, done.stdout

    def check_each(self, options, inputs, *besides):
        for command, forms in OUTPUTS.items():
            for form in forms:
                plain = {path: self.outcome(command, form, path, *besides) for path in inputs}
                for option in options:
                    # It has all the figures, and these views only decide which must be there.
                    if (command, form) == ("summary", "json") and option in VIEWS[-2:]:
                        continue
                    results = (
                        (self.outcome(command, form, path, *besides, option), plain[path])
                        for path in inputs
                    )
                    with self.subTest(command=command, form=form, option=option, besides=besides):
                        self.assertTrue(
                            any(
                                given[0] == 2 or (given[0] == 0 and given != without)
                                for given, without in results
                            )
                        )

    def test_each_option_alone(self):
        self.check_each(VIEWS + BANDS + OTHERS + LOOKS, [TRACE, EVENTLOG, BIOGRAPHY, SPARKS])

    def test_the_choice_of_bands_in_each_view(self):
        self.check_each(BANDS, [EVENTLOG, BIOGRAPHY], "--view=memory")
        self.check_each(BANDS, [TRACE], "--view=waste", "--by=type")
        self.check_each(BANDS, [TRACE], "--view=waste")


class Refusals(Case):
    def test_each_says_why(self):
        for arguments, saying in [
            ("-j 2", "--jobs needs --out-dir"),
            ("summary -j 2", "--jobs does not apply to summary\n.*for: chart"),
            ("table --view lines", "--view lines does not apply to table\n.*for: chart, diff"),
            ("--view lines table", "--view lines does not apply to table"),
            ("summary --bands 3 -o s.json", "lists every band"),
            ("--view memory --sort name", "bands are fixed"),
            ("--scale 2 -o run.html", "does not apply to a page"),
            ("diff old.hp --theme dark", "ask for a chart"),
            ("diff old.hp --view share", "ask for a chart"),
            ("diff old.hp --sort name", "in order of change"),
            ("check --baseline a.hp --baseline b.hp", '--baseline is given twice, as "a.hp" and'),
            ("--include a --include b", "given twice"),
            ("-o a.svg --output b.svg", "given twice"),
            ("check --from 1", "needs a budget"),
            ("check --view memory --max-waste 5%", "needs --max-peak"),
            ("check --only void --max-waste 5%", "needs --max-peak"),
            *(
                (f"check --max-peak 1G {option}", "does not apply to check")
                for option in [*BANDS, *VIEWS, *LOOKS, "--view=lines", "--jobs=2"]
                if option != "--view=memory"
            ),
        ]:
            with self.subTest(arguments):
                self.refuses(*arguments.split(), "run.hp", saying=saying, status=2)
        self.assertEqual(self.files(), [])

    def test_what_has_an_effect_is_taken(self):
        for option, path in [("--by=type", TRACE), ("--only=drag", TRACE), ("--to=0.1", BIOGRAPHY)]:
            self.assertNotEqual(
                self.text("check", "--max-peak=1G", option, path),
                self.text("check", "--max-peak=1G", path),
            )
        self.ldvplot("check", "--view=memory", "--max-peak=1G", EVENTLOG)
        self.ldvplot("check", "--max-peak=1", "--max-peak=1G", TRACE, status=1)
        self.ldvplot("-o", "page.html", "--view=memory", "--bands=2", EVENTLOG)
        self.ldvplot("--out-dir=out", "--format=html,png", "--scale=2", "-j2", RULES)
        self.ldvplot("diff", "-o", "fix.svg", "--sort=name", *LOOKS, TRACE, FIXED[TRACE])
        dark = "--theme=dark"
        self.assertEqual(self.svg(dark, dark, RULES), self.svg(dark, RULES))

    def test_chart_is_a_command_only_as_the_first_word(self):
        self.assertEqual(self.svg("chart", RULES), self.svg(RULES))
        self.write("chart/run.hp", RULES.read_bytes())
        self.ldvplot("--out-dir", "out", "chart")
        self.assertEqual(self.files("out"), ["index.html", "run.svg"])


if __name__ == "__main__":
    main()
