#!/usr/bin/env python3
"""Makes what `ldvplot probe` hands out: join_probe.py SOURCE FLAGS COMPILER DEPFILE PART...

SOURCE is the parts joined into one C file, with each of the probe's own headers where it is first
included. FLAGS are GHC's flags for it, which wrap every function that the parts mark with WRAP.
COMPILER is the script that gives those flags to cabal's builds.
"""

import re
import sys
from pathlib import Path

# Before it runs a Template Haskell splice, GHC loads the objects on its command line as a library.
C_FLAGS = "-optc-O2 -optc-fPIC"


def expand(path: Path, seen: list[Path]) -> str:
    def included(line: re.Match[str]) -> str:
        header = path.with_name(line[1])
        if not header.exists():
            return line[0]
        return "" if header in seen else expand(header, seen)

    seen.append(path)
    text = re.sub(r'^#include "(.+)"\n', included, path.read_text(), flags=re.M)
    return f"\n/* ======== {path.name} ======== */\n\n{text}\n"


def main(source: str, flags: str, compiler: str, depfile: str, *parts: str) -> None:
    banner = Path(parts[0]).with_name("banner.txt")
    template = banner.with_name("ghc-with-probe.in")
    seen = [banner, template]
    text = "".join(expand(Path(part), seen) for part in parts)
    text = f"{banner.read_text()}\n#define LDV_PROBE_JOINED\n{text}"
    Path(source).write_text(re.sub(r"\n{3,}", "\n\n", text).rstrip() + "\n")

    wraps = ",".join(f"--wrap={name}" for name in re.findall(r"\bWRAP\((\w+)\);", text))
    words = f"{C_FLAGS} -optl-Wl,{wraps}"
    Path(flags).write_text(words + "\n")
    Path(compiler).write_text(template.read_text().replace("@FLAGS@", words))

    inputs = " ".join(str(path).replace(" ", "\\ ") for path in seen)
    Path(depfile).write_text(f"{source}: {inputs}\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
