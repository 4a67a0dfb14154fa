"""Tries settings files on settings_tool.cpp and on the server example.

Usage: files.py TOOL SERVER
"""

import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
import tomllib
import unittest
from pathlib import Path

import jsonschema

TOOL, SERVER = (str(Path(program).resolve()) for program in sys.argv[1:3])
CLEAN = {
    "toml": 'name = "é"\nratio = 0.25\nports = [1, 2]\n\n[primary]\nport = 7\n',
    "json": '{"name": "é",\n"ratio": 0.25,\n"ports": [1, 2],\n\n"primary": {\n"port": 7\n}}\n',
}


class Files(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        (self.folder / "conf").mkdir()

    def call(self, *command: str, **variables: str) -> tuple[int, str]:
        environment = {"PATH": os.environ["PATH"], "HOME": "/home/me", **variables}
        done = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, timeout=20, check=False)
        self.assertIn(done.returncode, (0, 1, 2), done.stderr)
        self.assertNotIn(b"Sanitizer", done.stderr)
        return done.returncode, (done.stdout + done.stderr).decode()

    def load(self, kind: str, content: str | bytes, *words: str, **variables: str) -> tuple[int, str]:
        (self.folder / "conf/a").write_bytes(content.encode() if isinstance(content, str) else content)
        status, output = self.call(TOOL, "explain", *words, "--config", "conf/a", FORMAT=kind, **variables)
        return status, "\n".join(" ".join(line.split()) for line in output.splitlines())

    def refuses(self, kind: str, content: str | bytes, *expected: str) -> str:
        status, output = self.load(kind, content)
        self.assertEqual(status, 1, output)
        for words in expected:
            self.assertIn(words, output)
        return output

    def test_a_named_file_ranks_below_variables_and_flags(self) -> None:
        for kind, content in CLEAN.items():
            _, output = self.load(kind, content, "--ratio=1", APP_NAME="b")
            self.assertIn("ratio = 1 # command line: --ratio", output)
            self.assertIn('name = "b" # environment: APP_NAME', output)
            self.assertIn("ports = [1, 2] # file: conf/a:3", output)
            self.assertIn("primary.port = 7 # file: conf/a:6", output)
            self.assertIn("replica.port = 5433 # preset standby", output)

    def test_files_as_editors_save_them(self) -> None:
        for kind, content in CLEAN.items():
            for saved in ("\ufeff" + content, content.replace("\n", " \t\r\n"), content.strip(), content + "\n\n"):
                self.assertEqual(self.load(kind, saved), self.load(kind, content))
            self.assertEqual(self.load(kind, "\ufeff\r\n")[0], 0)
            self.refuses(kind, content.encode("utf-16"), "UTF-16. Save it as UTF-8")
            self.refuses(kind, content.encode("latin-1"), "conf/a:1", "as UTF-8")
            self.refuses(kind, content.replace("\n", "\r"), "CR alone")

    def test_paths_are_relative_to_the_file(self) -> None:
        _, output = self.load("toml", 'data = "./d"\nfiles = ["e", "/f", "~/g", "<cwd>/h"]')
        self.assertIn(f'data = "{self.folder}/conf/d"', output)
        self.assertIn(f'files = ["{self.folder}/conf/e", "/f", "/home/me/g", "h"]', output)

    def test_a_descriptor_is_in_no_directory(self) -> None:
        (self.folder / "conf/a").write_text('data = "d"')
        for name in ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"):
            with (self.folder / "conf/a").open() as file:
                output = subprocess.check_output([TOOL, "explain", "--config", name], stdin=file, text=True)
            self.assertRegex(output, 'data = "d" +# file')

    def start_on_a_pipe(self) -> subprocess.Popen[str]:
        os.mkfifo(self.folder / "pipe")
        command = [TOOL, "explain", "--config", self.folder / "pipe"]
        tool = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(tool.kill)
        self.await_sleep(tool)
        return tool

    def await_sleep(self, tool: subprocess.Popen[str]) -> None:
        while True:
            time.sleep(0.05)
            self.assertIsNone(tool.poll())
            if Path(f"/proc/{tool.pid}/stat").read_text().rpartition(") ")[2].startswith("S"):
                return

    @unittest.skipUnless(sys.platform == "linux", "it watches the tool through /proc")
    def test_a_signal_does_not_end_the_wait_for_a_pipe(self) -> None:
        tool = self.start_on_a_pipe()
        tool.send_signal(signal.SIGUSR1)
        self.await_sleep(tool)
        with (self.folder / "pipe").open("w") as pipe:
            for part in ("ratio = 0.", "25"):
                print(part, end="", file=pipe, flush=True)
                self.await_sleep(tool)
                tool.send_signal(signal.SIGUSR1)
                self.await_sleep(tool)
        self.assertIn("ratio = 0.25", tool.communicate(timeout=20)[0])

    @unittest.skipUnless(sys.platform == "linux", "it watches the tool through /proc")
    def test_a_child_process_does_not_inherit_the_file(self) -> None:
        tool = self.start_on_a_pipe()
        with (self.folder / "pipe").open("w"):
            self.await_sleep(tool)
            (file,) = (each for each in Path(f"/proc/{tool.pid}/fd").iterdir() if each.samefile(self.folder / "pipe"))
            facts = Path(f"/proc/{tool.pid}/fdinfo/{file.name}").read_text().split()
        self.assertTrue(int(facts[facts.index("flags:") + 1], 8) & os.O_CLOEXEC)

    def test_every_mistake_is_named_with_its_line(self) -> None:
        self.refuses(
            "toml",
            'nmae = 1\nname = 1.10\nports = [1,\n0]\nconfig = "x"\nreplica = 1\n[primary]\ntimeout = "1s"\n[other]',
            '"nmae" (file: conf/a:1). Did you mean name?',
            "name must be text (file: conf/a:2). Put the value in quotes.",
            'ports cannot be "0" (file: conf/a:4). It must be an integer from 1 to 65535.',
            "config cannot be set in a file (file: conf/a:5)",
            "replica must be a table",
            "Did you mean timeout, in another table?",
            '"other" (file: conf/a:9)',
        )
        self.refuses(
            "json", '{"big": 1,\n"big": 2, "ratio": null, "ports": [[1]]}', "twice (file: conf/a:2)", "is null"
        )
        self.refuses("json", "[1]", "one object")
        self.assertIn("(command line: --config) cannot be read", self.call(TOOL, "explain", "--config=none")[1])
        self.assertIn("Is a directory", self.call(TOOL, "explain", "--config=conf")[1])

    def test_a_broken_file_shows_no_secret(self) -> None:
        for value in ("98765432109876543210987", "t98765", '"98765', '"98765\\q"', "98765e999", "98765x", '"98765x"'):
            self.assertNotIn("987", self.refuses("toml", f"pin = {value}\n"))
            self.assertNotIn("987", self.refuses("json", f'{{"pin": {value}}}'))
        for task in ("toml", "json", "schema"):
            self.assertNotIn("98765", self.call(TOOL, task, "--pin=98765")[1])

    def test_limits(self) -> None:
        for kind in CLEAN:
            self.refuses(kind, " " * (8 * 2**20 + 1), "larger than the limit of 8 MiB")
        for deep in ("a." * 10**5 + "a = 1", "[" + "a." * 10**5 + "a]", "a = " + "[" * 10**5, "a = " + "{a=" * 10**5):
            self.refuses("toml", deep, "more than 64 levels")
        for deep in ('{"a":' * 10**5, '{"a":' + "[" * 10**5):
            self.refuses("json", deep, "more than 64 levels")
        self.refuses("toml", "".join(f"[t{i}.u]\n" for i in range(20000)), "more than 20000 tables")
        self.refuses("toml", "".join(f"k{i} = 1\n" for i in range(2000)), "The rest was not read")
        self.assertEqual(self.load("toml", f'name = """{"[." * 99}\n""" # {"[." * 99}')[0], 0)

    def test_damaged_files_end_in_a_message(self) -> None:
        chance = random.Random(6)
        for kind, content in CLEAN.items():
            for _ in range(60):
                place = chance.randrange(len(content))
                damaged = content[:place] + chance.choice("[]{}\"'\\.,=#\n\0") + content[place + chance.randrange(2) :]
                status, output = self.load(kind, damaged)
                self.assertIn("error: " if status else "ratio = ", output)

    def test_a_saved_configuration_loads_back_equal(self) -> None:
        words = [
            "--name=\"'\\\n\t\x7f\x01é😀 ]",
            "--big=18446744073709551615",
            "--ratio=-1e-7",
            "--gain=0.1",
            "--no-color",
        ]
        words += ["--timeout=90s", "--cache=1000", "--stop=hup", "--window=1x2", "--jobs=unset", "--data=rel", "-vv"]
        words += ["--levels=warn", "--ports=9", "--replica-port=1", "a", "/b"]
        self.assertEqual(self.call(TOOL, "round-trip", *words), (0, ""))
        for kind in CLEAN:
            saved = self.call(TOOL, kind, *words)[1]
            parsed = tomllib.loads(saved) if kind == "toml" else json.loads(saved)
            self.assertEqual(parsed["name"], words[0].removeprefix("--name="))
            self.assertIn('data = "rel"', self.load(kind, saved)[1])
        self.assertIn("only UTF-8", self.call(TOOL, "toml", "--name=\udcff")[1])

    def test_the_json_schema_agrees_with_the_loader(self) -> None:
        schema = json.loads(self.call(TOOL, "schema")[1])
        jsonschema.Draft202012Validator.check_schema(schema)
        validator = jsonschema.Draft202012Validator(schema)
        defaults = {key: node["default"] for key, node in schema["properties"].items() if "default" in node}
        good = [defaults, json.loads(CLEAN["json"]), {"jobs": None, "cache": 5, "$schema": "s.json", "offset": 1.0}]
        bad = [
            {"nmae": ""},
            {"name": 1},
            {"ratio": 2},
            {"offset": 128},
            {"level": "x"},
            {"timeout": "30"},
            {"cache": -1},
        ]
        bad += [{"ports": [0]}, {"primary": {"prot": 1}}, {"primary": 1}, {"config": "x"}, {"color": None}]
        for document in [*good, *bad]:
            self.assertEqual(validator.is_valid(document), document in good, document)
            self.assertEqual(self.load("json", json.dumps(document))[0] == 0, document in good, document)

    def test_the_server_example(self) -> None:
        (self.folder / "conf/s.toml").write_text('port = 81\nhost = "0.0.0.0"\n[db]\nfile = "x.db"\n')
        status, output = self.call(SERVER, "-p", "82", "--config", "conf/s.toml")
        self.assertEqual(status, 0)
        self.assertIn(
            f"open {self.folder}/conf/x.db\nhttp: would listen on 0.0.0.0:82\ndb: would close\nwarning:", output
        )
        output = self.call(SERVER, "--print-config", SERVER_CONFIG="conf/s.toml", SERVER_DB_PASSWORD="s3cret")[1]
        self.assertRegex(output, r"port = 81 +# file: conf/s.toml:1")
        self.assertRegex(output, r"db.password = <secret> +# environment: SERVER_DB_PASSWORD")
        self.assertLessEqual(max(map(len, self.call(SERVER, "--help", COLUMNS="50")[1].splitlines())), 50)


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
