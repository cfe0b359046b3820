"""Fails each allocation in turn. The result is the right output, or exit 3 with nothing harmed."""

import gzip
import signal
from concurrent.futures import ProcessPoolExecutor
from itertools import dropwhile, takewhile

from eventlogs import *
from harness import *
from test_findings import leaking_trace, shaped
from test_observed import EXACT

# The output that was there before, and the arguments. Inputs are in the folder ../in.
COMMANDS = [
    ("o.html", "-o o.html ../in/2.ldv"),
    ("o.html", "-o o.html --exclude x --from -1 ../in/a.eventlog.gz"),
    ("o.html", "diff -o o.html ../in/a.hp ../in/b.hp"),
    ("o.svg", "-o o.svg ../in/foreign.hp"),
    ("o.svg", "-o o.svg ../in/a.hp"),
    ("o.pdf", "-o o.pdf ../in/a.eventlog.zst"),
    ("o.png", "-o o.png --size 300x200 ../in/a.hp"),
    ("o.ps", "-o o.ps --theme print --view lines ../in/a.hp"),
    ("o.eps", "-o o.eps --view waste ../in/1.ldv"),
    ("o.svg", "-o o.svg --view memory ../in/a.eventlog.gz"),
    ("o.svg", "-o o.svg --by type --include . ../in/2.ldv"),
    ("o.svg", "-o o.svg --view flame --at go ../in/a.eventlog.gz"),
    ("o.folded", "-o o.folded --group l=^l --depth 1 ../in/2.ldv"),
    ("o.folded", "diff -o o.folded ../in/a.hp ../in/b.hp"),
    ("a.svg", "--out-dir . --jobs 1 --shared-scale ../in/batch"),
    ("o.txt", "summary -o o.txt ../in/a.hp ../in/1.ldv ../in/2.ldv"),
    ("o.md", "summary -o o.md --by module ../in/2.ldv"),
    ("o.json", "summary -o o.json ../in/a.eventlog.zst ../in/1.ldv ../in/2.ldv"),
    ("o.txt", "table ../in/a.eventlog.gz"),
    ("o.txt", "table ../in/i.eventlog"),
    ("o.txt", "table ../in/r.hp"),
    ("o.csv", "table -o o.csv --by cost-centre ../in/1.ldv"),
    ("o.json", "table -o o.json ../in/2.ldv"),
    ("o.txt", "diff ../in/a.hp ../in/b.hp"),
    ("o.txt", "diff ../in/t1.hp ../in/t2.hp"),
    ("o.txt", "check --baseline ../in/t1.hp ../in/t2.hp"),
    ("o.md", "diff -o o.md ../in/1.ldv ../in/1.ldv"),
    ("o.json", "diff -o o.json ../in/2.ldv ../in/2.ldv"),
    ("o.svg", "diff -o o.svg ../in/a.hp ../in/b.hp"),
    ("o.txt", "check --baseline ../in/a.json --max-growth 5% --max-band ^l.*d=1KiB ../in/b.hp"),
    ("o.md", "check --format md --max-waste 99% ../in/1.ldv ../in/2.ldv"),
    ("o.json", "check --format json --baseline ../in/a.hp --max-growth 5% ../in/b.hp"),
    ("o.txt", "summary ../in/leak.ldv ../in/leak.hp"),
    ("o.txt", "check --fail-on grows --baseline ../in/a.json ../in/leak.hp"),
    ("o.txt", "diff ../in/a.json ../in/b.hp"),
    ("ldv_probe.c", "probe ."),
    ("a.ps", "hp2ps -c ../in/a.hp"),
]

# Where a library cannot survive a failed allocation of its own, by the library that asked for the
# memory and the call that led there. A crash must still end in exit 3, with nothing harmed.
TOLERATED = {
    "crash": r"lib(cairo|pixman-1) cairo_(fill|fill_preserve|stroke|surface_finish)"
    r"|libfontconfig .*|libc regcomp",
    # Cairo's jump through an unset jmp_buf may block the signal that follows, and newer
    # fontconfigs change errno before they crash.
    "killed": r"libcairo cairo_(fill|fill_preserve|stroke)|libfontconfig .*",
    "hang": r"libfontconfig FcConfigBuildFonts",
}

