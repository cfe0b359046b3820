"""--watch follows a profile that is still being written."""

import pty
import select
import signal
import time

import eventlogs as ev
from harness import *

WHOLE = hp(*({"a": 1000 * size, "b": 500} for size in range(1, 7)))


def until(text):
    """The .hp file as it stands just before this text is written."""
    return WHOLE[: WHOLE.index(text)]


def censuses(count):
    return until(b"BEGIN_SAMPLE %d" % (count + 1))


class Watching(Case):
    def start(self, *options, path="run.hp", output="out.svg", **how):
        self.options, self.path, self.output = options, path, output
        with open(self.folder / "log", "wb") as log:
            self.process = subprocess.Popen(
                [LDVPLOT, "--watch", "-o", output, *options, path],
                cwd=self.folder,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
                **{"stderr": log, **how},
            )
        self.addCleanup(self.process.wait)
        self.addCleanup(self.process.kill)

    def said(self):
        return re.findall(r"^ldvplot: \S+ (.*)", self.read("log").decode(), re.M)

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertIsNone(self.process.poll(), self.said())
            self.assertLess(time.monotonic(), deadline, self.said())
            time.sleep(0.01)

    def wait_for_words(self, words):
        self.wait_until(lambda: any(words in line for line in self.said()))

    def wait_for_a_look(self):
        """Until the command has gone to sleep twice more, and so has seen what is there now."""

        def sleeps():
            status = Path(f"/proc/{self.process.pid}/status").read_text()
            return int(re.search(r"^voluntary_ctxt_switches:\s*(\d+)", status, re.M)[1])

        before = sleeps()
        self.wait_until(lambda: sleeps() >= before + 2)

    def grow(self, data):
        with open(self.folder / self.path, "ab") as file:
            file.write(data[file.tell() :])

    def wait_for_chart(self):
        """Until the output is what the command draws without --watch."""
        form = Path(self.output).suffix[1:]
        plain = self.ldvplot("-o-", "--lenient", "--format", form, *self.options, self.path).stdout
        output = self.folder / self.output
        self.wait_until(lambda: output.exists() and output.read_bytes() == plain)

    def test_it_waits_once_and_then_follows_the_run(self):
        self.start()
        self.wait_for_words("waiting")
        for start in (b"", until(b"END_SAMPLE 1")):
            self.grow(start)
            self.wait_for_a_look()
        self.assertNotIn("out.svg", self.files())
        for data in (censuses(1), until(b"END_SAMPLE 3"), WHOLE):
            self.grow(data)
            self.wait_for_chart()
        self.assertEqual(self.said(), ["waiting: there is nothing to draw yet"])

    def test_half_a_census_is_not_drawn(self):
        self.write("run.hp", until(b"000\nb\t500\nEND_SAMPLE 3"))
        self.start("--view=flame", "--at=end", output="out.folded")
        self.wait_for_chart()
        self.assertEqual(self.read("out.folded"), b"a 2000\nb 500\n")

    def test_the_window_moves_with_the_end(self):
        self.write("run.hp", censuses(3))
        self.start("--from", "-1s")
        self.wait_for_chart()
        self.grow(WHOLE)
        self.wait_for_chart()
        self.assertIn(b"from 5 s to 6 s", self.read("out.svg"))

    def test_a_page(self):
        self.write("run.hp", censuses(2))
        self.start(output="out.html")
        self.wait_until(lambda: "out.html" in self.files())
        self.grow(censuses(2) + b"BEGIN_SAMPLE 3\nlatecomer\t9\nEND_SAMPLE 3\n")
        self.wait_until(lambda: b"latecomer" in self.read("out.html"))

    def test_an_unchanged_input_is_not_drawn_again(self):
        self.write("run.hp", WHOLE)
        self.start()
        self.wait_for_chart()
        (self.folder / "out.svg").unlink()
        self.wait_for_a_look()
        self.assertEqual(self.files(), ["log", "run.hp"])

    def test_a_new_run_truncates_or_replaces_the_file(self):
        self.write("run.hp", WHOLE)
        self.start()
        self.wait_for_chart()
        last = self.read("out.svg")
        self.write("run.hp", b"")
        self.wait_for_words("waiting")
        self.assertEqual(self.read("out.svg"), last)
        self.grow(censuses(2))
        self.wait_for_chart()
        self.write("next", censuses(2).replace(b"a\t", b"c\t")).rename(self.folder / "run.hp")
        self.wait_for_chart()

    def test_a_failed_reading_keeps_the_output_and_is_reported_once(self):
        self.write("run.hp", censuses(2))
        self.start()
        self.wait_for_chart()
        last = self.read("out.svg")
        self.grow(censuses(2) + b"nonsense\n")
        self.wait_for_words("error")
        self.grow(censuses(2) + b"nonsense\nand more\n")
        self.wait_for_a_look()
        self.assertEqual(self.read("out.svg"), last)
        self.assertEqual(self.said(), ["error: expected BEGIN_SAMPLE"])
        self.write("next", WHOLE).rename(self.folder / "run.hp")
        self.wait_for_chart()

    def test_a_fault_of_the_profile_is_reported_once(self):
        corrupt = CORRUPT.read_bytes()
        self.write("run.hp", corrupt[:-200])
        self.start()
        self.wait_for_words("invariants")
        self.grow(corrupt)
        self.wait_for_chart()
        self.wait_for_a_look()
        self.assertEqual(len(self.said()), 1, self.said())

    def test_a_window_may_be_yet_to_come(self):
        self.write("run.hp", censuses(1))
        self.start("--from=4")
        self.wait_for_words("waiting: --from: nothing was measured")
        self.grow(censuses(2))
        self.wait_for_a_look()
        self.grow(WHOLE)
        self.wait_for_chart()
        self.assertEqual(len(self.said()), 1, self.said())

    def test_an_eventlogs_counter_and_marker_may_be_yet_to_come(self):
        data = ev.header() + ev.block(ev.profile("T"), ev.sample(1, {"a": 1}))
        self.write("run.eventlog", data)
        self.start("--view=memory", "--from=serve", path="run.eventlog")
        self.wait_for_words("nothing to draw yet")
        data += ev.block(ev.memory(1, "heap", 10), capability=0)
        self.grow(data)
        self.wait_for_words("neither a time nor a marker")
        self.grow(data + ev.block(ev.marker(2, "serve"), ev.memory(3, "heap", 20), capability=0))
        self.wait_for_chart()

    def test_a_later_run_that_the_options_do_not_fit_is_waited_out(self):
        self.write("run.hp", RULES.read_bytes())
        self.start("--view=waste")
        self.wait_for_chart()
        self.write("run.hp", WHOLE)
        self.wait_for_words("needs a biographical profile")
        self.write("run.hp", (SAMPLES / "tally-hb.hp").read_bytes())
        self.wait_for_chart()

    def test_an_output_that_can_no_longer_be_written_ends_it(self):
        self.write("run.hp", censuses(2))
        (self.folder / "charts").mkdir()
        self.start(output="charts/out.svg")
        self.wait_for_chart()
        shutil.rmtree(self.folder / "charts")
        self.grow(WHOLE)
        self.assertEqual(self.process.wait(60), 3)

    def test_an_interrupt_leaves_only_the_output(self):
        self.write("run.hp", WHOLE)
        for number in (signal.SIGINT, signal.SIGTERM):
            self.start("--scale=4", output="out.png")
            self.wait_until(lambda: len(self.files()) > 2)
            self.process.send_signal(number)
            self.assertEqual(self.process.wait(60), -number)
            (self.folder / "out.png").unlink(missing_ok=True)
            self.assertEqual(self.files(), ["log", "run.hp"])

    def test_a_terminal_shows_the_last_write(self):
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        self.write("run.hp", WHOLE)
        environment = {name: value for name, value in os.environ.items() if name != "CI"}
        self.start(stderr=terminal, env=environment | {"TERM": "xterm"})
        shown = b""
        while b"wrote out.svg" not in shown:
            self.assertTrue(select.select([screen], [], [], 60)[0], shown)
            shown += os.read(screen, 4096)


