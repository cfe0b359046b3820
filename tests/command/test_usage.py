"""Arguments, file names, exit statuses, and what a failure leaves behind."""

import os
import resource
import signal
import time

from harness import *


class Naming(Case):
    def test_the_chart_goes_beside_its_input(self):
        for name in ("a.hp", "b.hp.gz", "c.eventlog", "d.ldv.zst", "e"):
            self.ldvplot(self.write("in/" + name, RULES.read_bytes()))
        self.ldvplot("--format", "png", "in/a.hp")
        made = [name for name in self.files("in") if name.endswith(("svg", "png"))]
        self.assertEqual(made, ["a.png", "a.svg", "b.svg", "c.eventlog.svg", "d.ldv.svg", "e.svg"])

    def test_standard_input_goes_to_standard_output(self):
        self.assertEqual(self.text(RULES.read_bytes()), self.svg(RULES))
        self.assertEqual(self.files(), [])

    def test_options_may_stand_anywhere(self):
        self.assertEqual(
            self.text("--bands=2", "table", RULES, "-q"),
            self.text("table", "--bands", "2", "--", RULES),
        )

    def test_a_reports_extension_picks_its_format(self):
        self.ldvplot("summary", "-o", "s.JSON", RULES)
        self.assertEqual(json.loads(self.read("s.JSON"))["schema"], 1)


class WrongUsage(Case):
    def test_each_mistake_gets_one_message(self):
        for arguments, saying in [
            (["--them", "drak"], "Did you mean dark"),
            (["--veiw", "stack"], "Did you mean --view"),
            (["--by", "cost-center"], "Did you mean cost-centre"),
            (["-x"], "unknown option -x"),
            (["-o", "out.svgg"], "Did you mean svg"),
            (["-o", "out"], "no extension"),
            (["-o", "out.csv"], "not csv"),
            (["-o", "o.svg", "--format", "png"], "contradicts"),
            (["--size", "800"], "1200x800"),
            (["--scale", "0"], "over 0"),
            (["--bands", "-1"], "whole number"),
            (["--include", "("], "not valid"),
            (["--from", "2", "--to", "1"], "is after"),
            (["--max-peak", "1M"], "check"),
            (["--format", "svg,png"], "--out-dir"),
            ([RULES], "--out-dir"),
            (["--title"], "needs a value"),
            (["--reverse=1"], "takes no value"),
        ]:
            with self.subTest(arguments):
                self.refuses("run.hp", *arguments, saying=saying, status=2)
        self.assertEqual(self.files(), [])

    def test_commands(self):
        self.refuses("sumary", RULES, saying="Did you mean summary", status=2)
        self.refuses("diff", RULES, saying="two profiles", status=2)
        self.refuses("table", "--theme", "dark", RULES, saying="does not apply", status=2)
        self.refuses("check", "--max-growth", "5%", RULES, saying="--baseline", status=2)
        self.refuses("check", "--max-peak", "5%", RULES, saying="64MiB", status=2)
        self.assertIn("ldvplot -o out.svg", self.ldvplot(status=2).errors)


