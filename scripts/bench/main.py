"""Runs ldvplot beside hp2ps and Ghostscript, and prints times, ratios and peak memory."""

import argparse
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

import inputs
import pages
import probe
from timing import Command, duration, medians, peak_megabytes, row, table

ROOT = Path(__file__).resolve().parents[2]
SMALL = ROOT / "samples/rules-hb.hp"
GENERATED: dict[str, Callable[[Path], None]] = {
    "wide.hp": lambda path: inputs.write_hp(path, 1000, 550, 0.5),
    "dense.hp": lambda path: inputs.write_hp(path, 50_000, 30, 0.2),
    "dense.eventlog": lambda path: inputs.write_eventlog(path, 60_000, 30, 0),
    "markers.eventlog": lambda path: inputs.write_eventlog(path, 1000, 30, 100_000),
    "labels.hp": lambda path: inputs.write_hp(path, 10, 100_000, 0.5),
    "records.ldv": lambda path: inputs.write_trace(path, 5_000_000, 1000, 500),
    "sparse.ldv": lambda path: inputs.write_trace(path, 5_000_000, 20_000, 20_000),
    "samples.ldv": lambda path: inputs.write_samples(path, 3000, 500),
    "samples-tenth.ldv": lambda path: inputs.write_samples(path, 300, 500),
    "dense-tenth.hp": lambda path: inputs.write_hp(path, 5000, 30, 0.2),
    "labels-tenth.hp": lambda path: inputs.write_hp(path, 10, 10_000, 0.5),
    "sparse-tenth.ldv": lambda path: inputs.write_trace(path, 500_000, 20_000, 20_000),
}


def generated(name: str) -> Path:
    path = Path(name)
    if not path.exists():
        GENERATED[name](Path("partial"))
        Path("partial").rename(path)
    return path


def shell(script: str, *arguments: str | Path) -> Command:
    return ["sh", "-c", script, "sh", *arguments]


def large_inputs(ldvplot: Path, extra: list[Path]) -> None:
    table(
        "Large inputs to SVG",
        *("Input", "Size", "ldvplot", "Its memory", "hp2ps", "Faster by", "`wc -l`"),
    )
    names = ("wide.hp", "dense.hp", "dense.eventlog", "records.ldv", "sparse.ldv", "samples.ldv")
    for path in [*extra, *map(generated, names)]:
        ours: Command = [ldvplot, "--lenient", "-o", "out.svg", path]
        peers: list[Command] = [["hp2ps", path]] if path.suffix == ".hp" else []
        own, reading, *peer = medians(ours, ["wc", "-l", path], *peers)
        size = path.stat().st_size / 1e6
        row(
            *(f"`{path.name}`", f"{size:.0f} MB", duration(own)),
            f"{peak_megabytes(ours):.1f} MB",
            *((duration(peer[0]), f"{peer[0] / own:,.1f}×") if peer else ("", "")),
            duration(reading),
        )


def small_inputs(ldvplot: Path, static: Path) -> None:
    table("A 3 kB biography", "Job", "ldvplot", "Static build", "Peer", "Its time", "Faster by")
    Path("many").mkdir(exist_ok=True)
    for number in range(200):
        shutil.copyfile(SMALL, f"many/run{number}.hp")
    to_png = "gs -q -dSAFER -sDEVICE=png16m -g1200x800 -dEPSFitPage -o peer.png"
    to_png += " -dTextAlphaBits=4 -dGraphicsAlphaBits=4"  # antialiased, as ours is
    jobs: list[tuple[str, Command, str, Command]] = [
        ("SVG", ["-o", "out.svg", SMALL], "hp2ps", ["hp2ps", SMALL]),
        (
            "PNG, 1200 × 800",
            ["-o", "out.png", "--size", "1200x800", SMALL],
            "hp2ps + Ghostscript",
            shell(f'hp2ps -c -e9in "$1" && {to_png} rules-hb.ps', SMALL),
        ),
        (
            "PDF",
            ["-o", "out.pdf", SMALL],
            "hp2ps + ps2pdf",
            shell('hp2ps -c "$1" && ps2pdf rules-hb.ps', SMALL),
        ),
        (
            "200 to SVG",
            ["--out-dir", "many", "many"],
            "a loop over hp2ps",
            shell('cd many && for f in *.hp; do hp2ps "$f"; done'),
        ),
    ]
    for job, arguments, peer_name, peer in jobs:
        own, alone, theirs = medians([ldvplot, *arguments], [static, *arguments], peer)
        ratios = f"{theirs / own:.2f}×, static {theirs / alone:.2f}×"
        row(job, duration(own), duration(alone), peer_name, duration(theirs), ratios)


