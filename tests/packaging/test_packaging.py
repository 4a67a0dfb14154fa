"""Each way of taking preflight into a project, tried outside the checkout."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
MESON = """project('user', 'cpp', default_options: ['cpp_std=c++20', 'buildtype=plain'])
executable('settings', 'settings.cpp', dependencies: dependency('preflight'))
executable('host', 'host.cpp', dependencies: [dependency('preflight'), dependency('python3-embed')])
"""
CMAKE = """cmake_minimum_required(VERSION 3.21)
project(user CXX)
{}
set(Python_ROOT_DIR /usr)
find_package(Python REQUIRED COMPONENTS Development.Embed)
add_executable(settings settings.cpp)
add_executable(host host.cpp)
target_link_libraries(settings preflight::preflight)
target_link_libraries(host preflight::preflight Python::Python)
"""


def run(*command, cwd, **env):
    done = subprocess.run(command, cwd=cwd, env=os.environ | env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def setUpModule():
    """Commits the working tree to a repository of its own, and installs from an archive of that."""
    global WORK, REPOSITORY, PREFIX
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    WORK = Path(folder.name)
    REPOSITORY, PREFIX = WORK / "preflight", WORK / "installed"
    shutil.copytree(ROOT, REPOSITORY, ignore=shutil.ignore_patterns(".git", "build", ".*_cache"))
    for command in ("init -b main", "add -A", "-c user.name=test -c user.email=test@example.invalid commit -m test"):
        run("git", *command.split(), cwd=REPOSITORY)
    run("meson", "setup", WORK / "dist", cwd=REPOSITORY)
    run("meson", "dist", "--no-tests", "--formats", "gztar", cwd=WORK / "dist")
    shutil.unpack_archive(next((WORK / "dist/meson-dist").glob("*.tar.gz")), WORK / "unpacked")
    run("meson", "setup", "--prefix", PREFIX, WORK / "install", cwd=next((WORK / "unpacked").iterdir()))
    run("meson", "install", cwd=WORK / "install")


class Packaging(unittest.TestCase):
    def setUp(self):
        self.project = WORK / self.id().rpartition(".")[2]
        (self.project / "out").mkdir(parents=True)
        for source in ("host.cpp", "settings.cpp"):
            shutil.copy(HERE / source, self.project)

    def assert_programs_work(self):
        self.assertEqual(run("out/host", cwd=self.project), "started\n")
        self.assertEqual(run("out/settings", "--word", "hello", cwd=self.project), "hello\n")

    def build(self, *setup, **env):
        run(*setup, cwd=self.project, **env)
        run("ninja", "-C", "out", cwd=self.project)
        self.assert_programs_work()

    def test_a_meson_subproject(self):
        (self.project / "meson.build").write_text(MESON)
        (self.project / "subprojects").mkdir()
        wrap = f"[wrap-git]\nurl = {REPOSITORY.as_uri()}\nrevision = main\n\n[provide]\ndependency_names = preflight\n"
        (self.project / "subprojects/preflight.wrap").write_text(wrap)
        self.build("meson", "setup", "out")
        commands = (self.project / "out/compile_commands.json").read_text()
        self.assertEqual((commands.count('"file"'), "-Wextra" in commands), (2, False))

    def test_pkg_config(self):
        (self.project / "meson.build").write_text(MESON)
        self.build("meson", "setup", "out", PKG_CONFIG_PATH=f"{PREFIX}/share/pkgconfig")

    def test_find_package(self):
        (self.project / "CMakeLists.txt").write_text(CMAKE.format("find_package(preflight REQUIRED)"))
        self.build("cmake", "-GNinja", "-Bout", f"-DCMAKE_PREFIX_PATH={PREFIX}")

    def test_fetch_content(self):
        fetch = f"include(FetchContent)\nFetchContent_Declare(preflight GIT_REPOSITORY {REPOSITORY.as_uri()} GIT_TAG main)\n"
        (self.project / "CMakeLists.txt").write_text(CMAKE.format(fetch + "FetchContent_MakeAvailable(preflight)"))
        self.build("cmake", "-GNinja", "-Bout")

    def test_a_plain_include_path(self):
        python = run("pkg-config", "--cflags", "--libs", "python3-embed", cwd=self.project).split()
        for name, flags in (("host", python), ("settings", [])):
            run(
                "g++",
                "-std=c++20",
                f"-I{REPOSITORY}/include",
                f"{name}.cpp",
                *flags,
                "-o",
                f"out/{name}",
                cwd=self.project,
            )
        self.assert_programs_work()
