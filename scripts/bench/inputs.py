"""Seeded generators of large inputs, shaped like what GHC writes."""

import random
import struct
from collections.abc import Iterator
from pathlib import Path

Sample = list[tuple[str, int]]
VARIABLE = 0xFFFF


def samples(censuses: int, labels: int, lively: float) -> Iterator[Sample]:
    """A part `lively` of the labels change, come and go, and swap places at each census."""
    rng = random.Random(1)
    words = ["Data", "Map", "Internal", "Core", "Types", "Parser", "State", "Env", "Bin", "go"]
    names = [".".join(rng.choices(words, k=rng.randint(1, 6))) + str(i) for i in range(labels)]
    values = [8 * int(10 ** rng.uniform(0.3, 5)) for _ in names]
    moving = rng.sample(range(labels), max(int(labels * lively), 1))
    order = list(range(labels))
    for _ in range(censuses):
        absent = set(rng.sample(moving, len(moving) // 5))
        for label in moving:
            values[label] = max(8, values[label] + 8 * int(rng.gauss(0, 1 + values[label] / 400)))
        for _ in range(len(moving) // 4):
            at = rng.randrange(1, labels)
            order[at - 1], order[at] = order[at], order[at - 1]
        yield [(names[i], values[i]) for i in order if i not in absent]


def write_hp(path: Path, censuses: int, labels: int, lively: float) -> None:
    with path.open("w") as out:
        out.write('JOB "bench"\nDATE "today"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n')
        out.write("BEGIN_SAMPLE 0.000000\nEND_SAMPLE 0.000000\n")
        for era, sample in enumerate(samples(censuses, labels, lively), 1):
            lines = "".join(f"{name}\t{value}\n" for name, value in sample)
            out.write(f"BEGIN_SAMPLE {era / 1000:.6f}\n{lines}END_SAMPLE {era / 1000:.6f}\n")
        out.write(f"BEGIN_SAMPLE {censuses:.6f}\nEND_SAMPLE {censuses:.6f}\n")


def write_eventlog(path: Path, censuses: int, labels: int, markers: int) -> None:
    sizes = {34: 56, 50: 12, 51: 12, 58: VARIABLE, 162: 8, 164: VARIABLE, 165: 8}

    def event(kind: int, era: float, payload: bytes) -> bytes:
        length = struct.pack(">H", len(payload)) if sizes[kind] == VARIABLE else b""
        return struct.pack(">HQ", kind, int(era * 1e6)) + length + payload

    types = (b"etb\0" + struct.pack(">HHII", *pair, 0, 0) + b"ete\0" for pair in sizes.items())
    with path.open("wb") as out:
        out.write(b"hdrbhetb" + b"".join(types) + b"hetehdredatb")
        for era, sample in enumerate(samples(censuses, labels, 0.2), 1):
            live = sum(value for _, value in sample)
            out.write(event(50, era, struct.pack(">IQ", 0, 3 * live >> 16 << 16)))
            out.write(event(51, era, struct.pack(">IQ", 0, live)))
            out.write(event(34, era, struct.pack(">7Q", 9 * era, era, 0, 5 * era, era, era, 50)))
            out.write(event(162, era, bytes(8)))
            for name, value in sample:
                out.write(event(164, era, struct.pack(">BQ", 0, value) + name.encode() + b"\0"))
            out.write(event(165, era, bytes(8)))
        for number in range(markers):
            out.write(event(58, censuses * number / markers, b"request %d" % number))
        out.write(b"\xff\xff")


def write_trace(path: Path, records: int, eras: int, sites: int) -> None:
    """Sites and eras are drawn evenly, so that as few records as possible can be merged."""
    rng = random.Random(1)
    with path.open("w") as out:
        out.write('LDV_TRACE 1\nJOB "bench +RTS -hb"\n')
        for site in range(sites):
            out.write(f"SITE {site}\tf{site}/main\tM{site % 40}\tT{site % 90}\tC\tM.hs:{site}:1\n")
        for era in range(1, eras + 1):
            out.write(f"CENSUS {era} {era / 100:.2f} {records * 80} {records * 80} 4096\n")
        for _ in range(records):
            born, used, died = sorted(int(rng.random() * eras) + 1 for _ in range(3))
            last_use = used if rng.random() < 0.5 else "-"
            size, site = 16 + 8 * int(rng.random() * 30), int(rng.random() * sites)
            out.write(f"DEAD {born} {last_use} {died} {size} {site}\n")
        out.write("END_TRACE\n")


def write_samples(path: Path, eras: int, sites: int) -> None:
    """A version 2 trace of 2,000 live samples. An eighth of them is replaced in each era."""
    rng = random.Random(1)
    live: list[int] = []
    count = 0
    with path.open("w") as out:
        out.write('LDV_TRACE 2\nJOB "bench +RTS -hc"\n')
        for site in range(1, sites + 1):
            caller = rng.randrange(1, site) if site > 1 else "-"
            out.write(f"FRAME {site} {caller}\tf{site}\tApp.M{site % 40}\tM.hs:{site}:1\n")
            out.write(f"SITE {site} {site}\tconstructor\tC{site % 90}\tT{site % 90}\t\t\t\t\n")
        for holder in range(1, 21):
            out.write(f"HOLDER {holder} - {holder}\tioref\t\n")
        for era in range(1, eras + 1):
            rng.shuffle(live)
            out.writelines(f"READ {sample} {era} {era}\n" for sample in live[:250])
            out.writelines(f"DEAD {sample} {era}\n" for sample in live[1750:])
            del live[1750:]
            while len(live) < 2000:
                count += 1
                live.append(count)
                site = rng.randint(1, sites)
                out.write(f"SAMPLE {count} {era} {site} 32 50000 1\nHELD {count} {site % 20 + 1}\n")
            out.write(f"CENSUS {era} {era / 10:.1f} 100000000\n")
        out.write("END_TRACE\n")
