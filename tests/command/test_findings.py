"""Findings, the gate that fails on them, and what a diff leads with."""

import random

from eventlogs import *
from harness import *
from test_holders import HOLDERS
from test_observed import censuses, trace

MIB = 1 << 20
JOB = "demo secret +RTS -hT -K100M -M2G"


def shaped(shape, band="Data.Map.Internal.Bin", count=60, seed=0, job=JOB):
    """A steady table of 20 MiB with some noise, and a band of `shape(t)` MiB for t from 0 to 1."""
    dice = random.Random(seed)
    return hp(
        *(
            {"main:Main.Row": 20 * MIB, "ghc-prim:GHC.Types.I#": dice.randrange(MIB), band: int(MIB * shape(i / (count - 1)))}
            for i in range(count)
        ),
        job=job,
    )


def leaking_trace(site=1, read=False, count=20):
    """One more MiB at each census, held by an IORef."""
    lines = []
    for era in range(1, count + 1):
        lines += [f"READ {n} {era} {era}" for n in range(1, era) if read]
        lines += [f"SAMPLE {era} {era} {site} {MIB} 0 {int(site != 3)}", f"HELD {era} 2", f"CENSUS {era} {era} {era * MIB}"]
    return trace(*HOLDERS, *lines)


def level_trace(void, arrays, unit=MIB, spacing=0):
    """A hundred units: some are never read, some are arrays, and the others are read to the end."""
    used = range(void + arrays + 1, 101)
    samples = [f"SAMPLE {n} 1 3 {unit} 0 0" if void < n <= void + arrays else f"SAMPLE {n} 1 1 {unit} {spacing} 1" for n in range(1, 101)]
    first, *others = censuses(10, 100 * unit)
    return trace(*samples, first, *(f"READ {n} 2 2" for n in used), *others, *(f"READ {n} 11 11" for n in used))


class Finding(Case):
    def found(self, *arguments, **options):
        return {finding["code"]: finding for finding in self.summary(*arguments, **options)["findings"]}


