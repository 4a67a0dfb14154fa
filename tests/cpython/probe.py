"""The client of probe.cpp, and what the tests know of the Python that runs them, which is also the one under test."""

import atexit
import json
import os
import subprocess
import sys
import sysconfig
import tempfile
import unittest
from pathlib import Path

MINOR = sys.version_info.minor
FREE_THREADED = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
DEBUG = bool(sysconfig.get_config_var("Py_DEBUG"))
THREADS = "t" if FREE_THREADED else ""
VERSIONED = f"python3.{MINOR}{THREADS}"
ZIP = f"python3{MINOR}{THREADS}.zip"
PREFIX = sys.base_prefix
STDLIB = f"{PREFIX}/lib/{VERSIONED}"
DYNLOAD = f"{STDLIB}/lib-dynload"
EXECUTABLE = f"{PREFIX}/bin/{VERSIONED}{'d' if DEBUG else ''}"

_server = None


def program(name):
    """A test program built against this Python."""
    return os.environ[f"PREFLIGHT_{name.upper()}"]


def probe(mode, preset="embedded", **request):
    """Serves one request in a new process.

    mode: predict; raw (CPython alone); start, paused or main (through the library).
    """
    global _server
    if _server is None:
        _server = subprocess.Popen([program("probe")], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        atexit.register(_server.communicate)
    defaults = dict(fields={}, allow=[], env={}, cwd="/", locale=None, user=None, legacy={}, code=None, machine=None)
    line = json.dumps({**defaults, "stdin": "", "mode": mode, "preset": preset, **request}, default=os.fspath)
    print(line, file=_server.stdin, flush=True)
    return json.loads(_server.stdout.readline())


def predicted_fields(reply):
    return {name: field["value"] for name, field in reply["predicted"]["fields"].items()}


def rules(problems, severity=None):
    return {problem["rule"] for problem in problems if severity in (None, problem["severity"])}


def write(path, contents="", executable=False):
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(contents if isinstance(contents, bytes) else os.fsencode(contents))
    if executable:
        path.chmod(0o755)
    return path


def link(path, target):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).symlink_to(target)


def cases(default):
    """How many cases a generated test runs, and from which seed."""
    first = int(os.environ.get("PREFLIGHT_FIRST_SEED", 0))
    return range(first, first + int(os.environ.get("PREFLIGHT_CASES", default)))


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tmp = Path(folder.name).resolve()
        self.tmp.chmod(0o755)

    def output(self, code, preset="embedded", mode="start", **request):
        """What the code prints in an interpreter that must start."""
        reply = probe(mode, preset, code=code, **request)
        self.assertEqual((reply.get("status"), reply.get("code_status")), ("ok", 0), describe(reply))
        return reply["stdout"].strip()

    def assert_named(self, rule, *words, preset="embedded", **request):
        """The start is refused before libpython is touched, with these words."""
        reply = probe("start", preset, **request)
        self.assertEqual(
            (reply.get("status"), reply.get("touched"), reply["stderr"]), ("error", False, ""), describe(reply)
        )
        self.assert_says(reply["problems"], rule, words)

    def assert_warns(self, rule, *words, preset="embedded", **request):
        reply = probe("start", preset, **request)
        self.assertEqual(reply.get("status"), "ok", describe(reply))
        self.assert_says(reply["problems"], rule, words)

    def assert_says(self, problems, rule, words):
        messages = " ".join(problem["message"] for problem in problems if problem["rule"] == rule)
        self.assertTrue(messages, problems)
        for word in words:
            self.assertIn(os.fspath(word), messages)


def describe(reply):
    return {key: value for key, value in reply.items() if key not in ("predicted", "record", "fields", "live")}
