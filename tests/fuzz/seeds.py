#!/usr/bin/env python3
"""Writes small starting inputs for the fuzzers: seeds.py DIR makes DIR/hp, DIR/eventlog, DIR/trace."""

import gzip
import re
import shutil
import sys
from pathlib import Path

TESTS = Path(__file__).resolve().parent.parent
sys.path.insert(0, str(TESTS / "command"))

from eventlogs import *  # noqa: E402

TRACE = b"""LDV_TRACE 1
JOB "p +RTS -hb"
SITE 1\tf/main\tMain\tInt\tI#\tMain.hs:1:1
SITE 2\tg\\t\\\\\tLib\t[]\t:\tLib.hs:2:2
CENSUS 1 1.0 900 100 8
CENSUS 2 2.0 700 400 8
CENSUS 3 2.5 500 400 16
DEAD 1 - 4 300 1
DEAD 1 1 3 64 2
DEAD 2 - 3 16
END_TRACE
"""
SAMPLED = b"""LDV_TRACE 2
JOB "p +RTS -hc"
RUNTIME "GHC-9.6.6 rts_p"
FRAME 1 -\tmain\tMain\tMain.hs:1:1-9
FRAME 2 1\tload/all\tStore\tStore.hs:7:1-9
FRAME 3 2\tCAF\tTables\t<entire-module>
SITE 1 2\tconstructor\tBin\tMap\t\t\t\t0x401000
SITE 2 1\tthunk\t<Main.sat_s1>\t*\t\t\t\t
SITE 3 3\tbyte-array\tARR_WORDS\t\t\t\t\t
SITE 4 -\tfunction\tgo\tInt\tgo\tLib\tLib.hs:3:1\t0x402000
SAMPLE 1 1 1 400 0 1
SAMPLE 2 1 4 24 100 1
SAMPLE 3 1 2 16 100 1
SAMPLE 4 1 3 900000 0 0
HOLDER 1 - 4\tstack\tmain
HOLDER 2 1 3\tioref\t
HELD 1 2
HELD 4 1
CENSUS 1 1 750
READ 1 2 2
SAMPLE 5 2 2 48 200 1
CENSUS 2 2 901
READ 1 3 3
DEAD 2 3
CENSUS 3 3.5 777
READ 3 4 4
DEAD 3 4
CENSUS 4 4 650
SAMPLE 6 5 2 900000 0 1
HELD 6 2
CENSUS 5 5 1900000
CENSUS 6 6 2900000
CENSUS 7 7 3900000
END_TRACE
"""
START = [runtime("GHC-9.2.1 rts_p"), arguments("./p", "+RTS", "-l"), environment("A=b")]
COUNTERS = block(
    *(memory(t, kind, t * 4096) for t in (1, 2, 3) for kind in ("heap", "live", "blocks")),
    *(sparks(t, 9 * t, t, t, 2 * t, t, t, 3) for t in (1, 2, 3)),
    *(marker(t / 2, f"phase {t}") for t in range(6)),
    capability=0,
)
STATES = {"VOID": 50, "LAG": 100, "USE": 9, "INHERENT_USE": 1, "DRAG": 70}
LOGS = [
    [profile("c"), cost_centre(1, "f"), cost_centre(2, "CAF")]
    + [sample(t, {(1, 2): 100 * t, (): 8, (7,): 5}) for t in (1, 2, 3)],
    [profile("b")] + [sample(9, {**STATES, "LAG": 60 - 40 * t}, t) for t in (1, 2, 3)],
    [profile("i"), info_table(16, "go", "Int", 1), info_table(32, "go", "Int")]
    + [sample(t, {"0x10": t, "0x20": 4, "0x30": 2}) for t in (1, 2)],
    [profile("d", "drag")] + [sample(9, {"a": t, "b": 4}) for t in (1, 2, 3)],
]


def without_frame(match):
    return b"-" if match[0].isdigit() else b""


def main(root):
    shutil.copytree(TESTS / "data/odd", root / "hp", dirs_exist_ok=True)
    for folder in ("eventlog", "trace"):
        (root / folder).mkdir(exist_ok=True)
    (root / "hp/packed").write_bytes(gzip.compress((root / "hp/clean.hp").read_bytes(), mtime=0))
    pinned = (root / "hp/lag-wrapped.hp").read_bytes().replace(b"\nUSE", b"\nPINNED\t9\nUSE")
    (root / "hp/swept").write_bytes(pinned.replace(b"-hb", b"-hb -w -xn"))
    (root / "trace/plain").write_bytes(TRACE)
    (root / "trace/sampled").write_bytes(SAMPLED)
    (root / "trace/unfinished").write_bytes(SAMPLED[: SAMPLED.index(b"DEAD 3")])
    (root / "trace/no-stacks").write_bytes(re.sub(rb"FRAME.*\n|(?<=SITE \d )\d", without_frame, SAMPLED))
    (root / "trace/wide").write_bytes(TRACE.decode().encode("utf-16"))
    for number, events in enumerate(LOGS):
        data = header() + COUNTERS + block(*START, *events) + END
        (root / f"eventlog/{number}").write_bytes(data)
    damaged = data.replace(value("a", 2), b"\xee" * 5)
    (root / "eventlog/damaged").write_bytes(damaged)
    child = block(
        arguments("p", 'a "b', "+RTS", "--nonmoving-gc"),
        *(sample(t, {"ARR_WORDS": t << 16}) + memory(t, "live", 1 << 18) for t in (7, 8, 9)),
        start=6,
    )
    (root / "eventlog/child").write_bytes(header() + child + END)
    restarted = data + header() + block(sample(11, {"a": 1}), start=10, end=12) + END
    (root / "eventlog/restarted").write_bytes(restarted)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
