"""What embedders run into on real disks and in real environments."""

import os
import shutil
import subprocess
import sys
import venv

from layouts import archive, install, small_stdlib
from probe import DYNLOAD, EXECUTABLE, MINOR, PREFIX, STDLIB, THREADS, VERSIONED, ZIP, Case, link, probe, rules, write

WHERE = "import sys; print(sys.prefix, sys.executable)"
HOSTILE = {
    name: "/dev/null/x"
    for name in "PYTHONHOME PYTHONPATH PYTHONEXECUTABLE __PYVENV_LAUNCHER__ PYTHONPLATLIBDIR".split()
}
HOSTILE |= {"LANG": "C", "PYTHONUTF8": "0", "PYTHONMALLOC": "nope", "PYTHONIOENCODING": "nope", "PYTHONHASHSEED": "x"}


def make_venv(folder, **options):
    venv.create(folder, **options)
    write(f"{folder}/lib/{VERSIONED}/site-packages/installed.py", "where = 'venv'")
    return folder


class StandardLibrary(Case):
    def test_home_is_a_virtual_environment(self):
        self.assert_named("stdlib-missing", "home = ", "Give it as venv", fields={"home": make_venv(self.tmp / "env")})

    def test_home_is_the_library_directory_or_missing(self):
        self.assert_named("stdlib-missing", f'"{PREFIX}": use that as home', fields={"home": STDLIB})
        self.assert_named(
            "stdlib-missing", "does not exist", f"{self.tmp}/no/lib/{VERSIONED}", fields={"home": self.tmp / "no"}
        )

    def test_pythonhome_holds_another_version(self):
        small_stdlib(self.tmp / "lib/python3.9")
        self.assert_named(
            "stdlib-missing", "PYTHONHOME", "Python 3.9", f"3.{MINOR}", preset="python", env={"PYTHONHOME": self.tmp}
        )

    def test_path_is_never_consulted(self):
        env = {"PATH": f"{make_venv(self.tmp / 'env', symlinks=True)}/bin", "VIRTUAL_ENV": self.tmp / "env"}
        self.assertEqual(self.output(WHERE, env=env, cwd=self.tmp / "env/bin"), f"{PREFIX} {EXECUTABLE}")
        self.assertIn("/env ", self.output(WHERE, "isolated", env=env))

    def test_launcher_variables_are_ignored_and_kept(self):
        code = f"{WHERE}\nimport os, subprocess\nprint(os.environ['PYTHONEXECUTABLE'])\nprint(subprocess.getoutput('echo $__PYVENV_LAUNCHER__'))"
        self.assertEqual(self.output(code, env=HOSTILE).split(), [PREFIX, EXECUTABLE, "/dev/null/x", "/dev/null/x"])

    def test_explicit_paths_lack_the_library_or_its_extensions(self):
        self.assert_named(
            "stdlib-missing", "module_search_paths", "extra_paths", self.tmp, fields={"module_search_paths": [self.tmp]}
        )
        self.assert_warns("extensions-missing", "lib-dynload", fields={"module_search_paths": [STDLIB]})

    def test_a_compressed_zip_needs_zlib(self):
        stored, deflated = write(self.tmp / "a.zip", archive()), write(self.tmp / "b.zip", archive(compressed=True))
        self.assertEqual(self.output("print(1)", fields={"module_search_paths": [stored]}), "1")
        self.assertEqual(self.output("print(1)", fields={"module_search_paths": [deflated, DYNLOAD]}), "1")
        if "zlib" in sys.builtin_module_names:
            self.assertEqual(self.output("print(1)", fields={"module_search_paths": [deflated]}), "1")
        else:
            self.assert_named("stdlib-compressed", deflated, "zlib", fields={"module_search_paths": [deflated]})

    def test_a_library_inside_a_zip_or_of_another_version(self):
        inner = write(self.tmp / "a.zip", archive(inner="lib/"))
        self.assertEqual(self.output("print(1)", fields={"module_search_paths": [f"{inner}/lib"]}), "1")
        old = write(self.tmp / "old.zip", archive(magic=b"\x6f\x0d\r\n"))
        self.assert_named("stdlib-version", old, fields={"module_search_paths": [old]})

    def test_an_incomplete_or_shadowed_library(self):
        gaps = small_stdlib(self.tmp / "gaps", without=["encodings/utf_8"])
        self.assert_named("stdlib-incomplete", "utf_8", fields={"module_search_paths": [gaps]})
        write(self.tmp / "mine/encodings.py")
        self.assert_named("stdlib-shadowed", self.tmp / "mine", preset="python", env={"PYTHONPATH": self.tmp / "mine"})

    def test_site_lacks_the_codec_for_a_pth_file(self):
        small_stdlib(self.tmp / "home/lib" / VERSIONED, without=["encodings/utf_8_sig", "encodings/ascii"])
        fields = {"home": self.tmp / "home", "executable": self.tmp / "env/bin/python", "utf8_mode": 1}
        request = dict(preset="python", fields=fields, env={"LC_ALL": "C", "HOME": self.tmp})
        user = self.tmp / ".local/lib" / VERSIONED / "site-packages"
        self.assert_warns("stdlib-incomplete", "any .pth file", **request)
        self.assert_named("stdlib-incomplete", write(user / "mine.pth", "/more"), **request)
        self.assertEqual(probe("raw", **request)["status"], "error")
        write(self.tmp / "env/pyvenv.cfg", "include-system-site-packages = false")
        self.assert_warns("stdlib-incomplete", "any .pth file", **request)
        inside = write(self.tmp / "env/lib" / VERSIONED / "site-packages/tool.pth", "/more")
        self.assert_named("stdlib-incomplete", inside, **request)
        self.assertEqual(probe("raw", **request)["status"], "error")

    def test_strict_errors_and_names_that_are_not_text(self):
        write(self.tmp / "mine/b\udcffd")
        (self.tmp / "fine").mkdir()

        def request(**fields):
            return dict(preset="python", fields={"filesystem_errors": "strict", "utf8_mode": 1, **fields})

        for broken in (
            request(module_search_paths=[self.tmp / "mine", STDLIB]),
            request(module_search_paths=[STDLIB], pycache_prefix="/cache/\udcff"),
        ):
            self.assert_named("unencodable-path", "filesystem_errors", **broken)
            self.assertEqual(probe("raw", **broken)["status"], "error")
        self.assertEqual(self.output("print(1)", **request(module_search_paths=[self.tmp / "fine", STDLIB])), "1")

    def test_site_lacks_the_codec_for_pyvenv_cfg(self):
        gaps = small_stdlib(self.tmp / "gaps", without=["encodings/utf_8"])
        write(self.tmp / "env/pyvenv.cfg", "include-system-site-packages = false")
        fields = {"module_search_paths": [gaps], "executable": self.tmp / "env/bin/python", "utf8_mode": 0}
        request = dict(preset="python", fields=fields, env={"LC_ALL": "C"})
        self.assert_named("stdlib-incomplete", "utf_8", **request)
        self.assertEqual(probe("raw", **request)["status"], "error")

    def test_a_pth_file_beside_the_program(self):
        pth = write(self.tmp / "host._pth", f"{STDLIB}\r\n{DYNLOAD}\r\nimport site\r\n")
        fields = {"program_name": self.tmp / "host", "module_search_paths": ["/mine"]}
        self.assert_warns("pth-overrides", pth, "module_search_paths", "isolated", preset="python", fields=fields)
        fields = {"program_name": self.tmp / "host", "extra_paths": [self.tmp]}
        self.assertEqual(
            self.output("import sys; print(sys.path[2], sys.flags.isolated)", "python", fields=fields), f"{self.tmp} 1"
        )

    def test_files_that_would_hang_or_stop_python(self):
        request = dict(preset="isolated", fields={"executable": self.tmp / "bin/host"})
        os.mkfifo(self.tmp / "pyvenv.cfg")
        self.assert_named("startup-file", "pyvenv.cfg", "pipe", **request)
        for make, words in [
            (lambda path: write(path, bytes(10**7)), "32 kB"),
            (lambda path: link(path, "pyvenv.cfg"), "loop"),
        ]:
            os.remove(self.tmp / "pyvenv.cfg")
            make(self.tmp / "pyvenv.cfg")
            self.assert_named("startup-file", words, **request)
            self.assertEqual(probe("raw", **request)["status"], "error")

    def test_a_path_that_is_too_long(self):
        request = dict(preset="isolated", fields={"home": "/" + "x/" * 2100})
        self.assert_named("path-too-long", "4096", **request)
        self.assertEqual(probe("raw", **request)["message"], "error evaluating path")