class Growth(Finding):
    def test_what_keeps_rising_grows(self):
        for name, shape in {
            "a line": lambda t: 10 * t,
            "a slow leak": lambda t: 0.7 * t,
            "a curve that steepens": lambda t: 10 * t * t,
            "a curve that flattens": lambda t: 10 * t**0.5,
            "steps": lambda t: int(10 * t),
            "a sawtooth on a slope": lambda t: 10 * t + 3 * (12 * t % 1),
            "freed as the program ends": lambda t: 10 * t * (t < 0.97),
        }.items():
            for seed in range(3):
                found = self.found(shaped(shape, seed=seed))
                self.assertEqual(list(found), ["grows"], name)
                self.assertEqual(found["grows"]["name"], "Data.Map.Internal.Bin", name)

    def test_nothing_else_does(self):
        for name, shape in {
            "level": lambda t: 10,
            "built at the start": lambda t: 10 * min(1, 4 * t),
            "a cache that fills": lambda t: 10 * min(1, 1.6 * t),
            "a sawtooth": lambda t: 10 * (7 * t % 1),
            "two teeth": lambda t: 10 * (1.99 * t % 1),
            "one step": lambda t: 10 * (t > 0.7),
            "a hump": lambda t: 40 * t * (1 - t),
            "too little": lambda t: 0.2 * t,
        }.items():
            for seed in range(3):
                self.assertEqual(self.found(shaped(shape, seed=seed)), {}, name)
        self.assertIn("No findings: nothing keeps growing by 256 KiB or more.", self.text("summary", shaped(lambda t: 1)))

    def test_it_needs_five_censuses(self):
        self.assertEqual(list(self.found(shaped(lambda t: 40 * t, count=5))), ["grows"])
        self.assertEqual(list(self.found(shaped(lambda t: 40 * t, count=4))), ["few-censuses"])

    def test_it_follows_the_window(self):
        data = shaped(lambda t: 10 * min(1, 2 * t))
        self.assertEqual((list(self.found(data)), list(self.found(data, "--to", "28"))), ([], ["grows"]))

    def test_thunks_come_first(self):
        self.assertEqual(list(self.found(shaped(lambda t: 10 * t, "THUNK_2_0"))), ["thunks", "grows"])
        self.assertEqual(list(self.found(shaped(lambda t: 30 * (4 * t % 1), "THUNK_2_0"))), ["thunks"])
        self.assertEqual(list(self.found(shaped(lambda t: 30, "THUNK_2_0"))), [])

    def test_a_cut_name_is_not_taken_for_a_whole_one(self):
        for label, who in {
            "(7)journal.b/journal/mai...": "journal",
            "(7)journal/handleRequest...": "journal",
            "(7)journal/serve.everyCl...": "journal/serve",
            "(7)appendToTheJournalOfR...": "appendToTheJournalOfR...",
        }.items():
            self.assertIn(f"from “{who}”.", self.found(hp(*({label: t * MIB} for t in range(1, 7))))["grows"]["text"])

    def test_a_retainer_set_keeps_its_number(self):
        data = shaped(lambda t: 30 * t, band="(41)lookupCache", job="p +RTS -hr")
        self.assertIn("“(41)lookupCache”", self.found(data)["grows"]["text"])

    def test_a_retainer_holds_data_and_does_not_allocate_it(self):
        self.write("p.hp", hp(*({"(5)go": t * MIB} for t in range(1, 7)), job="p +RTS -hr"))
        self.write("p.prof", b"SET 5 = {<Store.go,Main.main>}\n")
        self.assertIn("MiB, held by “go”.", self.found("p.hp")["grows"]["text"])

    def test_an_owner_of_only_some_of_it_is_said_to_be_so(self):
        rows = (sample(t, {"0x10": t * MIB, "0x20": 3 * t * MIB}) for t in range(1, 7))
        self.assertIn("partly from", self.found(log(profile("i"), info_table(16, "go", "Int", 1), *rows))["grows"]["text"])

    def test_a_kind_of_data_that_is_only_some_of_it_is_said_to_be_so(self):
        rows = ({"Main.Row": 2 * t * MIB, **{f"Main.C{n}": t * MIB for n in range(8)}} for t in range(1, 7))
        self.assertIn(": partly “Main.Row”.", self.found(hp(*rows, job=JOB))["grows"]["text"])

    def test_a_kind_of_data_is_not_put_down_to_those_who_made_the_rest(self):
        rows = ({"(1)PINNED": t * MIB, "(2)load/main": 3 * t * MIB} for t in range(1, 7))
        self.assertIn("partly pinned byte arrays, from “load”.", self.found(hp(*rows))["grows"]["text"])

    def test_a_function_without_a_place_takes_none_from_another_module(self):
        nowhere = "<no location info>"
        centres = [cost_centre(1, "main", "Main", "Main.hs:9:1"), cost_centre(2, "main1", "Main", nowhere), cost_centre(3, "$wgo", "Log.Parse", nowhere)]
        for stack, words, location in [((2, 1), "“main1” (Main.hs:9).", "Main.hs:9:1"), ((3, 2, 1), "“$wgo” (Log.Parse).", None)]:
            summary = self.summary(log(profile("c"), *centres, *(sample(t, {stack: t * MIB}) for t in range(1, 7))))
            self.assertIn(words, summary["findings"][0]["text"])
            self.assertEqual([summary[key][0].get("location") for key in ("findings", "bands")], [location] * 2)

    def test_each_name_is_code_in_markdown(self):
        self.assertIn("`Bin` from `load/all` (Store.hs:7)", self.text("summary", "--format", "md", leaking_trace()))

    def test_a_trace_says_who_allocated_it_and_what_holds_it(self):
        data = leaking_trace()
        grows = self.found(data)["grows"]
        self.assertEqual(
            [grows[key] for key in ("name", "location", "holder", "bytes")],
            ["load/all/main", "Store.hs:7:1-9", "the IORef made in newCache", 20 * MIB],
        )
        blame = "from “load/all” (Store.hs:7), held by the IORef made in newCache"
        self.assertRegex(grows["text"], f"^Grows steadily to 20.0 MiB: “Bin” {re.escape(blame)}.*Little of it is read again")
        self.assertIn(blame, self.svg(data))
        self.assertEqual(list(self.found(data)), ["grows", "waste"])
        self.assertEqual(list(self.found(leaking_trace(read=True))), ["grows"])
        self.assertEqual(list(self.found(leaking_trace(site=3))), ["grows", "arrays"])


