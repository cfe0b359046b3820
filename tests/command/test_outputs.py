"""What an output may replace, and how."""

import gzip
import resource

from harness import *

SMALL = hp({"a": 10}, {"a": 20})
BIG = hp({"a": 1000}, {"a": 2000})
ROOT_USER = os.geteuid() == 0
# Permissions bind root too, once it has no capabilities.
POWERLESS = ["setpriv", "--bounding-set=-all", "--inh-caps=-all"] if ROOT_USER else []


def limit_files_to(size):
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


class Failures(Case):
    def test_a_summary_that_lacks_an_input_is_not_saved(self):
        inputs = [self.write("big.hp", BIG), self.write("small.hp", SMALL)]
        self.ldvplot("summary", "-o", "b.json", *inputs)
        earlier = self.read("b.json")
        self.write("small.hp", b"")
        for name in ("b.json", "new.json"):
            self.refuses("summary", "-o", name, *inputs, saying="empty(.|\n)*not written")
        self.assertEqual(self.read("b.json"), earlier)
        self.assertEqual(self.files(), ["b.json", "big.hp", "small.hp"])
        self.assertIn("big.hp", self.text("summary", *inputs, status=3))

    def test_the_report_of_a_check_is_written_all_the_same(self):
        self.write("report.md", b"earlier")
        self.ldvplot("check", "-o", "report.md", self.write("big.hp", BIG), "none.hp", status=3)
        self.assertIn(b"big.hp", self.read("report.md"))

    def test_hp2ps_replaces_both_files_or_neither(self):
        self.write("run.hp", BIG)
        self.write("run.ps", b"earlier")
        os.symlink("/dev/full", self.folder / "run.aux")
        self.refuses("hp2ps", "run", saying="run.aux: .*No space left")
        os.remove(self.folder / "run.aux")
        os.mkdir(self.folder / "run.aux")
        self.refuses("hp2ps", "run", saying="run.aux: .*directory")
        self.refuses("hp2ps", "-p", "run", saying="run.aux: error: cannot read")
        self.assertEqual((self.read("run.ps"), self.files()), (b"earlier", ["run.hp", "run.ps"]))

    def test_a_batch_replaces_all_formats_of_an_input_or_none(self):
        self.write("out/run.svg", b"earlier")
        os.mkdir(self.folder / "out/run.png")
        self.write("run.hp", BIG)
        self.refuses("--out-dir=out", "--format=svg,png", "run.hp", saying="run.png")
        self.assertEqual(self.read("out/run.svg"), b"earlier")
        self.assertEqual(self.files("out"), ["index.html", "run.svg"])

    def test_a_batch_that_draws_nothing_keeps_its_gallery(self):
        self.ldvplot("--out-dir=out", RULES)
        earlier = self.read("out/index.html")
        self.refuses("--out-dir=out", "mistyped.hp", saying="No such file")
        self.assertEqual(self.read("out/index.html"), earlier)

    def test_help_that_cannot_be_written(self):
        for arguments in ("--help", "--version", "check --help", "hp2ps --help"):
            done = self.tool("sh", "-c", f'"$0" {arguments} >/dev/full', LDVPLOT, status=3)
            self.assertIn("No space left", done.errors)


class Profiles(Case):
    def spares(self, name, data, *arguments, status=2):
        self.write(name, data)
        self.refuses(*arguments, saying=f"{name}: error: this is a profile", status=status)
        self.assertEqual(self.read(name), data)

    def test_by_its_name(self):
        for name in ("x.hp", "x.HP.gz", "x.eventlog", "x.ldv.zst"):
            self.spares(name, b"", "summary", "--format=json", "-o", name, RULES)

    def test_by_its_first_bytes(self):
        samples = BIG[BIG.index(b"BEGIN_SAMPLE") :]
        for data in (
            BIG,
            BIG[:10],
            gzip.compress(BIG),
            BIG.decode().encode("utf-16"),
            b"\0" * 100000 + samples[5:],
            b"# a note\n" + (SAMPLES / "rules.ldv").read_bytes(),
            (SAMPLES / "sparks.eventlog.zst").read_bytes(),
        ):
            self.spares("saved", data, "--format=svg", "-o", "saved", RULES)

    def test_in_every_command(self):
        self.write("run.hp", SMALL)
        for command in (["summary"], ["table"], ["check"], ["diff", RULES]):
            self.spares("out.txt", BIG, *command, "-o", "out.txt", "run.hp")
        self.spares("run.svg", BIG, "run.hp")
        self.spares("run.svg", BIG, "--out-dir=.", "run.hp", status=3)
        self.spares("run.aux", BIG, "hp2ps", "run")
        self.spares("run.ps", BIG, "hp2ps", "run")

    def test_an_output_that_quotes_a_profile_is_none(self):
        path = self.write("run.hp", hp({"x BEGIN_SAMPLE 1": 5}, {"LDV_TRACE 1": 5}))
        for name, command in [("a.svg", "chart"), ("a.csv", "table"), ("a.txt", "summary")]:
            self.write(name, gzip.compress(b"notes")[:-9] + b"damaged")
            for _ in range(2):
                self.ldvplot(command, "-o", name, path)
            self.assertIn(b"BEGIN_SAMPLE", self.read(name))


