"""The examples that use pybind11 and nanobind inside an interpreter that preflight started."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = Path(os.environ["PREFLIGHT_CACHE"])
DEBIAN = ["-I/usr/include/python3.11", "-lpython3.11"]
CONDA = [
    f"-I{CACHE}/python-3.14/include/python3.14",
    f"-L{CACHE}/python-3.14/lib",
    f"-Wl,-rpath,{CACHE}/python-3.14/lib",
    "-lpython3.14",
]


class Bindings(unittest.TestCase):
    def check(self, example, *flags):
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                ["g++", "-std=c++20", "-Iinclude", f"docs/examples/{example}.cpp", *flags, "-o", f"{folder}/host"],
                cwd=ROOT,
                check=True,
            )
            done = subprocess.run([f"{folder}/host"], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "42\n4\n", ""))

    def test_debians_pybind11(self):
        self.check("pybind11_host", *DEBIAN)

    def test_pybind11_3(self):
        self.check("pybind11_host", f"-I{CACHE}/bindings/include", *CONDA)

    def test_nanobind(self):
        nanobind = next((CACHE / "bindings").rglob("nb_combined.cpp")).parents[1]
        self.check(
            "nanobind_host",
            f"-I{nanobind}/include",
            f"-I{nanobind}/ext/robin_map/include",
            nanobind / "src/nb_combined.cpp",
            *CONDA,
        )
