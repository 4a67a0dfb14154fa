"""Systems that are not at hand: zig compiles for them, against their own C library's headers."""

import os
import platform
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
CACHE = Path(os.environ["PREFLIGHT_CACHE"])
FLAGS = f"-std=c++20 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -I{ROOT}/include".split()
EXAMPLES = [ROOT / "docs/examples/explain.cpp", ROOT / "docs/examples/server.cpp"]


class Systems(unittest.TestCase):
    def setUp(self):
        self.tmp = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        for library in ("boost", "nlohmann", "toml++"):
            (self.tmp / library).symlink_to(f"/usr/include/{library}")

    def build(self, target, *arguments, headers="python-3.14/include/python3.14"):
        """Only macOS and Windows have a pyconfig.h of their own here; the others get that of Linux."""
        folders = ["-isystem", self.tmp, "-isystem", CACHE / headers]
        done = subprocess.run(
            [CACHE / "zig/bin/zig", "c++", "-target", target, *FLAGS, *folders, *arguments, "-o", self.tmp / "product"],
            env=os.environ | {f"ZIG_{kind}_CACHE_DIR": str(CACHE / "zig-cache") for kind in ("GLOBAL", "LOCAL")},
            capture_output=True,
            text=True,
        )
        self.assertEqual(done.returncode, 0, done.stderr[:4000])

    def assert_compiles(self, target, **options):
        for source in EXAMPLES:
            self.build(target, "-c", source, **options)

    def test_macos(self):
        self.assert_compiles("aarch64-macos", headers="macos-3.14/include/python3.14")

    def test_musl(self):
        self.assert_compiles("x86_64-linux-musl")

    def test_freebsd(self):
        self.assert_compiles("x86_64-freebsd")

    def test_netbsd(self):
        self.assert_compiles("x86_64-netbsd")

    def test_32_bit_windows_where_calling_conventions_must_match_windows_h(self):
        for host in ("gui_host.cpp", "wildcard_host.cpp"):
            self.build("x86-windows-gnu", "-c", ROOT / "tests/windows" / host, headers="windows-3.13/include")

    def test_the_branches_for_an_old_android_do_without_nl_langinfo(self):
        (self.tmp / "android.h").write_text(
            "#include <langinfo.h>\n#include <locale>\n#pragma GCC poison nl_langinfo nl_langinfo_l\n"
            "#define __ANDROID__\n#define __ANDROID_API__ 24\n"
        )
        self.build("aarch64-linux-musl", "-include", self.tmp / "android.h", "-c", HERE / "host.cpp")

    def test_a_musl_program_finds_itself_whatever_it_is_called(self):
        self.build(f"{platform.machine()}-linux-musl", "-dynamic", HERE / "own_path.cpp")
        loader = f"/lib/ld-musl-{platform.machine()}.so.1"
        for executable, words in (("./product", ["/no/such"]), ("./product", ["x"]), (loader, [loader, "./product"])):
            output = subprocess.check_output(words, executable=executable, cwd=self.tmp, text=True)
            self.assertEqual(output.splitlines(), [str(self.tmp / "product")] * 2, words)
