#!/usr/bin/env python3
"""Joins a JavaScript module and all that it imports: join_modules.py MAIN.js OUT.js DEPFILE

A page is one file, from which a browser can import nothing. So each module becomes a function that
returns its exports. Modules may only import names from their own folder, without renaming
them, and export declarations. They must not import one another in a circle.
"""

import re
import sys
from pathlib import Path

IMPORT = re.compile(r'^import (\{[^}]*\}) from "\./(\w+)\.js";$', re.MULTILINE)
EXPORT = re.compile(r"^export (?=(?:const|function|async function) (\w+))", re.MULTILINE)
NEEDLESS = re.compile(r"/\*\*.*?\*/\s*|^ *//[^\n]*\n|^ +", re.DOTALL | re.MULTILINE)


def add(path: Path, joined: dict[Path, str], importers: tuple[Path, ...] = ()) -> None:
    if path in importers:
        sys.exit(f"{path} imports itself, by way of {importers[-1]}")
    if path in joined:
        return
    text = NEEDLESS.sub("", path.read_text(encoding="utf-8"))
    for _, name in IMPORT.findall(text):
        add(path.with_name(f"{name}.js"), joined, (*importers, path))
    exports = ", ".join(EXPORT.findall(text))
    text = EXPORT.sub("", IMPORT.sub(r"const \1 = \2_js;", text))
    if re.search(r"^(import|export)\b|</script|<!--", text, re.MULTILINE | re.IGNORECASE):
        sys.exit(f"{path} has an import, an export or markup that cannot be joined")
    joined[path] = (
        f"const {path.stem}_js = await (async () => {{\n{text}return {{ {exports} }};\n}})();\n"
    )


def main(entry: str, output: str, depfile: str) -> None:
    joined: dict[Path, str] = {}
    add(Path(entry), joined)
    Path(output).write_text("".join(joined.values()), encoding="utf-8")
    sources = " ".join(str(path).replace(" ", "\\ ") for path in joined)
    Path(depfile).write_text(f"{output}: {sources}\n", encoding="utf-8")


if __name__ == "__main__":
    main(*sys.argv[1:])
