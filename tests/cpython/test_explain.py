"""The explain example, as a user calls it."""

import json
import re
import subprocess
import sys
from pathlib import Path

from layouts import archive, small_stdlib
from probe import MINOR, PREFIX, STDLIB, VERSIONED, Case, link, probe, program, rules, write

WINDOWS = Path(__file__).with_name("windows-machine.json")


def explain(*arguments, env=None):
    return subprocess.run([program("explain"), *arguments], capture_output=True, text=True, env=env or {}, timeout=60)


class Explain(Case):
    def answer(self, *arguments, status=0, env=None):
        done = explain("--json", *arguments, env=env)
        self.assertEqual((done.returncode, done.stderr), (status, ""))
        return json.loads(done.stdout)

    def test_values_have_origins(self):
        answer = self.answer(
            "--preset", "python", "--", "python", "-v", "\udcff\U0001f480\uf7ff", env={"PYTHONOPTIMIZE": "2"}
        )
        self.assertEqual(answer["fields"]["verbose"], {"value": 1, "origin": "command line: -v"})
        self.assertEqual(answer["fields"]["optimization_level"], {"value": 2, "origin": "environment: PYTHONOPTIMIZE"})
        self.assertEqual(answer["fields"]["argv"]["value"], ["\udcff\U0001f480\uf7ff"])
        self.assertEqual(answer["stages"][:2], ["runtime", "preconfig"])

    def test_the_status_is_cpythons_own(self):
        broken = self.answer("--set", f"home={self.tmp}", status=1)
        self.assertEqual((broken["status"], rules(broken["problems"], "error")), ("ok", {"stdlib-missing"}))
        self.assertEqual(broken["fields"]["prefix"]["value"], str(self.tmp))
        for flag, outcome in {"-V": ("exit", 0), "-z": ("exit", 2), "-Xutf8=7": ("error", 1)}.items():
            answer = self.answer("--preset=python", "--", "python", flag, status=1)
            self.assertEqual((answer["status"], answer["exit_code"]), outcome)

    def test_the_version_is_printed_as_python_prints_it(self):
        for flags in (["-V"], ["-VV"], ["--version", "-V"]):
            arguments = ["--preset=python", "--", "python", *flags]
            expected = explain("--run", "pass", *arguments).stdout
            real = subprocess.check_output([sys.executable, *flags], text=True)
            built = r"\(\w+, [^)]*\)"  # the executable and libpython may be two builds
            self.assertEqual(re.sub(built, "()", expected), re.sub(built, "()", real))
            self.assertIn(expected, explain("--record", self.tmp / "record", *arguments).stdout)
            self.assertIn(expected, explain("--machine", self.tmp / "record", *arguments).stdout)

    def test_the_text_is_for_people(self):
        text = explain("--set", "verbose=1", "--append", "extra_paths=/no/\x1b[2J").stdout
        for words in (
            "Python will start.",
            "verbose = 1 (set in code)",
            f'found   "{STDLIB}/os.py"',
            "/no/\\x1b[2J",
            "- tracemalloc",
        ):
            self.assertIn(words, text)
        self.assertIn("SIGINT is taken", explain("--preset", "python").stdout)

    def test_run(self):
        done = explain(
            "--set", "optimization_level=2", "--times", "--run", "import sys; print(sys.flags.optimize); sys.exit(7)"
        )
        self.assertEqual((done.returncode, done.stdout), (7, "2\n"))
        self.assertRegex(done.stderr, r"main: \d+ us")
        self.assertEqual(explain("--set", "verbos=1", "--run", "pass").returncode, 1)

    def test_wrong_calls(self):
        for arguments in (
            ["--nope"],
            ["--set"],
            ["--set", "verbose"],
            ["--preset", "x"],
            ["--machine", self.tmp],
            ["--machine", "a", "--record", "b"],
            ["--record", self.tmp],
        ):
            done = explain(*arguments)
            self.assertEqual((done.returncode, done.stdout, done.stderr[:6]), (2, "", "error:"), arguments)

    def test_a_record_replays_and_holds_only_what_was_looked_at(self):
        record = self.tmp / "machine.json"
        env = {"PYTHONPATH": "/plugins/\udcff", "SECRET": "hunter2", "PYTHON_SECRET": "hunter2"}
        live = self.answer("--preset", "python", "--record", record, env=env)
        self.assertNotIn("hunter2", record.read_text())
        self.assertEqual(json.loads(record.read_text())["target"]["build"]["prefix"], PREFIX)
        self.assertEqual(self.answer("--preset", "python", "--machine", record), live)
        self.answer("--record", record, env=env)
        self.assertEqual(json.loads(record.read_text())["env"], {})

    def test_a_windows_machine_as_people_save_it(self):
        expected = ["C:\\app\\python313.zip", "C:\\app\\DLLs", "C:\\app\\Lib", "C:\\app"]
        saved = write(self.tmp / "saved.json", b"\xef\xbb\xbf\r\n" + WINDOWS.read_bytes().replace(b"\n", b"\r\n"))
        for path in (WINDOWS, saved):
            self.assertEqual(
                self.answer("--preset", "python", "--machine", path)["fields"]["module_search_paths"]["value"], expected
            )
        self.assertIn(
            f"python3{MINOR}",
            str(self.answer("--machine", write(saved, "{}"), "--preset", "isolated", status=1)["fields"]),
        )

    def test_a_malformed_machine_file(self):
        documents = {
            "": "not JSON",
            '{"cwd": "/",\n}': "line 2",
            "[]": "must be an object",
            '{"file": {}}': "Did you mean files?",
            '{"files": ["a"]}': "files must be an object",
            '{"env": {"A": 1}}': '"A" in env must be a string',
            '{"target": {"version": 3.13}}': "must be a string",
            '{"target": {"version": "3.9"}}': '"3.11" to "3.15"',
            '{"target": {"os": "linux"}}': "posix",
            '{"format": 2}': "newer preflight",
            "[" * 100_000 + "]" * 100_000: "must be an object",
            " " * 17_000_000: "16 MiB",
            "\udcff\udcfe{\0}\0": "UTF-16",
        }
        for document, words in documents.items():
            done = explain("--machine", write(self.tmp / "bad.json", document))
            self.assertEqual(done.returncode, 2, document[:50])
            self.assertIn(words, done.stderr)
            self.assertIn("bad.json", done.stderr)