class Waste(Finding):
    def test_unseen_arrays_make_it_a_lower_bound(self):
        self.assertIn("again is 40% of heap-time", self.found(level_trace(40, 5))["waste"]["text"])
        self.assertIn("again is at least 40% of heap-time", self.found(level_trace(40, 30))["waste"]["text"])

    def test_data_with_no_holder_and_no_function_is_named_by_what_it_is(self):
        lines = ["SITE 1 -\tconstructor\tRow", "HOLDER 1 - -\tstable", f"SAMPLE 1 1 1 {MIB} 0 1", "SAMPLE 2 1 1 8 0 1", "HELD 2 1"]
        data = trace(*lines, *censuses(10, MIB + 8), head="LDV_TRACE 2\n")
        self.assertIn("of that is “Row”", self.found(data)["waste"]["text"])


class NoFindings(Finding):
    def said(self, data):
        self.assertEqual(self.found(data), {})
        return re.search(r"No findings.*?\.", " ".join(self.text("summary", data).split()))[0]

    def test_little_waste_is_claimed_only_where_it_is_sure(self):
        claim = "less than a quarter of heap-time is wasted"
        self.assertIn(claim, self.said(level_trace(15, 9)))
        for why, data, status in [
            ("the arrays may be waste too", level_trace(24, 9), 3),
            ("it is most of the heap, but too few bytes for a finding", level_trace(60, 0, unit=4096), 0),
            ("the margin reaches past a quarter", level_trace(24, 0, spacing=10 * MIB), 0),
        ]:
            with self.subTest(why):
                self.assertNotIn(claim, self.said(data))
                self.ldvplot("check", "--fail-on", "waste", data, status=status)

    def test_only_what_was_judged_is_said_not_to_grow(self):
        shifting = hp(*({"1": (9 - t) * MIB, "2": t * MIB} for t in range(9)), job="p +RTS -he")
        self.assertIn("the heap does not keep growing", self.said(shifting))

    def test_a_filtered_run_says_nothing_of_the_whole_heap(self):
        for size in (100, MIB):
            self.assertIn("this run's filter", self.said(hp(*[{"(1)f": size}] * 6, job="p +RTS -hc -hmMain")))

    def test_sizes_are_given_only_in_bytes(self):
        small = hp(*[{"(1)f": 100}] * 6)
        self.assertIn("every census is under 256 KiB", self.said(small))
        self.assertEqual(self.said(small.replace(b'"bytes"', b'"words"')), "No findings.")