class Replacing(Case):
    def setUp(self):
        super().setUp()
        self.chart = self.svg(RULES).encode()

    def tearDown(self):
        self.assertEqual([name for name in self.files() if "tmp" in name], [])

    def replaces_whole_or_not_at_all(self, name, under=()):
        """Whether the earlier file is longer or shorter than the new one."""
        command = [*under, LDVPLOT, "-o", name, RULES]
        for earlier in (b"short", b"long" * len(self.chart)):
            self.write(name, earlier)
            self.tool(*command, status=3, preexec_fn=limit_files_to(4096))
            self.assertEqual(self.read(name), earlier)
            self.tool(*command)
            self.assertEqual(self.read(name), self.chart)

    def test_a_dangling_link_is_followed(self):
        os.mkdir(self.folder / "site")
        os.symlink("site/next.svg", self.folder / "d.svg")
        os.symlink("real.svg", self.folder / "site/next.svg")
        self.ldvplot("-o", "d.svg", RULES, status=3, preexec_fn=limit_files_to(4096))
        self.assertEqual(self.files(), [])
        self.ldvplot("-o", "d.svg", RULES)
        self.assertEqual(self.read("site/real.svg"), self.chart)
        self.assertTrue((self.folder / "d.svg").is_symlink())

    def test_a_loop_of_links_is_left(self):
        os.symlink("loop.svg", self.folder / "loop.svg")
        self.refuses("-o", "loop.svg", RULES, saying="cannot write")
        self.assertTrue((self.folder / "loop.svg").is_symlink())

    def test_hard_links_are_kept(self):
        os.link(self.write("a.svg", b""), self.folder / "b.svg")
        self.replaces_whole_or_not_at_all("a.svg")
        self.assertEqual(self.read("b.svg"), self.chart)

    @unittest.skipUnless(ROOT_USER, "only root can give a file away")
    def test_another_owner_is_kept(self):
        path = self.write("theirs.svg", b"")
        os.chown(path, 1234, 5678)
        path.chmod(0o666)
        for under in ([], POWERLESS):
            self.replaces_whole_or_not_at_all("theirs.svg", under)
            about = path.stat()
            self.assertEqual((about.st_uid, about.st_gid, about.st_mode), (1234, 5678, 0o100666))

    def test_extended_attributes_are_kept(self):
        path = self.write("a.svg", b"")
        try:
            os.setxattr(path, "user.note", b"kept")
        except OSError:
            self.skipTest("needs extended attributes")
        self.replaces_whole_or_not_at_all("a.svg")
        self.assertEqual(os.getxattr(path, "user.note"), b"kept")

    def test_a_writable_file_in_a_read_only_folder(self):
        folder = self.write("locked/a.svg", b"").parent
        folder.chmod(0o555)
        self.addCleanup(folder.chmod, 0o755)
        self.replaces_whole_or_not_at_all("locked/a.svg", POWERLESS)
        self.tool(*POWERLESS, LDVPLOT, "-o", "locked/new.svg", RULES, status=3)

    def test_a_read_only_file_is_refused(self):
        self.write("a.svg", b"earlier").chmod(0o444)
        self.tool(*POWERLESS, LDVPLOT, "-o", "a.svg", RULES, status=3)
        self.assertEqual(self.read("a.svg"), b"earlier")

    def with_own_mounts(self, script):
        private = ["unshare", "--map-root-user", "--mount"]
        if not shutil.which("unshare") or subprocess.run([*private, "true"]).returncode != 0:
            self.skipTest("needs mount namespaces")
        return self.tool(*private, "sh", "-ec", script, LDVPLOT, RULES)

    def test_a_file_that_is_a_mount_point(self):
        self.write("outside.svg", b"earlier")
        self.write("inside.svg", b"")
        self.with_own_mounts('mount --bind outside.svg inside.svg; "$0" -o inside.svg "$1"')
        self.assertEqual(self.read("outside.svg"), self.chart)

    def test_a_disk_that_fills_while_a_file_is_copied_into(self):
        os.mkdir(self.folder / "disk")
        done = self.with_own_mounts(
            f"""mount -t tmpfs -o size={len(self.chart) * 3 // 2} none disk
            echo earlier >disk/a.svg; ln disk/a.svg disk/b.svg
            "$0" -o disk/a.svg "$1" || cat disk/a.svg"""
        )
        self.assertEqual(done.stdout, b"earlier\n")
        self.assertIn("No space left", done.errors)