class Diagnosis(Case):
    def problems(self, *arguments):
        """Each rule's message, which a recording must give too."""
        record = self.tmp / "record.json"
        live, replayed = (explain("--json", way, record, *arguments) for way in ("--record", "--machine"))
        self.assertEqual(replayed.stdout, live.stdout, replayed.stderr)
        return {problem["rule"]: problem["message"] for problem in json.loads(live.stdout)["problems"]}

    def test_a_bundle_of_another_version(self):
        small_stdlib(self.tmp / "lib/python3.9")
        self.assertIn(
            f"holds Python 3.9, and this program embeds 3.{MINOR}",
            self.problems(f"--set=bundle={self.tmp}")["bundle-missing"],
        )

    def test_only_the_version_in_a_librarys_name_counts_against_it(self):
        for name, expected in ((f"{VERSIONED}-slim", set()), ("python3.9-slim", {"stdlib-version"})):
            self.assertEqual(set(self.problems(f"--set=bundle={small_stdlib(self.tmp / name)}")), expected)

    def test_a_file_where_a_directory_belongs(self):
        file = write(self.tmp / "folder/python")
        self.assertIn("is not a directory", self.problems(f"--set=home={file}")["stdlib-missing"])
        self.assertIn("is not a directory", self.problems(f"--set=venv={file}")["venv-missing"])

    def test_an_added_file_must_be_a_zip_of_any_name(self):
        for name in ("app.py", "notes", "empty.zip"):
            problems = self.problems(f"--append=extra_paths={write(self.tmp / name)}")
            self.assertIn(f'{name}", in extra_paths, is a file, and no zip', problems["path-missing"])
        self.assertEqual(self.problems(f"--append=extra_paths={write(self.tmp / 'game.pak', archive())}"), {})

    def test_a_file_that_opens_and_cannot_be_read(self):
        link(self.tmp / "pyvenv.cfg", "/proc/self/mem")  # nothing is mapped at its start
        executable = write(self.tmp / "bin/python", executable=True)
        problems = self.problems("--preset=isolated", f"--set=executable={executable}")
        self.assertIn("cannot be read", problems["venv-unreadable"])
        self.assertIn("site module", probe("raw", "isolated", fields={"executable": executable})["message"])
