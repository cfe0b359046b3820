"""Builds eventlogs, for the cases that no real file at hand has, and takes real ones apart."""

import struct

VARIABLE = 0xFFFF
GLOBAL = 0xFFFF
END = b"\xff\xff"
SIZES = {18: 14, 34: 56, 43: 16, 50: 12, 51: 12, 91: 12, 162: 8, 165: 8, 166: 16}
SIZES.update(dict.fromkeys([19, 29, 30, 31, 58, 160, 161, 163, 164, 169], VARIABLE))
BREAKDOWNS = {"c": 1, "d": 3, "r": 5, "b": 6, "T": 7, "i": 8, "e": 9}


def strings(*texts):
    return b"".join(text.encode() + b"\0" for text in texts)


def header(sizes=SIZES):
    types = (b"etb\0" + struct.pack(">HHII", *pair, 0, 0) + b"ete\0" for pair in sizes.items())
    return b"hdrbhetb" + b"".join(types) + b"hetehdredatb"


def event(kind, seconds, payload, sizes=SIZES, surplus=0):
    length = struct.pack(">H", len(payload) + surplus) if sizes[kind] == VARIABLE else b""
    return struct.pack(">HQ", kind, round(seconds * 1e9)) + length + payload


def block(*events, capability=GLOBAL, start=0.001, end=10):
    body = b"".join(events)
    return (
        event(18, start, struct.pack(">IQH", len(body) + 24, round(end * 1e9), capability)) + body
    )


def log(*events):
    return header() + block(*events) + END


def events_in(data):
    """The kind, the seconds and the payload of each whole event, read without the product."""
    at, sizes = 8, {}
    while data.startswith(b"etb\0", at):
        kind, sizes[kind], text = struct.unpack_from(">HHI", data, at + 4)
        at += 20 + text + struct.unpack_from(">I", data, at + 12 + text)[0]
    at += 12
    while at + 10 <= len(data):
        kind, time = struct.unpack_from(">HQ", data, at)
        at, size = at + 10, sizes[kind]
        if size == VARIABLE:
            at, size = at + 2, int.from_bytes(data[at : at + 2], "big")
        if kind == 169:  # whose length GHC 9.10 overstates
            size = 8 + sum(len(text) + 1 for text in data[at + 8 : at + size].split(b"\0")[:6])
        if at + size <= len(data):
            yield kind, time / 1e9, data[at : at + size]
        at += size


def totals_in(data):
    totals = []
    for kind, _, payload in events_in(data):
        if kind in (162, 166):
            total = 0
        elif kind in (163, 164):
            total += struct.unpack_from(">q", payload, 1)[0]
        elif kind == 165:
            totals.append(total)
    return totals


def arguments(*words):
    return event(30, 0, bytes(4) + strings(*words))


def environment(*entries):
    return event(31, 0, bytes(4) + strings(*entries))


def runtime(name):
    return event(29, 0, bytes(4) + name.encode())


def profile(letter, biography=""):
    return event(
        160, 0, struct.pack(">BQI", 0, 1, BREAKDOWNS[letter]) + strings(*[""] * 6, biography)
    )


def cost_centre(number, name, module="Main", location="Main.hs:1:1"):
    return event(161, 0, struct.pack(">I", number) + strings(name, module, location) + b"\0")


def info_table(address, binding, kind, surplus=0):
    texts = strings(f"{binding}_info", "15", kind, binding, "Main", f"Main.hs:{address}:1")
    return event(169, 0, struct.pack(">Q", address) + texts, surplus=surplus)


def value(label, size):
    """A label is a name, or a tuple of cost-centre numbers."""
    start = struct.pack(">BQ", 0, size % 2**64)
    if isinstance(label, str):
        return event(164, 0, start + strings(label))
    return event(163, 0, start + struct.pack(f">B{len(label)}I", len(label), *label))


def sample(seconds, values, census_time=None):
    begin = event(162, seconds, bytes(8))
    if census_time is not None:
        begin = event(166, seconds, struct.pack(">QQ", 0, round(census_time * 1e9)))
    return begin + b"".join(value(*pair) for pair in values.items()) + event(165, seconds, bytes(8))


def marker(seconds, text):
    return event(58, seconds, text.encode())


def memory(seconds, kind, size):
    return event({"heap": 50, "live": 51, "blocks": 91}[kind], seconds, struct.pack(">IQ", 0, size))


def sparks(seconds, *counters):
    return event(34, seconds, struct.pack(">7Q", *counters))
