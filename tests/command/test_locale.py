"""The library writes the same bytes whatever locale the program around it has chosen."""

from harness import *
from test_observed import EXACT

# What the C library makes of 1.5, and of the capital of i.
SIGNS = {"C": "1.5 dotless\n", "de_DE.UTF-8": "1,5 dotless\n", "tr_TR.UTF-8": "1,5 dotted\n"}


class Locale(Case):
    def test_a_locale_changes_no_byte(self):
        baseline = self.write("baseline.json", self.text("summary", "--format", "json", RULES).encode())
        names = {"Index": 1500, "index": 2500, "item": 3500, "Zebra": 700, "ähnlich": 900}
        profiles = [
            RULES,
            CORRUPT,
            SAMPLES / "rules.ldv",
            SAMPLES / "sparks.eventlog.zst",
            ODD / "decimal-comma.hp",
            self.write("exact.ldv", EXACT),
            self.write("NAMES.HP", hp(names, names)),
        ]
        outputs = {}
        for locale, sign in SIGNS.items():
            if locale != "C":
                self.tool("localedef", "-i", locale[:5], "-f", "UTF-8", self.folder / locale)
            env = {**os.environ, "LOCPATH": str(self.folder), "LC_ALL": locale}
            done = self.tool(os.environ["LDVPLOT_EMBEDDER"], baseline, *profiles, env=env)
            self.assertEqual(done.errors, sign)
            outputs[locale] = done.stdout.split(b"\n")
        self.assertIn(b"1.5G: 1610612736 bytes, 150 hundredths of G", outputs["C"])
        for locale, lines in outputs.items():
            with self.subTest(locale):
                for line, expected in zip(lines, outputs["C"], strict=True):
                    self.assertEqual(line, expected)


if __name__ == "__main__":
    main("localedef")