ALLOCATORS = ("malloc", "calloc", "realloc", "aligned_alloc")
EARLIER = b"an earlier output\n"
TRACE = b"""LDV_TRACE 1
JOB "p +RTS -hb"
SITE 1\tf/main\tMain\tInt\tI#\tMain.hs:1:1
CENSUS 1 1.0 900 100 8
CENSUS 2 2.0 700 400 8
DEAD 1 - 3 300 1
DEAD 1 1 3 64 1
END_TRACE
"""


def take(folder):
    """The files of a folder, which is then removed."""
    files = {}
    for entry in os.scandir(folder):
        with open(entry, "rb") as file:
            files[entry.name] = file.read()
        os.unlink(entry)
    os.rmdir(folder)
    return files


def start(folder, earlier, command, **options):
    folder.mkdir(parents=True)
    (folder / earlier).write_bytes(EARLIER)
    with open(folder / "stdout", "wb") as out, open(folder / "stderr", "wb") as errors:
        return subprocess.Popen(
            command, cwd=folder, stdin=subprocess.DEVNULL, stdout=out, stderr=errors, **options
        )


def judge(status, files, right_status, right, earlier):
    """What went wrong in one run, or None."""
    if (status, files) == (right_status, right):
        return None
    if status < 0 and files.get(earlier) == EARLIER:
        return "hang" if status == -signal.SIGALRM else "killed"
    if status != 3:
        return f"exit {status}" if status != right_status else "other output"
    errors = files.pop("stderr")
    del files["stdout"]
    if not re.search(b"error: .*(out of memory|Cannot allocate memory)", errors):
        return f"the wrong cause: {errors}"
    if earlier not in files:
        return "the earlier output is gone"
    for name, data in files.items():
        # A batch goes on to its other files, and its gallery tells of the failure.
        if data not in (EARLIER, right.get(name)) and name != "index.html":
            return "a temporary file" if name.endswith(".tmp") else f"a wrong {name}"
    return "crash" if b"crashed" in errors else None


def caller(frames):
    """The library that asked for the memory, and the call by which the command came to it."""
    frames = [frame.split(":") for frame in frames]
    own = frames[0][0]
    frames = dropwhile(lambda frame: frame[0] == own and frame[1] not in ALLOCATORS, frames)
    foreign = list(takewhile(lambda frame: frame[0] != own, list(frames)[1:]))
    if not foreign:
        return "ldvplot"
    libraries = [name.split(".")[0] for name, _ in foreign]
    library = next((name for name in libraries if name != "libc"), "libc")
    return f"{library} {next((call for _, call in reversed(foreign) if call), '?')}"


def fail_each(top, inputs, earlier, arguments):
    """Counts the allocations of one command by what their failure did, and by their caller."""
    top.mkdir()
    (top / "in").symlink_to(inputs)
    env = {**os.environ, "FONTCONFIG_FILE": str(inputs / "fonts.conf")}
    right_status = start(top / "right", earlier, [LDVPLOT, *arguments.split()], env=env).wait()
    right = take(top / "right")
    assert right_status in (0, 1), (arguments, right["stderr"])
    reading, writing = os.pipe()
    env["SCARCE_REPORT"] = str(writing)
    command = [os.environ["LDVPLOT_SCARCE"], *arguments.split()]
    process = start(top / "work", earlier, command, env=env, pass_fds=[writing])
    os.close(writing)
    outcomes = Counter()
    with open(reading) as report:
        for line in report:
            number, status, *frames = line.split()
            fault = judge(int(status), take(f"{top}/{number}"), right_status, right, earlier)
            outcomes[(fault, caller(frames)) if fault else "refused" if status == "3" else "right"] += 1
    assert (process.wait(), take(top / "work")) == (right_status, right), arguments
    return outcomes