class Environments(Case):
    CODE = "import sys, installed; print(installed.where, sys.prefix, sys.base_prefix, sys.executable)"

    def assert_uses(self, folder, **fields):
        output = self.output(self.CODE, fields={"venv": folder, **fields}, env=HOSTILE)
        self.assertEqual(output, f"venv {folder} {PREFIX} {folder}/bin/python")

    def test_made_by_venv(self):
        self.assert_uses(make_venv(self.tmp / "linked", symlinks=True))
        self.assert_uses(make_venv(self.tmp / "caf\u00e9 copied"), extra_paths=[self.tmp])

    def test_made_by_virtualenv_and_uv(self):
        for tool, arguments in (("virtualenv", ["--no-seed", "-p"]), ("uv", ["venv", "--offline", "--no-cache", "-p"])):
            with self.subTest(tool=tool):
                if not shutil.which(tool):
                    self.skipTest(f"{tool} is not installed")
                subprocess.run([tool, *arguments, sys.executable, self.tmp / tool], check=True, capture_output=True)
                write(self.tmp / f"{tool}/lib/{VERSIONED}/site-packages/installed.py", "where = 'venv'")
                self.assert_uses(self.tmp / tool)

    def test_a_conda_environment(self):
        folder = self.tmp / "conda"
        write(folder / "conda-meta/history")
        small_stdlib(folder / "lib" / VERSIONED)
        write(folder / "lib" / VERSIONED / "site-packages/installed.py", "where = 'conda'")
        self.assertEqual(self.output(self.CODE, fields={"venv": folder}).split()[:2], ["conda", str(folder)])
        os.rename(folder / "lib" / VERSIONED, folder / "lib/python3.9")
        self.assert_named("venv-version", "3.9", fields={"venv": folder})

    def test_a_relative_path_and_no_site(self):
        make_venv(self.tmp / "env")
        for preset in ("embedded", "lean"):
            self.assertEqual(
                self.output(
                    "import installed; print(installed.where)", preset, fields={"venv": "./env/"}, cwd=self.tmp
                ),
                "venv",
            )

    def test_missing_or_of_another_version_or_abi(self):
        self.assert_named("venv-missing", "does not exist", fields={"venv": self.tmp / "no"})
        self.assert_named("venv-missing", "neither", fields={"venv": self.tmp})
        folder = make_venv(self.tmp / "env")
        self.assert_named("venv-missing", "inside", fields={"venv": folder / "bin/python"})
        other_abi = f"3.{MINOR}{'' if THREADS else 't'}"
        os.rename(folder / "lib" / VERSIONED, folder / f"lib/python{other_abi}")
        self.assert_named("venv-version", f"made for Python {other_abi},", fields={"venv": folder})
        write(self.tmp / "old/pyvenv.cfg", "\ufeffhome = /usr/bin\r\n version = 3.9.2 \r\n")
        self.assert_named("venv-version", "3.9", f"3.{MINOR}", fields={"venv": self.tmp / "old"})

    def test_a_settings_file_that_site_cannot_read(self):
        folder = make_venv(self.tmp / "env")
        write(folder / "pyvenv.cfg", (folder / "pyvenv.cfg").read_bytes() + b"prompt = caf\xe9\n")
        self.assert_named("venv-unreadable", "UTF-8", fields={"venv": folder})

    def test_the_users_site_directory_is_invisible(self):
        write(self.tmp / f".local/lib/{VERSIONED}/site-packages/personal.py")
        code = "import importlib.util as u; print(bool(u.find_spec('personal')))"
        self.assertEqual(
            [self.output(code, preset, env={"HOME": self.tmp}) for preset in ("embedded", "python")], ["False", "True"]
        )


