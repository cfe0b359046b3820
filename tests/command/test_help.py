"""The help, the man page and the completions agree with what each command takes."""

import pty
import select

from harness import *

SHARE = Path(os.environ["LDVPLOT_SHARE"])
COMMANDS = ["chart", "summary", "table", "diff", "check", "probe"]


def call(command):
    return [] if command == "chart" else [command]


class Help(Case):
    def listed(self, *command):
        """Each option of a help, with what it says of the value."""
        return dict(re.findall(r"^  (?:-\w, )?(--\S+) ?(\S*)", self.text(*command, "--help"), re.M))

    def everything(self):
        return {option for command in COMMANDS for option in self.listed(command)}

    def test_the_overview_fits_two_screens(self):
        shown = self.text("--help")
        self.assertLessEqual(len(shown.splitlines()), 48)
        self.assertLess({"--output", "--view"}, set(self.listed()))
        self.assertLess(set(self.listed()), self.everything())
        self.assertEqual(re.findall(r"^  ldvplot (\w+)", shown, re.M), [*COMMANDS[1:], "hp2ps"])
        for command in [*COMMANDS, "hp2ps"]:
            shown += self.text(command, "--help")
        self.assertEqual([line for line in shown.splitlines() if len(line) > 80], [])

    def test_a_command_lists_exactly_what_it_takes(self):
        values = {}
        for command in COMMANDS:
            values |= self.listed(command)
        valid = {"WxH": "9x9", "P%": "1%", "REGEX=LIMIT": "a=1", "NAME=REGEX": "a=b", "CODES": "grows"}
        for command in COMMANDS:
            own = self.listed(command)
            for option, value in (values | own).items():
                given = value.split("|")[0] if value.islower() else valid.get(value, "1")
                if option in ("--help", "--version"):
                    continue
                with self.subTest(command=command, option=option):
                    argument = f"{option}={given}" if value else option
                    errors = self.ldvplot(*call(command), argument, status=2).errors
                    refused = re.search(f"{option} (applies only|does not apply) to", errors)
                    self.assertEqual(not refused, option in own, errors)

    def test_the_man_page_has_an_entry_for_each(self):
        page = re.sub(r"\\f[BIR]", "", (SHARE / "ldvplot.1").read_text()).replace("\\-", "-")
        entries = re.findall(r"^\.TP\n(?:-\w, |\.B )?(\S+).*\n[^.\n]", page, re.M)
        flags = re.findall(r"^  (-\S+)", self.text("hp2ps", "--help"), re.M)
        self.assertIn("-c", flags)
        self.assertCountEqual(entries, [*COMMANDS, "hp2ps", *self.everything(), *flags, *"0123"])

    @unittest.skipUnless(shutil.which("man"), "needs man")
    def test_man_has_no_complaint(self):
        self.assertEqual(self.tool("man", "--warnings", "-l", SHARE / "ldvplot.1").errors, "")

    def check_completion(self, complete):
        """`complete` gives the words that a shell offers for the end of a line."""
        self.assertEqual(complete("su"), {"summary"})
        self.assertIn("-c", complete("hp2ps", "-"))
        for command in COMMANDS:
            with self.subTest(command):
                own = self.listed(command)
                self.assertEqual(complete(*call(command), "--"), set(own))
                for option in {"--format", "--view"} & set(own):
                    offered = complete(*call(command), option, "")
                    self.assertEqual(offered, set(own[option].split("|")))

    def test_bash_completes(self):
        def complete(*words):
            script = '. "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _ldvplot; printf "%s\n" "${COMPREPLY[@]}"'
            done = self.tool("bash", "-c", script, SHARE / "ldvplot", "ldvplot", *words)
            return set(done.stdout.decode().split())

        self.check_completion(complete)
        self.assertEqual(complete("--theme", "=", "d"), {"dark"})
        self.write("run.hp", b"")
        self.assertEqual(complete("check", "--baseline", "r"), {"run.hp"})
        self.assertEqual(complete("--title", "r"), set())

    @unittest.skipUnless(shutil.which("fish"), "needs fish")
    def test_fish_completes(self):
        def complete(*words):
            script = f"source {SHARE}/ldvplot.fish; complete -C 'ldvplot {' '.join(words)}'"
            offered = self.tool("fish", "--no-config", "-c", script).stdout.decode()
            return set(re.findall(r"^\S+", offered, re.M))

        self.check_completion(complete)

    @unittest.skipUnless(shutil.which("zsh"), "needs zsh")
    def test_zsh_completes(self):
        # zsh completes only at a terminal. Each offer is noted as it is added.
        self.write(
            ".zshrc",
            f"""fpath=({SHARE} $fpath); autoload compinit; compinit -u -D
            compadd() {{
                local -a found
                if [[ ${{@[1,(i)(-|--)]}} != *-[OAD]\\ * ]]; then
                    builtin compadd -O found "$@"; print -l -- $found >>offers
                fi
                builtin compadd "$@"
            }}
            offer() {{ : >offers; zle complete-word; BUFFER=; print '<done>' }}
            zle -N offer; bindkey '^I' offer; unsetopt autolist; print '<done>'""".encode(),
        )
        screen, terminal = pty.openpty()
        self.addCleanup(os.close, screen)
        self.addCleanup(os.close, terminal)
        shell = subprocess.Popen(
            ["zsh", "-d", "-i"],
            cwd=self.folder,
            env={**os.environ, "ZDOTDIR": str(self.folder), "TERM": "xterm"},
            start_new_session=True,
            **dict.fromkeys(("stdin", "stdout", "stderr"), terminal),
        )
        self.addCleanup(shell.wait)
        self.addCleanup(shell.kill)

        def wait():
            shown = b""
            while b"<done>" not in shown:
                self.assertTrue(select.select([screen], [], [], 60)[0], shown)
                shown += os.read(screen, 4096)

        def complete(*words):
            os.write(screen, f"ldvplot {' '.join(words)}\t".encode())
            wait()
            return set(self.read("offers").decode().split())

        wait()
        self.check_completion(complete)


if __name__ == "__main__":
    main("bash")
