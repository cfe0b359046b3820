"""What the probe costs, in CPU time and memory, at the default interval between censuses."""

import json
import shutil
import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path

from timing import duration, row, table

ROOT = Path(__file__).resolve().parents[2]
RUNS = 3

# (source under tests/haskell, its arguments, GHC's flags, what it does)
PROGRAMS = [
    ("truths/Index.hs", "50000 1600 3", "", "reads a third of its heap all the time"),
    ("truths/Index.hs", "50000 2400 1", "", "reads all of its heap all the time"),
    ("truths/Index.hs", "500000 60 3", "", "has a large heap"),
    ("truths/Cache.hs", "1000000", "", "fills its heap with arrays"),
    ("Churn.hs", "8000000", "", "drops nearly everything young"),
    ("Queue.hs", "30000000", "", "keeps dropping old data"),
    ("truths/Shapes.hs", "threads 1400 +RTS -N2 -qg -RTS", "-threaded", "reads from two cores"),
]
# Without this part of the probe, GHC 9.0.2 does not survive the 32nd census of -hb.
CURE = [str(ROOT / "src/probe/biography_fixes.c"), "-optl-Wl,--wrap=stgReallocBytes"]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def build(source: Path, folder: Path, name: str, flags: list[str]) -> Path:
    objects = folder / ("profiled" if "-prof" in flags else "ordinary")
    objects.mkdir(parents=True, exist_ok=True)
    # GHC leaves an object beside a C file, unless the file's path is relative.
    for flag in flags:
        if flag.endswith(".c"):
            shutil.copytree(Path(flag).parent, objects, dirs_exist_ok=True)
    local = [Path(flag).name if flag.endswith(".c") else flag for flag in flags]
    command = ["ghc", "-v0", "-O", "-rtsopts", "-outputdir", ".", "-o", f"../{name}", str(source)]
    subprocess.run([*command, *local], cwd=objects, check=True)
    return folder / name


def run(program: Path, arguments: list[str]) -> Cost:
    """Measured by GNU time: a child of this script would inherit the script's own peak."""
    done = subprocess.run(
        ["time", "-f", "%U %S %M", program, *arguments],
        cwd=program.parent,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return Cost(user + system, kibibytes * 1024 / 1e6)


def median(costs: list[Cost]) -> Cost:
    return Cost(
        statistics.median(cost.seconds for cost in costs),
        statistics.median(cost.megabytes for cost in costs),
    )


def live_megabytes(ldvplot: Path, profile: Path) -> float:
    rows = json.loads(subprocess.check_output([ldvplot, "table", "--format", "json", profile]))
    return float(max(census["total"] for census in rows["rows"])) / 1e6


def measure(ldvplot: Path, work: Path) -> None:
    if not shutil.which("ghc"):
        raise SystemExit("the probe's benchmark needs ghc and its profiling libraries")
    probe = subprocess.check_output([ldvplot, "probe", work / "source"], text=True).split()
    version = subprocess.check_output(["ghc", "--numeric-version"], text=True).strip()
    table(
        f"The probe, with GHC {version}",
        *("A program that", "Live heap", "`-hT`", "With the probe", "Ratio", "Added memory"),
        "`-prof`, `-hb`",
    )
    for name, words, ghc_flags, what in PROGRAMS:
        source = ROOT / "tests/haskell" / name
        folder, flags, arguments = work / source.stem, ghc_flags.split(), words.split()
        plain = build(source, folder, "plain", flags)
        probed = build(source, folder, "probed", [*flags, *probe])
        profiled = build(source, folder, "biography", [*flags, "-prof", "-fprof-auto", *CURE])

        # They take turns, so that a busy spell slows both alike.
        turns = [[run(p, [*arguments, "+RTS", "-hT"]) for p in (plain, probed)] for _ in range(RUNS)]
        without, with_probe = (median([turn[i] for turn in turns]) for i in (0, 1))
        if not probed.with_suffix(".ldv").read_text().endswith("END_TRACE\n"):
            raise SystemExit(f"{probed} did not finish its trace, so its time means nothing")
        # GHC's own biography allows only one capability.
        biography = run(profiled, [*arguments, "+RTS", "-hb", *(["-N1"] if flags else [])])
        row(
            what,
            f"{live_megabytes(ldvplot, plain.with_suffix('.hp')):.1f} MB",
            duration(without.seconds),
            duration(with_probe.seconds),
            f"{with_probe.seconds / without.seconds:.2f}",
            f"{with_probe.megabytes - without.megabytes:.0f} MB",
            duration(biography.seconds),
        )
