"""ldvplot hp2ps, beside the real hp2ps."""

from harness import *

# No two bands tie here: hp2ps orders those that do by its hash table.
DISTINCT = hp(
    *(
        {
            f"band{chr(97 + j * 7 % 26)}": (j + 3) ** 2 * (7 + i * j % 11) + j
            for j in range(26)
            if (i + j) % 9
        }
        for i in range(12)
    )
)


class Hp2ps(Case):
    def setUp(self):
        super().setUp()
        for name in ("real", "ours"):
            (self.folder / name).mkdir()
        self.write("run.hp", DISTINCT)
        self.write("rules.hp", RULES.read_bytes())

    def both(self, *arguments):
        self.tool("hp2ps", *arguments, cwd=self.folder / "real")
        self.ldvplot("hp2ps", *arguments, cwd=self.folder / "ours")
        self.assertEqual(self.files("ours"), self.files("real"))

    def order(self, name):
        lines = re.findall(r"ORDER (\S+) (\d+)", self.read(name).decode())
        return [band for band, _ in sorted(lines, key=lambda line: int(line[1]))]

    def test_the_same_files_and_band_order(self):
        for flags in (
            [],
            ["-c"],
            ["-d"],
            ["-i"],
            ["-i+"],
            ["-i-"],
            ["-m5"],
            ["-m0"],
            ["-m30"],
            ["-d", "-m4"],
            ["-cd"],
            ["-e8in", "-b", "-y"],
            ["-g", "-s", "-M"],
        ):
            for name in ("run", "rules"):
                with self.subTest(flags=flags, name=name):
                    self.both("-t0", *flags, f"../{name}.hp")
                    self.assertEqual(self.order(f"ours/{name}.aux"), self.order(f"real/{name}.aux"))

    def test_each_reuses_the_others_aux_file(self):
        self.both("-t0", "-m0", "-d", "../run")
        expected, ours, real = (
            self.order("real/run.aux"),
            self.read("ours/run.aux"),
            self.read("real/run.aux"),
        )
        self.write("real/run.aux", ours)
        self.write("ours/run.aux", re.sub(rb"Y_RANGE \S+", b"Y_RANGE 9000000.00", real))
        self.both("-t0", "-m0", "-p", "../run")
        self.assertEqual(
            (self.order("ours/run.aux"), self.order("real/run.aux")), (expected, expected)
        )
        self.assertIn(b"Y_RANGE 9000000.00", self.read("ours/run.aux"))

    def test_trace_bands_join_other(self):
        self.both("-t5", "-m0", "../run")
        self.assertEqual(self.order("ours/run.aux"), ["OTHER", *self.order("real/run.aux")])

    def test_standard_input_and_a_link_named_hp2ps(self):
        os.symlink(LDVPLOT, self.folder / "hp2ps")
        done = self.tool("./hp2ps", "-e6in", "-p", stdin=DISTINCT, cwd=self.folder)
        self.assertIn("-p is ignored", done.errors)
        self.assertRegex(done.stdout, rb"^%!PS-Adobe-3.0 EPSF(.|\n)*%%BoundingBox: 0 0 432 288")
        self.assertEqual(self.files(), ["hp2ps", "rules.hp", "run.hp"])

    def test_none_of_its_faults(self):
        self.write("bad.ps", b"earlier")
        self.write("bad.hp", b"")
        self.refuses("hp2ps", "bad", saying="empty")
        self.assertEqual(self.read("bad.ps"), b"earlier")
        for flag in ("-z", "-t6", "-e1in", "-mx"):
            self.refuses("hp2ps", flag, "run", saying=flag, status=2)
        self.refuses("hp2ps", "-p", "run", saying="run.aux")
        self.assertIn("warning: invariants", self.ldvplot("hp2ps", CORRUPT).errors)


if __name__ == "__main__":
    main("hp2ps")
