"""Runs the real command, which the environment variable LDVPLOT names, in a scratch folder."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "samples"
ODD = ROOT / "tests/data/odd"
RUNS = ROOT / "tests/data/runs"
TRACES = ROOT / "tests/data/traces"
LDVPLOT = Path(os.environ["LDVPLOT"]).resolve()
RULES = SAMPLES / "rules-hb.hp"
CORRUPT = SAMPLES / "corrupt-tally.hp"
MARKUP = '</script><b a="1">&|`x`]]>'
SKIPPED = 77


def hp(*samples, job="prog +RTS -hc"):
    """A .hp file with a census each second."""
    text = f'JOB "{job}"\nDATE "d"\nSAMPLE_UNIT "seconds"\nVALUE_UNIT "bytes"\n'
    for time, values in enumerate([{}, *samples, {}]):
        lines = "".join(f"{label}\t{value}\n" for label, value in values.items())
        text += f"BEGIN_SAMPLE {time}.00\n{lines}END_SAMPLE {time}.00\n"
    return text.encode()


def censuses_in(path):
    """What GHC wrote, read without the product: signed values, and no (id)s or zeros."""
    samples = []
    for line in path.read_text().splitlines():
        if line.startswith("BEGIN_SAMPLE"):
            samples.append(Counter())
        elif "\t" in line:
            label, value = line.rsplit("\t", 1)
            samples[-1][re.sub(r"^\(\d+\)", "", label)] += (
                int(value) + 2**63
            ) % 2**64 - 2**63
    return [without_zeros(sample) for sample in samples[1:-1]]


def without_zeros(values):
    return {name: value for name, value in values.items() if value}


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="ldvplot-test-"))
        self.addCleanup(shutil.rmtree, self.folder)

    def write(self, name, data):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        return path

    def read(self, name):
        return (self.folder / name).read_bytes()

    def files(self, under=""):
        top = self.folder / under
        return sorted(str(p.relative_to(top)) for p in top.rglob("*") if p.is_file())

    def tool(self, *command, status=0, stdin=b"", **options):
        options.setdefault("cwd", self.folder)
        done = subprocess.run(command, input=stdin, capture_output=True, timeout=120, **options)
        done.errors = done.stderr.decode()
        self.assertEqual(done.returncode, status, f"{command}\n{done.errors}")
        return done

    def ldvplot(self, *arguments, **options):
        """An argument that is bytes goes to standard input."""
        for argument in arguments:
            if isinstance(argument, bytes):
                options["stdin"] = argument
        return self.tool(
            LDVPLOT, *("-" if isinstance(a, bytes) else a for a in arguments), **options
        )

    def text(self, *arguments, **options):
        return self.ldvplot(*arguments, **options).stdout.decode()

    def json(self, *arguments, **options):
        return json.loads(self.text(*arguments, "--format", "json", **options))

    def summary(self, *arguments, **options):
        return self.json("summary", *arguments, **options)["profiles"][0]

    def rows(self, *arguments, **options):
        return self.json("table", *arguments, **options)["rows"]

    def bands(self, *arguments, **options):
        return {band["name"]: band for band in self.summary(*arguments, **options)["bands"]}

    def svg(self, *arguments, **options):
        return self.text(*arguments, "-o", "-", **options)

    def refuses(self, *arguments, saying, status=3, **options):
        done = self.ldvplot(*arguments, status=status, **options)
        self.assertEqual(done.stdout, b"")
        self.assertEqual(done.errors.count("error:"), 1, done.errors)
        self.assertRegex(done.errors, saying)


def codes(summary):
    return [warning["code"] for warning in summary["warnings"]]


def main(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    if missing:
        print("skipped: needs", ", ".join(missing))
        sys.exit(SKIPPED)
    unittest.main()
