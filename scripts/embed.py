#!/usr/bin/env python3
"""Compiles files into the program: embed.py OUT.c [NAME FILE]...

Each becomes `const unsigned char NAME[]`, with a NUL after it, and `const size_t NAME_size`.
"""

import sys
from pathlib import Path


def define(name: str, data: bytes) -> str:
    padded = data + b"\0"
    rows = (",".join(map(str, padded[at : at + 32])) for at in range(0, len(padded), 32))
    body = ",\n".join(rows)
    return (
        f"const unsigned char {name}[] = {{\n{body}}};\n"
        f"const size_t {name}_size = {len(data)};\n"
    )


def main(output: str, *pairs: str) -> None:
    parts = ["#include <stddef.h>\n"]
    for name, path in zip(pairs[::2], pairs[1::2]):
        parts.append(define(name, Path(path).read_bytes()))
    Path(output).write_text("".join(parts), encoding="ascii")


if __name__ == "__main__":
    main(*sys.argv[1:])
