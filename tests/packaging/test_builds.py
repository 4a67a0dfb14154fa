"""Other people's builds: compilers, standard libraries, standards, flags, and ways of linking."""

import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CACHE = Path(os.environ["PREFLIGHT_CACHE"])
WARNINGS = "-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror".split()
HEADERS = [f"-I{ROOT}/include", "-isystem", f"{CACHE}/python-3.14/include/python3.14"]
SHARED = [f"{CACHE}/python-3.14/lib/libpython3.14.so", f"-Wl,-rpath,{CACHE}/python-3.14/lib"]
NEW = CACHE / "compilers"
NEW_BOOST = ["-isystem", f"{NEW}/include"]


class Builds(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tmp = Path(folder.name)

    def compile(self, *command):
        return subprocess.run(command, cwd=self.tmp, capture_output=True, text=True)

    def build(self, *command):
        done = self.compile(*command)
        self.assertEqual(done.returncode, 0, done.stderr[:4000])

    def assert_runs(self, program, expected, *arguments):
        done = subprocess.run([self.tmp / program, *arguments], capture_output=True, text=True)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, expected, ""))

    def check(self, *compiler):
        self.build(
            *compiler, *WARNINGS, *HEADERS, HERE / "first_unit.cpp", HERE / "second_unit.cpp", *SHARED, "-o", "host"
        )
        self.assert_runs("host", "True\n")
        self.build(*compiler, *WARNINGS, *HEADERS, HERE / "settings.cpp", "-o", "settings")
        self.assert_runs("settings", "a\n", "--word=a")
        self.build(*compiler, *HEADERS, "-fsyntax-only", ROOT / "tests/model/passes.cpp")
        mistake = self.compile(*compiler, *HEADERS, "-fsyntax-only", "-DMISTAKE", ROOT / "docs/examples/mistake.cpp")
        self.assertIn("(preset isolated) turns it off. Set isolated = false as well.", mistake.stderr)

    def test_gcc_12_optimized_without_exceptions_or_rtti(self):
        self.check("g++", "-std=c++20", "-O2", "-fno-exceptions", "-fno-rtti", "-DDOCTEST_CONFIG_NO_EXCEPTIONS")

    def test_gcc_12_with_the_debug_library_and_cpp23(self):
        self.check("g++", "-std=c++23", "-D_GLIBCXX_DEBUG")

    def test_the_newest_gcc_and_boost_with_cpp26(self):
        self.check(f"{NEW}/bin/x86_64-conda-linux-gnu-g++", "-std=c++26", "-O2", *NEW_BOOST)

    def test_the_newest_clang_with_libcxx_and_cpp26(self):
        self.check(
            f"{NEW}/bin/clang++",
            "-std=c++26",
            "-O2",
            "-stdlib=libc++",
            *NEW_BOOST,
            f"-Wl,-rpath,{NEW}/lib",
            "-Qunused-arguments",
        )

    def test_the_newest_clang_with_cpp20(self):
        self.check(f"{NEW}/bin/clang++", "-std=c++20", *NEW_BOOST, f"-Wl,-rpath,{NEW}/lib", "-Qunused-arguments")

    def test_the_branches_for_msvc_need_no_gnu_extension_and_bear_min_and_max(self):
        ours = "".join(header.read_text() for header in (ROOT / "include").rglob("*.hpp"))
        lines = sorted(set(re.findall(r"^#include <(?:\w+|boost/.*)>", ours, re.MULTILINE)))
        lines += ["#undef __GNUC__", "#define min(a, b) 0", "#define max(a, b) 0"]
        lines += ["#pragma GCC poison __attribute__ __builtin_memcpy"]
        lines += ["#include <preflight/preflight.hpp>", "#include <preflight/cpython/model.hpp>"]
        (self.tmp / "unit.cpp").write_text("\n".join(lines) + "\n")
        self.build("g++", "-std=c++20", f"-I{ROOT}/include", "-fsyntax-only", "unit.cpp")

    def test_two_shared_objects_in_one_process(self):
        compiler = ["g++", "-std=c++20", "-fvisibility=hidden", *HEADERS]
        self.build(*compiler, "-shared", "-fPIC", HERE / "second_unit.cpp", *SHARED, "-o", "libsecond.so")
        self.build(*compiler, HERE / "first_unit.cpp", self.tmp / "libsecond.so", *SHARED, "-o", "host")
        self.assert_runs("host", "True\n")

    def test_a_static_libpython(self):
        static = next(Path("/usr/lib/python3.11").glob("config-3.11-*/libpython3.11-pic.a"))
        sources = [HERE / "first_unit.cpp", HERE / "second_unit.cpp"]
        self.build(
            "g++",
            "-std=c++20",
            f"-I{ROOT}/include",
            "-I/usr/include/python3.11",
            *sources,
            static,
            "-rdynamic",
            "-lexpat",
            "-lz",
            "-o",
            "host",
        )
        self.assert_runs("host", "True\n")

    def test_what_is_not_supported_gets_one_sentence(self):
        (self.tmp / "Python.h").write_text("")
        for command, words in (
            (["g++", "-std=c++17", *HEADERS], "preflight needs C++20"),
            (
                ["clang++-19", "-std=c++20", "-U__clang_major__", "-D__clang_major__=14", *HEADERS],
                "this compiler is too old",
            ),
            (["g++", "-std=c++20", "-U__GNUC__", "-D__GNUC__=11", *HEADERS], "this compiler is too old"),
            (["g++", "-std=c++20", "-I.", "-DPY_VERSION_HEX=0x030A0000", *HEADERS], "supports CPython 3.11 to 3.15"),
            (["g++", "-std=c++20", "-I.", "-DPY_VERSION_HEX=0x03100000", *HEADERS], "supports CPython 3.11 to 3.15"),
            (["g++", "-std=c++20", "-DPy_LIMITED_API=0x030B0000", *HEADERS], "without Py_LIMITED_API"),
        ):
            errors = [
                line
                for line in self.compile(*command, "-fsyntax-only", HERE / "host.cpp").stderr.splitlines()
                if "error: " in line
            ]
            self.assertIn(words, errors[0])
            self.assertEqual(len(errors), 1, errors[:3])
