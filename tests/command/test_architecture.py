"""The folders depend on one another as docs/architecture.md says."""

import graphlib

from harness import *

DATA = {"base", "core", "read", "analysis"}
DRAWING = {"base", "chart", "render"}
MAY_INCLUDE = {
    "core": {"base"},
    "read": {"base", "core"},
    "analysis": DATA,
    "chart": {"base"},
    "render": DRAWING,
    "present": DATA | DRAWING,
    "report": DATA | {"present"},
    "page": DATA | DRAWING | {"present", "report"},
}


class Architecture(Case):
    def test_includes_run_one_way(self):
        for path in ROOT.glob("src/*/*.[ch]"):
            own, text = path.parent.name, path.read_text()
            included = set(re.findall(r'#include "(\w+)/', text))
            self.assertLessEqual(included, MAY_INCLUDE.get(own, set()) | {own}, path)
            if own in DATA | {"chart"}:
                self.assertNotIn("cairo_", text, path)
            if own in ("chart", "render"):
                self.assertNotRegex(text, r"ldv_(analysis|diff)\b", path)

    def test_no_files_call_each_other_in_a_circle(self):
        home, uses = {}, {}
        for folder in ("src/libldvplot_internal.a.p", "ldvplot.p"):
            for path in (LDVPLOT.parent / folder).glob("*.c.o"):
                listing = self.tool("nm", "-g", path).stdout.decode()
                uses[path.name] = re.findall(r" U (\w+)", listing)
                home.update((name, path.name) for name in re.findall(r" T (\w+)", listing))
        self.assertGreater(len(uses), 60)
        graph = {user: {home[name] for name in used if name in home} for user, used in uses.items()}
        graphlib.TopologicalSorter(graph).prepare()

    def test_every_public_call_is_exported_and_states_its_contract(self):
        headers = "".join(path.read_text() for path in ROOT.glob("include/ldvplot/*.h"))
        calls = re.findall(r"(.*)\nLDV_API [^(]*\b(ldv_\w+)\(", headers)
        self.assertEqual([name for above, name in calls if not above.endswith("*/")], [])
        exported = re.findall(r"(ldv_\w+);", (ROOT / "abi/ldvplot.map").read_text())
        self.assertCountEqual([name for _, name in calls], exported)

    def test_the_librarys_messages_name_no_flag_of_the_command(self):
        flags = set(re.findall(r"--[a-z-]+", self.text("check", "--help") + self.text("diff", "--help")))
        self.assertIn("--from", flags)
        for folder in DATA | DRAWING | {"present"}:
            # A finding's next step is a command, and so is meant to name them.
            for path in set(ROOT.glob(f"src/{folder}/*.c")) - {ROOT / "src/analysis/next_steps.c"}:
                self.assertEqual(set(re.findall(r"--[a-z-]+", "".join(re.findall(r'".*"', path.read_text())))) & flags, set(), path)


if __name__ == "__main__":
    main("nm")
