"""The profiled program's arguments may hold a password, so they are not published unseen."""

from harness import *

SECRET = "hunter2"
PROFILE = hp({"a": 1}, {"a": 2}, job=f"server --db app:{SECRET}@db +RTS x -y{SECRET} +RTS -hc -K8m")
PICTURES = ["svg", "pdf", "png", "ps", "eps"]


class Arguments(Case):
    def outputs(self, *options):
        """Every output, with what is packed or drawn as glyphs turned into text."""
        path = self.write("run.hp", PROFILE)
        commands = [["--format", form, path] for form in [*PICTURES, "html"]]
        commands += [["summary", "--format", form, path] for form in ("text", "md", "json")]
        commands += [["diff", "--format", form, path, path] for form in [*PICTURES, "json"]]
        for command in commands:
            done = self.ldvplot(*command, "-o", "-", *options)
            text, form = done.stdout + done.stderr, command[command.index("--format") + 1]
            if form == "pdf":
                text += self.tool("pdfinfo", self.write("o.pdf", done.stdout)).stdout
                text += self.tool("pdftotext", "o.pdf", "-").stdout
            yield form, text

    def test_no_output_has_them(self):
        for form, text in self.outputs():
            self.assertNotIn(SECRET.encode(), text, form)
        self.assertEqual(self.summary(PROFILE)["job"], "server … +RTS -hc -K8m")
        self.ldvplot("--out-dir", "site", "--format", "svg,html", "run.hp")
        for name in self.files("site"):
            self.assertNotIn(SECRET.encode(), self.read("site/" + name))

    def test_pictures_do_not_depend_on_them(self):
        for form in PICTURES:
            drawn = [self.ldvplot("--format", form, data).stdout for data in (PROFILE, PROFILE.replace(b"hunter2", b"x"))]
            self.assertTrue(drawn[0] == drawn[1], form)

    def test_they_can_be_asked_for(self):
        for form, text in self.outputs("--show-arguments"):
            if form not in ("png", "ps", "eps"):
                self.assertIn(SECRET.encode(), text, form)

    def test_the_hp2ps_mode_shows_them(self):
        drawn = [self.ldvplot("hp2ps", stdin=data).stdout for data in (PROFILE, PROFILE.replace(b"hunter2", b"x"))]
        self.assertTrue(drawn[0] != drawn[1])

    def test_each_form_of_job(self):
        for job, shown in [
            ("prog +RTS -hc", "prog +RTS -hc"),
            ("prog", "prog"),
            ("prog a b", "prog …"),
            ("prog a +RTS -hc -RTS b", "prog … +RTS -hc"),
            ("prog +RTS -hc --RTS -b", "prog … +RTS -hc"),
            ('""prog a b +RTS -hc', '"prog … +RTS -hc'),
        ]:
            self.assertEqual(self.summary(hp({"a": 1}, job=job))["job"], shown)
        self.assertRegex(self.summary(SAMPLES / "rules-hb.eventlog.zst")["job"], r"^rules … \+RTS -hb")
        self.assertRegex(self.summary(SAMPLES / "rules.ldv")["job"], r"^rules … \+RTS -hb")


if __name__ == "__main__":
    main("pdfinfo", "pdftotext")