class Allocation(Case):
    def write_inputs(self):
        small = hp({"load": 900, "parse": 50}, {"load": 1000, "parse": 700})
        self.write("in/a.hp", small)
        self.write("in/b.hp", hp({"load": 900}, {"load": 3000, "print": 70}))
        self.write("in/batch/a.hp", small)
        self.write("in/foreign.hp", hp({"\u0531": 9}, {"\u0531": 8}))
        self.write("in/r.hp", hp({"(4)go": 9}, {"(5)go": 8}, job="p +RTS -hr"))
        self.write("in/r.prof", b"SET 5 = {<Store.go,Main.main>}\n")
        for version in (1, 2):
            self.write(f"in/t{version}.hp", hp({f"text-{version}.0:T.Text": version}, job="p +RTS -hT"))
        self.write("in/1.ldv", TRACE)
        self.write("in/2.ldv", EXACT)
        self.write("in/leak.ldv", leaking_trace(count=6))
        self.write("in/leak.hp", shaped(lambda t: 9 * t, count=6))
        events = log(
            arguments("./p", "+RTS", "-l"),
            profile("c"),
            cost_centre(1, "f"),
            marker(1.5, "go"),
            *(sample(t, {(1,): 100 * t}) + memory(t, "heap", 4096 * t) for t in (1, 2)),
        )
        self.write("in/i.eventlog", log(info_table(16, "f", "T"), profile("i"), sample(1, {"0x10": 9})))
        self.write("in/a.eventlog.gz", gzip.compress(events))
        self.write("in/a.eventlog.zst", self.tool("zstd", stdin=events).stdout)
        self.ldvplot("summary", "-o", "in/a.json", "in/a.hp")
        # One system font, for a letter that the built-in ones lack.
        fonts = self.tool("fc-list", "-f", "%{file}\n", ":charset=531:color=false").stdout.splitlines()
        font = self.write("in/fonts/font", Path(min(fonts).decode()).read_bytes())
        places = f"<dir>{font.parent}</dir><cachedir>{self.folder}/cache</cachedir>"
        self.write("in/fonts.conf", f"<fontconfig>{places}</fontconfig>".encode())

    def test_each_failure_is_noticed(self):
        self.write_inputs()
        with ProcessPoolExecutor(4) as pool:
            runs = [
                pool.submit(fail_each, self.folder / str(number), self.folder / "in", *row)
                for number, row in enumerate(COMMANDS)
            ]
        for (_, arguments), run in zip(COMMANDS, runs):
            with self.subTest(arguments):
                outcomes = run.result()
                print(arguments, outcomes.total(), dict(outcomes))
                self.assertGreater(outcomes.pop("refused", 0), 0)
                del outcomes["right"]
                for fault, place in outcomes:
                    self.assertRegex(place, f"^({TOLERATED.get(fault, '')})$", fault)

    def test_a_png_under_a_limit_on_the_address_space(self):
        def draw(kilobytes):
            script = f'ulimit -s 512; ulimit -v {kilobytes}; exec "$0" -o o.png "$1"'
            command = ["sh", "-c", script, LDVPLOT, RULES]
            env = {**os.environ, "FONTCONFIG_FILE": "/absent"}
            return subprocess.run(command, cwd=self.folder, capture_output=True, env=env).returncode

        fails, works = 0, 1 << 20
        self.assertEqual(draw(works), 0)
        right = self.read("o.png")
        while works - fails > 32:
            middle = (fails + works) // 2
            fails, works = (fails, middle) if draw(middle) == 0 else (middle, works)
        statuses = {draw(kilobytes) for kilobytes in range(works - 512, works + 96, 32)}
        self.assertEqual(statuses, {0, 3})
        self.assertEqual((self.files(), self.read("o.png")), (["o.png"], right))


if __name__ == "__main__":
    if os.access("/dev/shm", os.W_OK):
        tempfile.tempdir = "/dev/shm"
    main("fc-list", "zstd")
