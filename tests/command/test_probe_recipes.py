"""Each way of linking the probe works, and the recipes in its page work as they are written."""

from haskell import *

SPLICE = b"""{-# LANGUAGE TemplateHaskell #-}
module Splice where
import Language.Haskell.TH
size :: Q Exp
size = [| 100000 :: Int |]
"""
MAIN = b"""{-# LANGUAGE TemplateHaskell #-}
import Foreign.StablePtr
import Splice
data Row = Row !Int
main = do
  let rows = [Row k | k <- [1 .. $size]]
  print (sum [k | Row k <- rows])
  _ <- newStablePtr rows
  print (sum [length (show k) | k <- [1 .. 200 * $size]])
"""
PACKAGE = b"""cabal-version: 2.0
name: demo
version: 1
build-type: Simple
library
  exposed-modules: Splice
  hs-source-dirs: src
  build-depends: base, template-haskell
  default-language: Haskell2010
executable demo
  main-is: Main.hs
  other-extensions: TemplateHaskell
  build-depends: base, demo
  default-language: Haskell2010
"""


def recipes(heading):
    page = (ROOT / "docs/probe.md").read_text()
    section = page.split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"```sh\n(.*?)```", section, re.S)


class Recipes(HaskellCase):
    def follow(self, recipe, trace, owner):
        self.environment["PATH"] = f"{LDVPLOT.parent}:{os.environ['PATH']}"
        self.run_program("bash", "-euc", recipe)
        summary = self.summary(trace)
        self.assertGreater(summary["waste"]["share"], 0.5)
        self.assertRegex(" ".join(each["name"] for each in summary["owners"][:2]), owner)
        (self.folder / trace).unlink()

    def with_ghc(self, heading, owner):
        self.write("Splice.hs", SPLICE)
        self.write("Main.hs", MAIN)
        (recipe,) = recipes(heading)
        self.follow(recipe, "Main.ldv", owner)

    def test_ghc_with_template_haskell(self):
        self.with_ghc("With ghc", r"Main\.Row")

    def test_ghc_with_template_haskell_and_profiling(self):
        self.with_ghc("Profiling with Template Haskell", r"main\.rows")

    @unittest.skipUnless(shutil.which("cabal"), "needs cabal")
    def test_cabal(self):
        sources = {"demo.cabal": PACKAGE, "src/Splice.hs": SPLICE, "Main.hs": MAIN}
        for name, text in sources.items():
            self.write(name, text)
        # With no repository in its configuration, cabal stays off the network.
        (workspace() / "config").write_text("")
        self.environment["CABAL_DIR"] = str(workspace())
        ordinary, profiled = recipes("With cabal")
        self.follow(ordinary, "demo.ldv", r"Main\.Row")
        self.follow(profiled, "demo.ldv", r"main\.rows")
        kept = {name: self.read(name) for name in self.files() if not name.startswith(".ldv/")}
        self.assertEqual(kept, {**sources, "demo.hp": kept["demo.hp"]})


class Linking(HaskellCase):
    def run_index(self, program, flag="-hT"):
        self.run_quietly(program, "20000", "40", "3", "+RTS", flag, *every_collection("8m"))
        return self.assert_sound()

    def test_each_installed_linker(self):
        for linker in filter(lambda name: shutil.which(f"ld.{name}"), ["bfd", "gold", "lld"]):
            with self.subTest(linker):
                self.run_index(probed("truths/Index", ORDINARY, f"-optl-fuse-ld={linker}"))

    def test_the_info_table_map_gives_places(self):
        if ghc_version() < (9, 6):
            self.skipTest("needs GHC 9.6")
        flags = ("-finfo-table-map", "-fdistinct-constructor-tables")
        summary = self.run_index(probed("truths/Index", flags), "-hi")
        row = next(owner for owner in summary["owners"] if "Row" in owner["name"])
        self.assertRegex(row["location"], r"Index\.hs:\d+")
        # The other sites name holders, such as frames, which are not in the heap.
        text = self.trace.read_text()
        sampled = set(re.findall(r"^SAMPLE \d+ \d+ (\d+)", text, re.M))
        addresses = {address for site, address in re.findall(r"^SITE (\d+) .*\t(0x\w+)$", text, re.M) if site in sampled}
        self.assertLessEqual(addresses, {name for c in censuses_in(self.hp) for name in c})

    def test_only_flags_are_printed(self):
        self.assertRegex(self.text("probe", "a/b"), r"^a/b/ldv_probe\.c( -opt\S+)+\n$")
        self.assertEqual(self.files(), ["a/b/ldv_probe.c"])

    def test_cabal_cannot_be_given_a_path_with_a_space(self):
        inside = self.write("a b/file", b"").parent
        self.refuses("probe", "--cabal", ".", cwd=inside, saying="elsewhere", status=2)


if __name__ == "__main__":
    main_with_ghc()
