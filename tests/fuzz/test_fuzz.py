"""Each fuzz target, from its seeds, under ASan and UBSan. Without PREFLIGHT_FUZZ_SECONDS it is a short, fixed run."""

import os
import re
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path

from seeds import SEEDS

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
OUT = ROOT / "build/fuzz"
SECONDS = os.environ.get("PREFLIGHT_FUZZ_SECONDS")
LENGTH = [f"-max_total_time={SECONDS}"] if SECONDS else ["-max_total_time=3", "-seed=1"]


def setUpModule():
    OUT.mkdir(parents=True, exist_ok=True)
    flags = "-std=c++20 -O1 -gline-tables-only -DDOCTEST_CONFIG_DISABLE -Wall -Wextra -Wconversion -Wshadow -Werror"
    flags += " -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all"
    sources = sorted(HERE.glob("*.cpp"))
    subprocess.run(["clang++-19", *flags.split(), f"-I{ROOT}/include", *sources, "-o", OUT / "fuzz"], check=True)


def child_seconds():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


class Fuzz(unittest.TestCase):
    def fuzz(self, target):
        corpus = self.enterContext(tempfile.TemporaryDirectory())
        for number, seed in enumerate(SEEDS[target]):
            Path(corpus, str(number)).write_bytes(seed)
        before = child_seconds()
        options = [*LENGTH, "-max_len=4096", "-timeout=25", f"-artifact_prefix={OUT}/{target}-"]
        done = subprocess.run(
            [OUT / "fuzz", f"--target={target}", *options, corpus], capture_output=True, text=True, errors="replace"
        )
        self.assertEqual(done.returncode, 0, done.stderr[-6000:])
        runs = re.search(r"^Done (\d+) runs", done.stderr, re.MULTILINE).group(1)
        print(f"{target}: {runs} inputs in {child_seconds() - before:.0f} CPU seconds", flush=True)

    def test_arguments(self):
        self.fuzz("arguments")

    def test_python_sources(self):
        self.fuzz("python_sources")

    def test_values(self):
        self.fuzz("values")

    def test_pyvenv(self):
        self.fuzz("pyvenv")

    def test_pth(self):
        self.fuzz("pth")

    def test_zip(self):
        self.fuzz("zip")

    def test_paths(self):
        self.fuzz("paths")