class Bundles(Case):
    def assert_runs_from(self, bundle, preset="embedded"):
        code = "import sys, encodings; print(ascii(encodings.__file__)); print(repr(sys.executable))"
        library, executable = self.output(code, preset, fields={"bundle": bundle}, env=HOSTILE).split("\n")
        self.assertIn(ascii(str(bundle))[1:-1], library)
        self.assertEqual(executable, "''")

    def test_each_layout_in_a_folder_of_any_name(self):
        for name in ("caf\u00e9 \u65e5\u672c", "not utf-8 \udcff", "a:b"):
            folder = self.tmp / name
            with self.subTest(name=ascii(name)):
                self.assert_runs_from(install(folder / "prefix"))
                self.assert_runs_from(install(folder / "prefix64", "lib64"), "lean")
                self.assert_runs_from(small_stdlib(folder / "flat", compiled=True))
                self.assert_runs_from(write(folder / "stdlib.zip", archive()))
                self.assert_runs_from(write(folder / "beside" / ZIP, archive()).parent)
                self.assert_runs_from(write(folder / "zipped/lib" / ZIP, archive()).parents[1])

    def test_its_own_executable_is_used(self):
        install(self.tmp)
        link(self.tmp / "bin" / os.path.basename(EXECUTABLE), EXECUTABLE)
        self.assertEqual(
            self.output(WHERE, fields={"bundle": self.tmp}), f"{self.tmp} {self.tmp}/bin/{os.path.basename(EXECUTABLE)}"
        )

    def test_missing_or_empty(self):
        self.assert_named("bundle-missing", "does not exist", fields={"bundle": "<exe_dir>/no-such-bundle"})
        self.assert_named("bundle-missing", "no standard library", fields={"bundle": self.tmp})
        self.assert_named("stdlib-missing", "a.zip", fields={"bundle": write(self.tmp / "a.zip", "not a zip")})