class BlindSpots(Finding):
    def level(self, bands, job):
        return hp(*[{name: size * MIB for name, size in bands.items()}] * 6, job=job)

    def test_each_has_its_next_run(self):
        for bands, job, code, command in [
            ({"MAIN": 9, "(1)f/main": 1}, "p a +RTS -hc -K9M", "no-cost-centres", "./p ARGS +RTS -hc -L200 -K9M"),
            ({"0x401000": 9}, "p +RTS -hi", "no-info-tables", "./p +RTS -hi -l"),
            ({"(1)parseEverything...": 4, "(2)parseEverything...": 4}, "p +RTS -hc -L20", "names-cut", "./p +RTS -hc -L160"),
            ({"PINNED": 9, "(1)f": 1}, "p +RTS -hc -c", "arrays", "./p +RTS -hc"),
        ]:
            found = self.found(self.level(bands, job))
            self.assertEqual(list(found), [code])
            self.assertEqual(found[code]["commands"].splitlines()[0], command)

    def test_ghcs_own_biography_is_never_waste(self):
        self.assertEqual(list(self.found(RULES)), ["reads-unseen"])
        self.assertEqual(self.found(CORRUPT, status=1), {})

    def test_live_data_that_no_census_counts(self):
        def run(live, heap):
            rows = (sample(t, {"ARR_WORDS": 1000}) + memory(t, "live", live) + memory(t, "heap", heap * t) for t in range(1, 7))
            return log(arguments("./p", "+RTS", "-hT"), profile("T"), *rows)

        self.assertIn("Live data reaches 50.0 MiB", self.found(run(50 * MIB, 20 * MIB))["outside-census"]["text"])
        self.assertIn("The heap reaches 120 MiB", self.found(run(2000, 20 * MIB))["outside-census"]["text"])
        self.assertEqual(self.found(run(2000, MIB)), {})

    def test_a_command_takes_nothing_that_a_shell_would_run(self):
        self.write("a;b.ldv", leaking_trace())
        self.assertRegex(self.found("a;b.ldv")["grows"]["commands"], r"^ldvplot [-\w. ]+ FILE$")
        found = self.found(shaped(lambda t: 9 * t, job="$(x) secret +RTS -hT -K`y` -A9m"))
        self.assertEqual(found["grows"]["commands"], "./PROGRAM ARGS +RTS -hT -A9m\nldvplot summary PROGRAM.ldv")

    def test_the_commands_on_a_file_work(self):
        centres = [cost_centre(n, "f", f"App.Rules.R{n}") for n in range(1, 21)]
        spread = log(profile("c"), *centres, *(sample(t, {(n,): MIB for n in range(1, 21)}) + memory(t, "live", 99 * MIB) for t in range(1, 7)))
        ran = set()
        for data in (leaking_trace(), leaking_trace(site=2), leaking_trace(site=3), spread):
            self.write("input", data)
            for code, finding in self.found("input").items():
                program, *words = finding["commands"].split()
                self.assertEqual(program, "ldvplot")
                self.ldvplot(*words)
                self.assertIn(b"<svg", self.read(words[words.index("-o") + 1]))
                ran.add(code)
        self.assertEqual(ran, {"grows", "thunks", "waste", "arrays", "concentrated", "outside-census"})


