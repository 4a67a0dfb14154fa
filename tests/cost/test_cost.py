"""What the README's host costs to compile, in counts that are the same on every run."""

import json
import os
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parents[2]
PYTHON = Path(os.environ["PREFLIGHT_CACHE"]) / "python-3.14/include/python3.14"
HOST = ["-std=c++20", f"-I{ROOT}/include", f"-I{PYTHON}", "-c", f"{ROOT}/docs/examples/host.cpp"]


class HostCost(unittest.TestCase):
    """Each budget is about a tenth above the count. Before raising one, run benchmarks/run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.product = Path(folder.name) / "host.o"

    def compile(self, *command):
        done = subprocess.run([*command, *HOST, "-o", self.product], capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr[:2000])

    def assert_within(self, count, budget):
        self.assertLessEqual(count, budget)
        self.assertGreater(count, budget // 2, "lower the budget, or mend the count")

    def functions(self):
        symbols = subprocess.check_output(["nm", "--demangle", "--defined-only", self.product], text=True)
        return {line.split(maxsplit=2)[2] for line in symbols.splitlines() if line.split()[1] in "TtW"}

    def test_template_instantiations(self):
        self.compile("clang++-19", "-ftime-trace", "-ftime-trace-granularity=0")
        events = json.loads(self.product.with_suffix(".json").read_text())["traceEvents"]
        counts = Counter(event["name"] for event in events)
        self.assert_within(counts["InstantiateFunction"], 1500)
        self.assert_within(counts["InstantiateClass"], 2800)

    def test_steps_of_the_longest_constant_evaluation(self):
        self.compile("clang++-19", "-fconstexpr-steps=23000")

    def test_emitted_functions_and_bytes(self):
        self.compile("g++", "-O2")
        self.assert_within(len(self.functions()), 400)
        code_and_data = subprocess.check_output(["size", self.product], text=True).splitlines()[1].split()[:2]
        self.assert_within(sum(map(int, code_and_data)), 125_000)

    def test_no_parser_is_emitted(self):
        for compiler in ("g++", "clang++-19"):
            self.compile(compiler, "-O0")
            names = "\n".join(self.functions())
            self.assertIn("path_search", names)
            for unreachable in ("parse_value", "cpython::parse::", "splitter", "described_machine", "huge_pages"):
                self.assertNotIn(unreachable, names, compiler)