class Descriptors(Case):
    def shell(self, line, **options):
        return self.tool("sh", "-c", f'"$0" {line}', LDVPLOT, **options)

    def test_messages_never_land_in_a_chart(self):
        for i in range(24):
            self.write(f"in/{i}.hp", CORRUPT.read_bytes())
        self.shell("--lenient -j4 --out-dir open in")
        for closed in ("2>&-", "<&- >&- 2>&-"):
            self.shell(f"--lenient -j4 --out-dir closed in {closed}")
            for name in self.files("open"):
                self.assertTrue(self.read(f"closed/{name}") == self.read(f"open/{name}"), name)

    def test_using_a_closed_one_fails(self):
        self.write("run.hp", BIG)
        self.assertIn("cannot write", self.shell("summary run.hp >&-", status=3).errors)
        self.assertIn("cannot read", self.shell("summary - <&-", status=3).errors)

    def test_a_batch_outlives_the_reader_of_its_messages(self):
        reader, writer = os.pipe()
        os.close(reader)
        command = [LDVPLOT, "--lenient", "--out-dir", self.folder, CORRUPT, RULES]
        self.assertEqual(subprocess.run(command, stderr=writer).returncode, 0)
        os.close(writer)
        self.assertEqual(self.files(), ["corrupt-tally.svg", "index.html", "rules-hb.svg"])


class Folders(Case):
    def found(self, folder):
        return [profile["file"] for profile in self.json("summary", folder)["profiles"]]

    def test_a_link_to_a_folder_is_followed(self):
        self.write("top/small.hp", SMALL)
        self.write("elsewhere/big.hp", BIG)
        os.symlink("../elsewhere", self.folder / "top/nightly")
        self.assertIn("top/nightly/big.hp", self.text("check", "--max-peak=100", "top", status=1))
        self.ldvplot("--out-dir=out", "top")
        self.assertEqual(self.files("out"), ["index.html", "nightly/big.svg", "small.svg"])

    def test_a_loop_is_not(self):
        for name in ("outside.hp", "top/a/a.hp", "top/b/b.hp"):
            self.write(name, SMALL)
        links = {"0": "b", "a/b": "../b", "b/a": "../a", "a/up": "../..", "me": "."}
        for link, target in links.items():
            os.symlink(target, self.folder / "top" / link)
        self.assertEqual(self.found("top"), ["top/a/a.hp", "top/b/b.hp"])
        self.assertEqual(self.found("top/a"), ["top/a/a.hp", "top/a/b/b.hp"])

    def test_what_is_skipped_is_named(self):
        self.write("in/run.hp", SMALL)
        os.mkfifo(self.folder / "in/pipe.hp")
        os.symlink("pipe.hp", self.folder / "in/link.hp")
        os.symlink("gone", self.folder / "in/nightly")
        done = self.ldvplot("--out-dir=out", "in")
        skipped = re.findall(r"in/(\S+): warning: skipped", done.errors)
        self.assertEqual(skipped, ["link.hp", "nightly", "pipe.hp"])
        self.assertEqual(self.files("out"), ["index.html", "run.svg"])

    def test_a_folder_that_cannot_be_entered_fails_a_check(self):
        self.write("top/small.hp", SMALL)
        hidden = self.write("top/hidden/big.hp", BIG).parent
        self.addCleanup(hidden.chmod, 0o755)
        for mode in (0o444, 0o111):
            hidden.chmod(mode)
            done = self.tool(*POWERLESS, LDVPLOT, "check", "--max-peak=100", "top", status=3)
            self.assertEqual(done.errors.count("cannot search"), 1)


if __name__ == "__main__":
    main(*POWERLESS[:1])