class Failures(Case):
    def setUp(self):
        super().setUp()
        self.write("out.svg", b"earlier")

    def tearDown(self):
        self.assertEqual(
            (self.read("out.svg"), [f for f in self.files() if "tmp" in f]), (b"earlier", [])
        )

    def test_unusable_inputs(self):
        for path, saying in [
            ("nowhere.hp", "No such file"),
            (ODD / "empty.hp", "empty"),
            (ODD / "value-overflow.hp", ":13:"),
            (RUNS / "killed-hb.hp", "killed"),
            (ODD, "folder"),
        ]:
            self.refuses("-o", "out.svg", path, saying=saying)

    def test_the_advice_for_a_folder_fits_the_command(self):
        self.refuses("-o", "out.svg", ODD, saying="give --out-dir")
        self.refuses("table", ODD, saying="Name one of the profiles")
        self.refuses("diff", RULES, ODD, saying="Name one of the profiles")

    def interrupt(self, *signals, under=(), **options):
        """Signals a command that is writing a table of 400 million cells."""
        path = self.write("wide.hp", hp(*({f"band{i}": 1} for i in range(20000))))
        self.write("out.csv", b"earlier")
        command = [*under, LDVPLOT, "table", "--bands", "0", "-o", "out.csv", path]
        with subprocess.Popen(
            command, cwd=self.folder, start_new_session=True, **options
        ) as process:
            while process.poll() is None and not any("tmp" in name for name in self.files()):
                time.sleep(0.001)
            for number in signals:
                os.killpg(process.pid, number)
        self.assertEqual(self.files(), ["out.csv", "out.svg", "wide.hp"])
        self.assertEqual(self.read("out.csv"), b"earlier")
        return -process.returncode

    def test_an_interrupt(self):
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            ended_by = self.interrupt(
                number, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)
            )
            self.assertEqual(ended_by, number)

    def test_an_interrupt_as_the_first_process_of_a_container(self):
        container = ["unshare", "--map-root-user", "--pid", "--fork"]
        if not shutil.which("unshare") or subprocess.run([*container, "true"]).returncode != 0:
            self.skipTest("needs process namespaces")
        ended_by = self.interrupt(signal.SIGTERM, under=container)
        self.assertEqual(-ended_by, 128 + signal.SIGTERM)

    def test_a_hangup_under_nohup_is_ignored(self):
        ended_by = self.interrupt(
            signal.SIGHUP,
            signal.SIGTERM,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN),
        )
        self.assertEqual(ended_by, signal.SIGTERM)

    def test_a_full_disk(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

        self.refuses(
            "-o", "out.svg", RULES, saying="out.svg: error: cannot write", preexec_fn=limit
        )
        for command in (
            ["--format", "png"],
            ["--format", "pdf"],
            ["--format", "html"],
            ["summary"],
            ["table"],
        ):
            self.refuses(*command, "-o", "/dev/full", RULES, saying="No space left")

    def test_a_missing_folder(self):
        self.refuses("-o", "no/out.svg", RULES, saying="no/out.svg: error: cannot write")

    def test_the_pixel_limit(self):
        self.refuses("-o", "out.svg", "--size", "16385x100", RULES, saying="16,384")
        self.refuses("-o", "out.svg", "--scale", "17", RULES, saying="16,384")

    def test_an_input_is_never_overwritten(self):
        os.symlink("out.svg", self.folder / "link.hp")
        self.refuses("-o", "out.svg", "link.hp", saying="is an input", status=2)
        self.refuses("link.hp", "-o", "./out.svg", saying="is an input", status=2)
        self.refuses(
            "check",
            "--baseline",
            "out.svg",
            "--format",
            "json",
            "-o",
            "link.hp",
            RULES,
            saying="is an input",
            status=2,
        )


class Writing(Case):
    def test_a_link_and_permissions_are_kept(self):
        self.write("real.svg", b"earlier").chmod(0o600)
        os.symlink("real.svg", self.folder / "link.svg")
        self.ldvplot("-o", "link.svg", RULES)
        self.assertTrue((self.folder / "link.svg").is_symlink())
        self.assertEqual((self.folder / "real.svg").stat().st_mode & 0o777, 0o600)
        self.assertEqual(self.read("real.svg").decode(), self.svg(RULES))

    def test_a_log_behind_dev_stdout_is_appended_to(self):
        with open(self.write("log", b"earlier\n"), "ab") as log:
            subprocess.run([LDVPLOT, "summary", "-o", "/dev/stdout", RULES], stdout=log, check=True)
        self.assertEqual(self.read("log").decode(), "earlier\n" + self.text("summary", RULES))

    def test_a_corrupt_profile_is_drawn_and_explained(self):
        done = self.ldvplot("-o", "out.svg", CORRUPT, status=1)
        self.assertRegex(
            done.errors, r"19 of 21 eras, first in era 1.*1272520 > 188224(.|\n)*compacting"
        )
        self.assertIn(b"LAG + VOID", self.read("out.svg"))
        self.assertIn(
            "nursery",
            self.ldvplot("table", RUNS / "corrupt-pipeline-A64m-ghc822.hp", status=1).errors,
        )
        self.assertIn("warning", self.ldvplot("-o", "out.svg", "--lenient", CORRUPT).errors)
        self.assertEqual(self.ldvplot("-o", "out.svg", "--lenient", "-q", CORRUPT).errors, "")


if __name__ == "__main__":
    main()
