"""What the probe adds to a `+RTS -hb` run."""

import shutil
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# (source, arguments, how its closures die). Without the probe GHC 9.0.2 does not survive 32
# censuses. With -i0 the nursery's size fixes their number, so both builds do the same work.
PROGRAMS = [
    (ROOT / "tests/haskell/Churn.hs", "400000 +RTS -hb -i0.5", "nearly all die young"),
    (ROOT / "samples/src/Rules.hs", "1500 +RTS -hb -i0 -A64m", "a large table dies at exit"),
    (ROOT / "tests/haskell/Queue.hs", "2000000 +RTS -hb -i0 -A64m", "old closures keep dying"),
]


def build(source: Path, folder: Path, extra: list[str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    program = folder / source.stem.lower()
    objects = folder.parent / "objects"
    flags = ["-v0", "-O", "-prof", "-fprof-auto", "-rtsopts", "-outputdir", str(objects)]
    subprocess.run(["ghc", *flags, "-o", str(program), str(source), *extra], check=True)
    return program


def seconds(program: Path, arguments: list[str]) -> float:
    start = time.perf_counter()
    subprocess.run([program, *arguments], cwd=program.parent, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def compare(plain: Path, probed: Path, arguments: list[str], runs: int) -> tuple[float, float]:
    """Median seconds of each. They take turns to go first, so that drift favours neither."""
    times: dict[Path, list[float]] = {plain: [], probed: []}
    for run in range(runs):
        for program in (plain, probed) if run % 2 else (probed, plain):
            times[program].append(seconds(program, arguments))
    if not probed.with_suffix(".ldv").exists():
        raise RuntimeError(f"{probed} wrote no trace, so its time means nothing")
    return statistics.median(times[plain]), statistics.median(times[probed])


def measure(ldvplot: Path, work: Path, runs: int) -> list[tuple[str, float, float]]:
    """(what was run, seconds without the probe, seconds with it) for each program."""
    if not shutil.which("ghc"):
        raise RuntimeError("the probe's benchmark needs ghc and its profiling libraries")
    work = work.resolve() / "probe"
    work.mkdir(parents=True, exist_ok=True)
    flags = subprocess.check_output([ldvplot, "probe", work], text=True).split()
    results = []
    for source, arguments, pattern in PROGRAMS:
        plain = build(source, work / source.stem / "plain", [])
        probed = build(source, work / source.stem / "probed", flags)
        label = f"{plain.name} {arguments} ({pattern})"
        results.append((label, *compare(plain, probed, arguments.split(), runs)))
    return results