class Refusals(Case):
    def test_what_cannot_be_watched(self):
        os.mkfifo(self.folder / "pipe")
        for arguments, saying in [
            ("-", "standard input and pipes"),
            ("-o out.svg pipe", "standard input and pipes"),
            ("-o - run.hp", "standard output and pipes"),
            ("-o pipe run.hp", "standard output and pipes"),
            ("-o out.svg .", "is a folder"),
            ("--out-dir out run.hp", "follows one profile"),
            ("summary run.hp", "does not apply to summary"),
        ]:
            with self.subTest(arguments):
                self.refuses("--watch", *arguments.split(), saying=saying, status=2)

    def test_a_bad_output_is_found_before_the_input_exists(self):
        self.refuses("--watch", "-o", "absent/out.svg", "run.hp", saying="absent/out.svg")

    def test_an_option_that_can_never_apply(self):
        self.write("run.hp", censuses(2))
        for option in (
            "--view=memory",
            "--view=waste",
            "--by=holder",
            "--only=void",
            "--from=serve",
            "--binary=absent",
            "--size=99999x99999",
        ):
            with self.subTest(option):
                arguments = (option, "-o", "out.png", "run.hp")
                plain = subprocess.run([LDVPLOT, *arguments], cwd=self.folder, capture_output=True)
                watched = self.ldvplot("--watch", *arguments, status=plain.returncode)
                self.assertEqual(watched.stderr, plain.stderr)
        self.assertEqual(self.files(), ["run.hp"])


if __name__ == "__main__":
    main()