def everything_else(ldvplot: Path) -> None:
    table("Other jobs", "Arguments", "Time", "Memory")
    for name in GENERATED:
        generated(name)
    for packer in ("gzip", "zstd"):
        subprocess.run([packer, "-qkf", "wide.hp"], check=True)
    jobs = [
        *(f"-o out.{form} wide.hp" for form in ("pdf", "png", "ps", "html")),
        *(f"-o out.svg --view {view} wide.hp" for view in ("share", "lines", "stream", "flame")),
        "-o out.svg --group Maps=Map wide.hp",
        "-o out.svg --theme print wide.hp",
        "-o out.svg --bands 0 wide.hp",
        "summary wide.hp",
        "table --format csv dense.hp",
        "check --max-band Map=1G wide.hp",
        "diff -o out.svg wide.hp wide.hp",
        "hp2ps wide.hp",
        *(f"-o out.svg wide.hp.{suffix}" for suffix in ("gz", "zst")),
        "- < wide.hp",
        *(f"-o out.svg --view {view} dense.eventlog" for view in ("memory", "sparks")),
        "-o out.svg --view waste records.ldv",
        "-o out.svg --by type records.ldv",
        "-o out.html records.ldv",
        "summary samples.ldv",
        "-o out.svg --by holder samples.ldv",
        "-o out.svg --view flame samples.ldv",
        "-o out.svg labels.hp",
        "-o out.svg --bands 0 labels.hp",
        "summary --format json labels.hp",
        "-o out.svg markers.eventlog",
    ]
    for job in jobs:
        command = shell(f'exec "$1" {job}', ldvplot)
        row(f"`{job}`", duration(medians(command)[0]), f"{peak_megabytes(command):.0f} MB")


def scaling(ldvplot: Path) -> None:
    table("Ten times the input", "In", "Time grows", "Memory grows")
    for what, name in (
        ("censuses", "dense.hp"),
        ("labels", "labels.hp"),
        ("records", "sparse.ldv"),
        ("samples", "samples.ldv"),
    ):
        pair = [name.replace(".", "-tenth."), name]
        commands: list[Command] = [[ldvplot, "-o", "out.svg", generated(n)] for n in pair]
        small, large = medians(*commands)
        growth = peak_megabytes(commands[1]) / peak_megabytes(commands[0])
        row(what, f"{large / small:.1f}×", f"{growth:.1f}×")


def library(program: Path) -> None:
    table("The library, within one process", "Call", "Time")
    subprocess.run([program, SMALL, generated("wide.hp")], check=True)


def page_speed(ldvplot: Path, extra: list[Path]) -> None:
    own = [ROOT / "samples/shop-prof.ldv.zst", *extra]
    pages.measure(ldvplot, [*own, *map(generated, ("dense.eventlog", "labels.hp", "samples.ldv"))])


def probe_cost(ldvplot: Path) -> None:
    work = Path("probe").resolve()
    shutil.rmtree(work, ignore_errors=True)
    work.mkdir()
    probe.measure(ldvplot, work)


def main() -> None:
    ldvplot = ROOT / "build/ldvplot"
    parts: dict[str, Callable[[], None]] = {
        "large": lambda: large_inputs(ldvplot, extra),
        "small": lambda: small_inputs(ldvplot, ROOT / "build-static/ldvplot"),
        "other": lambda: everything_else(ldvplot),
        "scaling": lambda: scaling(ldvplot),
        "library": lambda: library(ROOT / "build/bench_library"),
        "pages": lambda: page_speed(ldvplot, extra),
        "probe": lambda: probe_cost(ldvplot),
    }
    parser = argparse.ArgumentParser(prog="scripts/benchmark", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="more large profiles to time")
    parser.add_argument("--only", action="append", choices=list(parts))
    options = parser.parse_args()
    extra = [path.resolve() for path in options.files]
    work = ROOT / "build/bench"
    work.mkdir(exist_ok=True)
    os.chdir(work)
    for name in options.only or parts:
        parts[name]()


if __name__ == "__main__":
    main()
