"""Times whole commands, and prints Markdown tables."""

import os
import shutil
import statistics
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

Command = Sequence[str | Path]
BUDGET = 1.0  # seconds spent on each command of a comparison
LEAST_RUNS = 5
SLOW = 3.0  # a command that takes this many seconds is run only once


def run(command: Command) -> float:
    words = [str(word) for word in command]
    program = shutil.which(words[0]) or words[0]
    quiet = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
    start = time.perf_counter()
    _, status = os.waitpid(os.posix_spawn(program, words, os.environ, file_actions=quiet), 0)
    elapsed = time.perf_counter() - start
    if os.waitstatus_to_exitcode(status) != 0:
        raise SystemExit(f"failed: {' '.join(words)}")
    return elapsed


def medians(*commands: Command) -> list[float]:
    """Seconds for each command. Runs take turns, so that a busy spell slows all alike."""
    first = [run(command) for command in commands]
    times: list[list[float]] = [[t] if t > SLOW else [] for t in first]
    while due := [
        i
        for i, own in enumerate(times)
        if first[i] <= SLOW and (len(own) < LEAST_RUNS or sum(own) < BUDGET)
    ]:
        for i in due:
            times[i].append(run(commands[i]))
    return [statistics.median(own) for own in times]


def peak_megabytes(command: Command) -> float:
    """Measured by GNU time: a child of this script would inherit the script's own peak."""
    done = subprocess.run(
        ["time", "-f", "%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=True,
    )
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def duration(seconds: float) -> str:
    return f"{seconds:.3g} s" if seconds >= 1 else f"{seconds * 1000:.3g} ms"


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(title: str, *headings: str) -> None:
    print(f"\n### {title}\n")
    row(*headings)
    print("|---" + "|--:" * (len(headings) - 1) + "|")
