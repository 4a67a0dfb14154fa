"""Host programs, each in a process of its own: the cases in host/, a plug-in, and the examples."""

import os
import re
import shutil
import subprocess
import sysconfig
import venv
from pathlib import Path

from layouts import install
from probe import VERSIONED, Case, program, write

LIBRARY = Path(sysconfig.get_config_var("LIBDIR"), f"libpython{sysconfig.get_config_var('LDVERSION')}.so").resolve()
HAS_LIBRARY = LIBRARY.exists()


def run(*command, **options):
    return subprocess.run(command, capture_output=True, text=True, timeout=120, **options)


class Hosts(Case):
    def test_each_case_of_the_test_host(self):
        names = run(program("host"), "--list-test-cases", "--no-intro").stdout.splitlines()
        names = [name for name in names if not name.startswith(("[doctest]", "====="))]
        self.assertGreater(len(names), 15)
        for number, name in enumerate(names):
            with self.subTest(name):
                os.mkdir(self.tmp / str(number))
                done = run(program("host"), f"--test-case={name}", cwd=self.tmp / str(number))
                self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
                self.assertRegex(done.stdout, r"test cases: +1 \| +1 passed")

    def need_library(self):
        if not HAS_LIBRARY:
            self.skipTest("this Python has no shared libpython")

    def test_a_plugin_imports_extension_modules_and_knows_its_directory(self):
        self.need_library()
        plugin = shutil.copy(program("plugin"), self.tmp / "plugin.so")
        done = run(program("loader"), plugin, "import _ctypes, sys; print(*sys.path[:2])")
        self.assertEqual((done.stderr, done.stdout.split()), ("", [str(self.tmp), os.path.dirname(program("loader"))]))

    def test_libpython_was_moved_with_its_standard_library(self):
        self.need_library()
        for folder in (self.tmp / "a/lib", self.tmp / "b/runtime"):
            install(folder.parent, folder.name)
            shutil.copy(LIBRARY, folder)
            done = run(
                program("explain"),
                "--run",
                "import sys; print(sys.prefix, repr(sys.executable))",
                env={"LD_LIBRARY_PATH": folder},
            )
            self.assertEqual(done.stdout, f"{folder.parent} ''\n", done.stderr)

    def test_libraries_were_loaded_by_relative_paths_from_a_directory_since_left(self):
        self.need_library()
        shutil.copy(LIBRARY, install(self.tmp / "python") / "lib")
        shutil.copy(program("plugin"), self.tmp / "plugin.so")
        code = "import sys; print(sys.prefix, sys.path[0])"
        done = run(program("loader"), "./plugin.so", code, "/", env={"LD_LIBRARY_PATH": "python/lib"}, cwd=self.tmp)
        self.assertEqual(done.stdout, f"{self.tmp}/python {self.tmp}\n", done.stderr)

    def test_libpython_was_loaded_by_a_relative_path_from_a_deleted_directory(self):
        self.need_library()
        shutil.copy(LIBRARY, install(self.tmp) / "lib")
        (self.tmp / "gone").mkdir()
        done = run(
            *(program("explain"), "--run", "import sys; print(sys.prefix)"),
            env={"LD_LIBRARY_PATH": "../lib"},
            cwd=self.tmp / "gone",
            preexec_fn=(self.tmp / "gone").rmdir,
        )
        self.assertEqual((done.returncode, done.stdout), (0, f"{self.tmp}\n"), done.stderr)

    def test_exe_dir_is_the_programs_when_the_loader_is_run_by_hand(self):
        self.need_library()
        install(self.tmp / "python")
        write(self.tmp / "scripts/app.py", "print(__file__)")
        host = Path(shutil.copy(program("bundle_host"), self.tmp / "host"))
        loader = os.fsdecode(re.search(rb"/[\w/]+/ld-[\w.-]+", host.read_bytes()).group())
        done = run(loader, "./host", cwd=self.tmp)
        self.assertEqual(done.stdout, f"{self.tmp}/scripts/app.py\n", done.stderr)

    def test_libpython_was_moved_alone(self):
        self.need_library()
        shutil.copy(LIBRARY, self.tmp)
        done = run(program("explain"), "--run", "import os; print(os.__file__)", env={"LD_LIBRARY_PATH": self.tmp})
        self.assertEqual((done.stdout, done.stderr), (os.__file__ + "\n", ""))

    def test_another_libpython_is_named(self):
        self.need_library()
        others = [
            path
            for path in os.environ.get("PREFLIGHT_LIBRARIES", "").split("\t")
            if path and VERSIONED not in Path(path).name
        ]
        others += [
            path for path in os.environ.get("PREFLIGHT_LIBRARIES", "").split("\t") if f"{VERSIONED}t" in Path(path).name
        ]
        if not others:
            self.skipTest("there is no second Python")
        for other in others:
            shutil.copy(other, self.tmp / LIBRARY.name)
            done = run(program("explain"), "--run", "pass", env={"LD_LIBRARY_PATH": self.tmp})
            if "symbol lookup error" not in done.stderr:  # the loader may refuse it before main, which names it too
                self.assertIn("[library-mismatch]", done.stderr, other)

    def test_standard_input_is_a_directory(self):
        directory = os.open(self.tmp, os.O_RDONLY)
        self.addCleanup(os.close, directory)
        self.assertIn("[bad-streams]", run(program("explain"), "--run", "pass", stdin=directory).stderr)

    def test_the_venv_example(self):
        venv.create(self.tmp / "env")
        write(self.tmp / f"env/lib/{VERSIONED}/site-packages/greeting.py", "print('from the venv')")
        self.assertEqual(run(program("venv_host"), self.tmp / "env", "greeting").stdout, "from the venv\n")
        self.assertIn("[venv-missing]", run(program("venv_host"), self.tmp / "no", "greeting").stderr)

    def test_the_bundle_example_after_a_move(self):
        self.need_library()
        folder = self.tmp / "caf\u00e9 \u65e5\u672c"
        install(folder / "python")
        write(folder / "scripts/app.py", "import sys; print(ascii(sys.prefix))")
        host = shutil.copy(program("bundle_host"), folder)
        done = run(host, env={"LANG": "C", "PYTHONHOME": "/no", "PYTHONPATH": "/no", "PYTHONEXECUTABLE": "/no"})
        self.assertEqual(done.stdout, ascii(f"{folder}/python") + "\n", done.stderr)

    def test_the_plugin_example(self):
        for name in "ab":
            write(
                self.tmp / f"{name}.py",
                f"import host, sys; sys.count = getattr(sys, 'count', 0) + 1; host.log(f'{name} {{sys.count}}')",
            )
        done = run(program("plugin_host"), self.tmp, "a", "b")
        self.assertEqual(
            (done.returncode, sorted(done.stdout.splitlines())), (0, ["[plug-in] a 1", "[plug-in] b 1"]), done.stderr
        )
