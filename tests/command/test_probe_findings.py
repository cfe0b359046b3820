"""What is found in real programs, and where the advice leads."""

from haskell import *

LEAKS = {"grows", "thunks", "waste"}

# The command, the nursery, the first finding, its function and its holder.
LEAKING = [
    ("truths/Svc 1", "32m", "grows", "main", "IORef"),
    ("diagnoses/LazyRef", "256m", "thunks", "count", "IORef"),
    ("diagnoses/KeptInput", "256m", "waste", "parse", None),
    ("diagnoses/ThreadLeak", "256m", "grows", "serve", None),
    ("truths/Cache 100000", "4m", "grows", "render", "IORef"),
    ("truths/Slice", "32m", "grows", "download", None),
    ("truths/Acc", "8m", "thunks", "bump", None),
    ("diagnoses/UnreadChannel", "256m", "grows", "announce", "MVar"),
    ("diagnoses/LazyState", "128m", "thunks", "tick", "stack"),
    ("diagnoses/RetainedCaf", "64m", "grows", "squares", "CAF"),
    ("diagnoses/Subscribers", "64m", "grows", "connect", "TVar"),
    ("diagnoses/DeepLoop", "128m", "grows", "serve", "stack"),
]
HEALTHY = [
    ("diagnoses/EvictingCache", "32m"),
    ("truths/Svc 0", "32m"),
    ("truths/AccFixed", "8m"),
    ("diagnoses/BoundedQueue", "64m"),
    ("diagnoses/Memo", "16m"),
]


class RealPrograms(HaskellCase):
    def findings(self, command, nursery, way):
        name, *arguments = command.split()
        stacks = ["-xt"] if way and ghc_version() < (9, 2) else []
        self.run_quietly(probed(name, way), *arguments, "+RTS", *profile_flags(way), *stacks, *every_collection(nursery))
        self.even_out_the_clock()
        return self.summary(self.trace)["findings"]

    def test_a_leak_is_the_first_finding(self):
        for command, nursery, code, function, holder in LEAKING if THOROUGH else LEAKING[:4]:
            for way in [ORDINARY, PROFILED] if THOROUGH else [ORDINARY if "Svc" in command else PROFILED]:
                with self.subTest(command, way=way):
                    first = self.findings(command, nursery, way)[0]
                    self.assertEqual(first["code"], code)
                    # The runtime allocates a deep stack, so only its holder names the function.
                    self.assertIn(function if way else "", first["holder" if "DeepLoop" in command else "name"])
                    self.assertIn(holder or "", first.get("holder", ""))
                    if not way and code != "waste":
                        self.ldvplot("check", "--fail-on", code, self.hp, status=1)

    def test_a_healthy_program_has_none(self):
        for command, nursery in HEALTHY if THOROUGH else HEALTHY[:1]:
            for way in [ORDINARY, PROFILED] if THOROUGH else [ORDINARY]:
                with self.subTest(command, way=way):
                    self.assertFalse(LEAKS & {finding["code"] for finding in self.findings(command, nursery, way)})
                    self.ldvplot("check", "--fail-on", "grows,thunks", self.hp)

    @unittest.skipUnless(THOROUGH, "adds little to the others")
    def test_a_sawtooth_does_not_grow(self):
        self.findings("diagnoses/Sawtooth", "32m", ORDINARY)
        self.ldvplot("check", "--fail-on", "grows,thunks", self.hp, self.trace)


class Advice(HaskellCase):
    arguments = "30000"

    def follow(self, finding, program):
        """Runs the finding's commands with this build, and gives the findings that they lead to."""
        shutil.copy(program, self.folder / "prog")
        self.environment["PATH"] = f"{LDVPLOT.parent}:{os.environ['PATH']}"
        commands = finding["commands"].replace("ARGS", self.arguments)
        self.run_program("sh", "-ec", commands)
        return self.found(*commands.split("ldvplot summary ")[1].split()) if "ldvplot summary" in commands else None

    def found(self, *arguments):
        return {finding["code"]: finding for finding in self.summary(*arguments)["findings"]}

    def first_run(self, program, *flags):
        shutil.copy(program, self.folder / "prog")
        self.run_program("./prog", *self.arguments.split(), "+RTS", *flags)
        return self.found(self.hp)

    def test_it_leads_from_any_profile_to_the_source(self):
        found = self.first_run(probed("truths/Cache"), "-hT", *every_collection("2m"))
        # A .hp file lacks the run's flags, and the interval that it suggests follows the clock.
        found["grows"]["commands"] = re.sub(r"-i0\.\d+", "-i0 -V0 -A2m", found["grows"]["commands"])
        found = self.follow(found["grows"], probed("truths/Cache"))
        self.assertIn("IORef", found["grows"]["holder"])
        found = self.follow(found["grows"], probed("truths/Cache", PROFILED))
        self.assertIn("render", found["grows"]["name"])
        self.assertIsNone(self.follow(found["grows"], probed("truths/Cache", PROFILED)))
        self.assertIn("holders.svg", self.files())

    def test_each_blind_spot_goes_away(self):
        profiled = probed("truths/Cache", PROFILED)
        for code, program, flags in [
            ("reads-unseen", profiled, ["-hb"]),
            ("no-cost-centres", build("truths/Cache", "-prof", "-fforce-recomp"), ["-hc"]),
        ]:
            with self.subTest(code):
                found = self.first_run(program, *flags, *every_collection("8m"))
                self.assertNotIn(code, self.follow(found[code], profiled))

    def test_few_censuses_become_many(self):
        self.arguments, program = "20000 40 3", build("truths/Index")
        found = self.first_run(program, "-hT", *every_collection("64m"))
        self.assertNotIn("few-censuses", self.follow(found["few-censuses"], program))

    def test_cut_names_become_whole(self):
        self.arguments, program = "20000 20 3", build("truths/Index", *PROFILED)
        found = self.first_run(program, "-hc", "-L10", *every_collection("32m"))
        self.assertNotIn("names-cut", self.follow(found["names-cut"], program))

    def test_addresses_get_their_names(self):
        if ghc_version() < (9, 4):
            self.skipTest("needs -hi")
        found = self.first_run(build("truths/Cache"), "-hi", *every_collection("8m"))
        mapped = build("truths/Cache", "-finfo-table-map", "-fdistinct-constructor-tables")
        found = self.follow(found["no-info-tables"], mapped)
        self.assertIn("--binary", found["no-info-tables"]["commands"])
        self.assertNotIn("no-info-tables", self.follow(found["no-info-tables"], mapped))


if __name__ == "__main__":
    main_with_ghc()