class Gate(Case):
    def test_it_fails_on_the_codes_that_it_is_given(self):
        leak = shaped(lambda t: t)
        for form in ("text", "md", "json"):
            self.assertRegex(self.text("check", "--fail-on", "thunks,grows", "--format", form, leak, status=1), "Grows steadily.*Bin")
        self.ldvplot("check", "--fail-on", "thunks", leak)
        self.ldvplot("check", "--fail-on", "grows, waste", shaped(lambda t: 1))
        self.refuses("check", "--fail-on", "grow", leak, saying='"grow" is not the code', status=2)

    def test_a_profile_that_could_show_none_of_them_is_not_judged(self):
        for codes, data in [("waste", RULES), ("thunks,arrays", RULES), ("grows", shaped(lambda t: t, count=4)), ("waste", leaking_trace(site=3))]:
            self.assertIn("could not show", self.ldvplot("check", "--fail-on", codes, data, status=3).errors)

    def test_a_finding_is_ruled_out_only_by_a_profile_that_has_the_parts(self):
        def run(letter, *events, bands):
            return log(profile(letter), *events, *(sample(t, bands) for t in range(1, 7)))

        for code, data, status in [
            ("concentrated", RULES, 3),
            ("concentrated", SAMPLES / "rules.ldv", 3),
            ("concentrated", SAMPLES / "pipeline-hc.hp", 3),
            ("concentrated", run("i", bands={"0x10": MIB}), 3),
            ("concentrated", run("i", info_table(16, "go", "Int"), bands={"0x10": MIB}), 0),
            ("concentrated", SAMPLES / "pipeline-hc.eventlog.zst", 0),
            ("concentrated", run("T", bands={"ARR_WORDS": MIB}), 0),
            ("concentrated", leaking_trace(), 0),
            ("thunks", hp(*[{"PINNED": 9 * MIB, "(1)f": MIB}] * 6), 3),
            ("outside-census", run("T", memory(1, "heap", 99 * MIB), bands={"a": 1}), 3),
        ]:
            self.ldvplot("check", "--fail-on", code, data, status=status)

    def test_a_name_that_the_baseline_lacks_is_not_said_to_have_grown(self):
        self.write("before.hp", hp({"(1)parseEvery...": 100}))
        verdict = self.json("check", "--baseline", "before.hp", "--max-peak", "1", hp({"(1)parseEverything": 100}), status=1)
        self.assertEqual(verdict["profiles"][0]["causes"], ["“parseEverything” reaches 100 B, and the baseline has nothing under that name."])

    def test_a_failed_budget_names_what_grew(self):
        self.write("before.hp", shaped(lambda t: 1))
        self.ldvplot("summary", "-o", "before.json", "before.hp")
        for baseline in ("before.hp", "before.json"):
            verdict = self.text("check", "--format", "md", "--baseline", baseline, shaped(lambda t: 4), status=1)
            self.assertIn("`Data.Map.Internal.Bin` grew the most since the baseline, from 1.00 MiB to 4.00 MiB", verdict)


class Diffs(Case):
    def test_a_summary_compares_as_its_profile_does(self):
        for before, after in [
            (shaped(lambda t: 1), shaped(lambda t: 9 * t, band="THUNK")),
            (leaking_trace(count=10), leaking_trace()),
            (RULES.read_bytes(), (SAMPLES / "tally-hb.hp").read_bytes()),
            ((SAMPLES / "pipeline-hc.eventlog.zst").read_bytes(), shaped(lambda t: 1)),
        ]:
            self.write("before", before)
            self.ldvplot("summary", "--format", "json", "-o", "saved", "before")
            direct, saved = (
                json.loads(self.text("diff", "--format", "json", name, after), parse_float=lambda x: f"{float(x):.9g}")
                for name in ("before", "saved")
            )
            for diff in (direct, saved):
                diff["before"]["file"] = ""
                diff["bands"].sort(key=lambda band: band["name"])
            self.assertEqual(saved, direct)
            self.assertIn("saved → -", self.text("diff", "saved", after))
        self.refuses("diff", "--format", "svg", "saved", RULES, saying="a summary has no censuses")
        self.refuses("diff", "--from", "2", "saved", shaped(lambda t: 1), saying="saved with other options")
        self.write("broken.json", b'{"schema": 1,\n')
        self.refuses("diff", "broken.json", RULES, saying="the JSON is not valid")

    def test_it_leads_with_the_band_that_changed_most(self):
        self.write("before", shaped(lambda t: 1))
        self.assertRegex(self.text("diff", "before", shaped(lambda t: 9)), r"\n“.*Bin” grew by 8.00 MiB · Peak .* ·\sheap-time")
        self.write("before", leaking_trace())
        self.assertRegex(self.text("diff", "before", leaking_trace(count=10)), r"\n“load/all.*” shrank by 10.0 MiB")

    def test_a_slower_run_is_no_headline(self):
        self.write("before", shaped(lambda t: 1))
        headline = self.text("diff", "before", shaped(lambda t: 1, count=80)).splitlines()[4]
        self.assertRegex(headline, "^Peak [^·]*$")


if __name__ == "__main__":
    main()