class AddedPaths(Case):
    def test_each_list_has_its_place_and_sitecustomize_sees_them(self):
        write(self.tmp / "first/sitecustomize.py", "import sys; seen = list(sys.path)")
        write(self.tmp / "site/more.pth", "linked\n")
        os.mkdir(self.tmp / "site/linked")
        fields = {"priority_paths": ["first"], "extra_paths": ['it\'s "last"\n', "first"], "site_dirs": ["site"]}
        expected = [
            f"{self.tmp}/first",
            f"{PREFIX}/lib/{ZIP}",
            STDLIB,
            DYNLOAD,
            f'{self.tmp}/it\'s "last"\n',
            f"{self.tmp}/site",
            f"{self.tmp}/site/linked",
        ]
        code = "import sys; print(sys.modules['sitecustomize'].seen[:7], sys.flags.no_site)"
        self.assertEqual(self.output(code, fields=fields, cwd=self.tmp), f"{expected} 0")
        self.assertEqual(self.output("import sys; print(sys.path)", "lean", fields=fields, cwd=self.tmp), str(expected))
        self.assert_warns("path-missing", "last", "extra_paths", fields=fields, cwd=self.tmp)

    def test_with_explicit_search_paths(self):
        fields = {"module_search_paths": [self.tmp], "extra_paths": [STDLIB, DYNLOAD], "site_import": 0}
        self.assertEqual(
            self.output("import sys; print(sys.path)", fields=fields), str([str(self.tmp), STDLIB, DYNLOAD])
        )


class TheHost(Case):
    def test_arguments_are_verbatim_under_any_locale(self):
        argv = ["host", "-O", "--port", "--version", "caf\u00e9", "\udcff", ""]
        for locale in ("C", "C.UTF-8", "de_DE", "xx"):
            self.assertEqual(
                self.output("import sys; print(ascii(sys.argv))", fields={"argv": argv}, env={"LC_ALL": locale}),
                ascii(argv),
            )

    def test_a_hundred_thousand_arguments(self):
        count = 5_000 if "ASAN_OPTIONS" in os.environ else 100_000  # there the probe is slow to write its JSON
        argv = ["python", *(f"-Wignore:{i}" for i in range(count)), "-z"]
        self.assertEqual(probe("start", "python", fields={"argv": argv})["exit_code"], 2)
        self.assertEqual(self.output("import sys; print(len(sys.argv))", fields={"argv": argv}), str(len(argv)))

    def test_sys_executable_can_be_run(self):
        code = "import subprocess, sys; print(subprocess.check_output([sys.executable, '-c', 'import sys; print(sys.version)'], text=True))"
        self.assertEqual(self.output(code), sys.version)

    def test_the_plain_start_has_no_doubts(self):
        self.assertEqual(rules(probe("start", env=HOSTILE)["problems"]), set())

    def test_exit_statuses(self):
        expected = {
            "raise SystemExit": 0,
            "raise SystemExit(3)": 3,
            "raise SystemExit('why')": 1,
            "1 / 0": 1,
            "(": 1,
            "a\0": 1,
        }
        expected["import sys; sys.excepthook = lambda *_: sys.exit(4); 1 / 0"] = 4
        self.assertEqual({code: probe("start", code=code)["code_status"] for code in expected}, expected)


def tracebacks(errors):
    return [line for line in errors.splitlines() if line.startswith("  ") or "Error: " in line]


