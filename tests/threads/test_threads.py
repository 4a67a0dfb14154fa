"""Every test case about threads, under ThreadSanitizer."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
TESTS = HERE.parent
CACHE = Path(os.environ["PREFLIGHT_CACHE"])
COMPILE = ["clang++-19", "-std=c++20", "-gline-tables-only", "-fsanitize=thread", f"-I{TESTS.parent}/include"]
SOURCES = [HERE / "crowds.cpp", TESTS / "cpython/host/threads.cpp", TESTS / "support/main.cpp"]
ROUNDS = 5


class Threads(unittest.TestCase):
    def check(self, version, options=""):
        prefix = Path("/usr") if version == "3.11" else CACHE / f"python-{version}"
        folder = self.enterContext(tempfile.TemporaryDirectory())
        host = Path(folder, "host")
        python = [f"-I{prefix}/include/python{version}", f"-L{prefix}/lib", f"-lpython{version}"]
        subprocess.run([*COMPILE, *SOURCES, *python, f"-Wl,-rpath,{prefix}/lib", "-o", host], check=True)
        env = os.environ | {"TSAN_OPTIONS": f"halt_on_error=1 suppressions={HERE}/suppressions.txt {options}"}

        def run(*arguments):
            return subprocess.run([host, *arguments], cwd=folder, env=env, capture_output=True, text=True, timeout=60)

        names = [name for name in run("--list-test-cases").stdout.splitlines() if "thread" in name]
        self.assertGreaterEqual(len(names), 7)
        for name in names:
            with self.subTest(name):
                for _ in range(ROUNDS):
                    done = run(f"--test-case={name}")
                    self.assertEqual(done.returncode, 0, done.stdout + done.stderr[:6000])
                    self.assertRegex(done.stdout, r"test cases: +1 \| +1 passed")

    def test_one_gil_for_all(self):
        self.check("3.11")

    def test_the_first_version_with_a_gil_for_each_interpreter(self):
        self.check("3.12")

    def test_a_gil_for_each_interpreter(self):
        self.check("3.14")

    def test_no_gil(self):
        # This libpython orders its threads with atomics, which cannot be seen, so only the host's code is watched.
        self.check("3.14t", "ignore_noninstrumented_modules=1")