class AsPython(Case):
    """run_main against the python command."""

    def test_each_kind_of_program(self):
        report = "import sys; print(__name__, sys.argv, sys.path[0], globals().get('__file__')); sys.exit(5)"
        for path in ("script.py", "module.py", "package/__main__.py", "folder/__main__.py"):
            write(self.tmp / path, report)
        write(self.tmp / "skip.py", "not python\n" + report)
        write(self.tmp / "latin.py", b"# coding: latin-1\nprint(ascii('\xe9'))")
        commands = [
            "script.py a",
            "-m module a",
            "-m package",
            "folder b",
            "-P script.py",
            "-x skip.py",
            "latin.py",
            "- a",
            "",
            "-m missing",
            "missing.py",
            "-V",
            "-z",
        ]
        sources = [["-c", report, "a"], ["-c", "1 / 0"], ["-c", "\n  print('indented')"]]
        for arguments in [*(command.split() for command in commands), *sources]:
            with self.subTest(arguments=arguments):
                real = subprocess.run(
                    [EXECUTABLE, "-B", *arguments], input=report, capture_output=True, text=True, cwd=self.tmp, env={}
                )
                reply = probe(
                    "main", "python", fields={"argv": [EXECUTABLE, "-B", *arguments]}, stdin=report, cwd=self.tmp
                )
                status = reply.get("code_status", reply.get("exit_code"))
                self.assertEqual(
                    (status, reply.get("output") or reply["stdout"], reply["died"]),
                    (real.returncode, real.stdout, 0),
                    reply["stderr"],
                )

    def test_the_corners_of_a_run(self):
        audit = "import sys; sys.addaudithook(lambda e, _: e.startswith(('cpython.run', 'sys.exc')) and print(e))"
        write(self.tmp / "audit/sitecustomize.py", audit)
        write(self.tmp / "names.py", "print(sorted(globals()), __spec__ and __spec__.name, type(__loader__))")
        write(self.tmp / "fails.py", "def f():\n    1 / 0\nf()")
        write(self.tmp / "inspect_later.py", "import os; os.environ['PYTHONINSPECT'] = '1'; print('ran')")
        hook = "import sys; sys.excepthook = lambda *_: [][0]; 1 / 0"
        lost = "import sys; sys.stdout = open('/dev/full', 'w'); print(1); sys.exit(3)"
        commands = [["names.py"], ["-m", "names"], ["fails.py"], ["-m", "fails"], ["inspect_later.py"], ["-"]]
        for arguments in [*commands, *(["-c", source] for source in ("x = 1; x / 0", hook, lost))]:
            with self.subTest(arguments=arguments):
                argv, env = [EXECUTABLE, "-B", *arguments], {"PYTHONPATH": str(self.tmp / "audit")}
                real = subprocess.run(argv, input="1 / 0", capture_output=True, text=True, cwd=self.tmp, env=env)
                reply = probe("main", "python", fields={"argv": argv}, stdin="1 / 0", cwd=self.tmp, env=env)
                self.assertEqual((reply["code_status"], reply["stdout"]), (real.returncode, real.stdout))
                if arguments[-1] != lost:
                    self.assertEqual(tracebacks(reply["stderr"]), tracebacks(real.stderr))

    def test_a_package_that_fails_to_import_says_why(self):
        write(self.tmp / "broken/__init__.py", "import absent_dependency")
        reply = probe("main", "python", fields={"argv": [EXECUTABLE, "-B", "-m", "broken.tool"]}, cwd=self.tmp)
        self.assertIn("No module named 'absent_dependency'", reply["stderr"])

    def test_the_prompt(self):
        reply = probe(
            "main", "python", fields={"argv": ["python", "-i", "-c", "x = 6"]}, stdin="x * 7\nraise SystemExit(3)\n"
        )
        self.assertIn("42", reply["stdout"])
        self.assertEqual((reply["code_status"], reply["died"]), (3, 0))

    def test_a_piped_prompt_after_a_script_that_is_missing(self):
        reply = probe("main", "python", fields={"argv": ["python", "-i", "missing.py"]}, stdin="if 1:\n  print(7)")
        self.assertEqual((reply["stdout"], reply["code_status"]), ("7\n", 0))
        self.assertNotIn("Traceback", reply["stderr"])

    def test_a_profiler_sees_only_the_program(self):
        source = "import sys; sys.setprofile(lambda frame, event, _: print(frame.f_code.co_name))"
        self.assertNotIn("prepare", probe("main", "python", fields={"argv": ["python", "-c", source]})["stdout"])

    def test_help_lists_the_options(self):
        self.assertIn("-O\n", probe("main", "python", fields={"argv": ["python", "-h"]})["output"])
        self.assertIn("PYTHONOPTIMIZE", probe("main", "python", fields={"argv": ["python", "--help-env"]})["output"])
