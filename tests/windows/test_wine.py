"""Windows for real: hosts built by MinGW, under Wine, against conda-forge's CPython."""

import json
import os
import random
import shutil
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parents[2]
CACHE = Path(os.environ["PREFLIGHT_CACHE"])
PYTHON = CACHE / "windows-3.13"
WINE = {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEDEBUG": "-all,err+all",
    "LANG": "C.UTF-8",
    "PATH": os.defpath,
    "HOME": str(CACHE),
}
# Debian's Wine has no preloader to reserve its fixed addresses, and a randomized heap lands on one now and then.
LAUNCHER = ["setarch", "--addr-no-randomize", "wine"]
DUMP = "import _testinternalcapi as t, json; c = t.get_configs(); print(json.dumps(c['pre_config'] | c['config']))"


def windows(path):
    return "Z:" + str(path).replace("/", "\\")


def write(path, contents=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(contents, encoding="utf-8")


def setUpModule():
    global BUILD
    folder = tempfile.TemporaryDirectory()
    unittest.addModuleCleanup(folder.cleanup)
    BUILD = Path(folder.name)
    for library in ("boost", "doctest", "nlohmann"):
        (BUILD / library).symlink_to(f"/usr/include/{library}")
    programs = {
        "explain": ["docs/examples/explain.cpp"],
        "bundle_host": ["docs/examples/bundle_host.cpp"],
        "presets": ["tests/cpython/host/presets.cpp", "tests/support/main.cpp"],
        "gui_host": ["tests/windows/gui_host.cpp"],
        "wildcard_host": ["tests/windows/wildcard_host.cpp"],
        "open_file": ["tests/windows/open_file.cpp"],
        "settings": ["tests/windows/settings.cpp"],
        "wide_settings": ["tests/windows/settings.cpp", "-municode"],
    }
    flags = [
        "-std=c++20",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-Iinclude",
        "-isystem",
        BUILD,
        "-isystem",
        PYTHON / "include",
        "-static",
        "-Wa,-mbig-obj",
    ]

    def build(name):
        subprocess.run(
            [
                "x86_64-w64-mingw32-g++-posix",
                *flags,
                *programs[name],
                PYTHON / "python313.dll",
                "-o",
                BUILD / f"{name}.exe",
            ],
            cwd=ROOT,
            check=True,
        )

    with ThreadPoolExecutor(2) as pool:
        list(pool.map(build, programs))
    Path(WINE["WINEPREFIX"]).mkdir(exist_ok=True)
    quiet = dict(env=WINE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    subprocess.run(["wineserver", "--persistent=60"], **quiet)
    unittest.addModuleCleanup(subprocess.run, ["wineserver", "--kill"], **quiet)
    subprocess.run([*LAUNCHER, "wineboot"], check=True, **quiet)


def wine(program, *arguments, env=None, cwd=None):
    env = WINE | {"WINEPATH": windows(PYTHON), "PYTHONDONTWRITEBYTECODE": "1"} | (env or {})
    return subprocess.run(
        [*LAUNCHER, BUILD / program, *arguments],
        input="",
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        env=env,
        cwd=cwd,
        timeout=120,
    )


class Wine(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.tmp = Path(folder.name) / "caf\u00e9 \u65e5\u672c"
        self.tmp.mkdir()

    def output(self, code, *arguments, **options):
        done = wine("explain.exe", "--run", code, *arguments, **options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout.strip()

    def install(self, folder):
        folder.mkdir(parents=True)
        for name in ("Lib", "DLLs"):
            (folder / name).symlink_to(PYTHON / name)
        return folder

    def test_presets_equal_cpythons(self):
        done = wine("presets.exe")
        self.assertEqual(done.returncode, 0, done.stdout)

    def test_embedded_goes_by_the_dll_and_keeps_arguments(self):
        code = "import sys; print(sys.prefix, sys.executable, sys.argv)"
        output = self.output(
            code, "--", "host", "\u65e5\u672c", env={"PYTHONHOME": "C:\\no", "PYTHONEXECUTABLE": "C:\\no.exe"}
        )
        self.assertEqual(output, f"{windows(PYTHON)} {windows(PYTHON)}\\python.exe ['host', '\u65e5\u672c']")

    def test_expanded_wildcards_are_kept(self):
        write(self.tmp / "caf\u00e9.txt")
        done = wine("wildcard_host.exe", "*.txt", "\u65e5", "\u672c", cwd=self.tmp)
        self.assertEqual(done.stdout, "caf\u00e9.txt \u65e5 \u672c\n", done.stderr)

    def test_a_file_is_shared_with_writers_and_not_inherited(self):
        self.assertEqual(wine("open_file.exe", cwd=self.tmp).stdout, "private\n")

    def assert_loads(self, expected, *arguments, env=None):
        for program in ("settings.exe", "wide_settings.exe"):
            done = wine(program, *arguments, env=env)
            self.assertEqual((done.stdout.splitlines(), done.stderr), (expected, ""), program)

    def test_settings_that_are_not_ascii(self):
        write(self.tmp / "a.json", '{"paths": ["\u65e5"]}')
        name, file = self.tmp.name, windows(self.tmp / "a.json")
        expected = [name, windows(self.tmp / "\u65e5")]
        self.assert_loads(expected, "--name", name, "--config", file)
        self.assert_loads(expected, env={"TOOL_NAME": name, "TOOL_CONFIG": file})

    def test_the_case_of_a_variables_name_is_ignored(self):
        self.assert_loads(["a"], env={"Tool_name": "a"})
        self.assertIn("TOOL_NAME", wine("settings.exe", env={"tool_nane": "a"}).stderr)

    def test_a_tilde_is_the_users_profile(self):
        write(self.tmp / "a.json", json.dumps({"name": "a", "paths": ["~", "~/b", "~\\c"]}))
        home = self.output("import os; print(os.environ['USERPROFILE'])")
        self.assert_loads(["a", home, home + "/b", home + "\\c"], "--config", windows(self.tmp / "a.json"))

    def test_a_venv(self):
        # Written out, since the venv module calls a function that Wine lacks.
        write(
            self.tmp / "env/pyvenv.cfg",
            f"home = {windows(PYTHON)}\r\ninclude-system-site-packages = false\r\nversion = 3.13.0\r\n",
        )
        write(self.tmp / "env/Lib/site-packages/installed.py")
        self.assertEqual(
            self.output("import installed, sys; print(sys.prefix)", f"--set=venv={windows(self.tmp)}\\env"),
            windows(self.tmp / "env"),
        )
        write(self.tmp / "env/pyvenv.cfg", "version = 3.9.1\r\n")
        self.assertIn("[venv-version]", wine("explain.exe", f"--set=venv={windows(self.tmp)}\\env").stdout)

    def test_a_bundle_after_a_move(self):
        self.install(self.tmp / "python")
        write(self.tmp / "scripts/app.py", "import sys, _decimal; print(sys.prefix)")
        done = wine(shutil.copy(BUILD / "bundle_host.exe", self.tmp), env={"PYTHONHOME": "C:\\no"})
        self.assertEqual(done.stdout.strip(), windows(self.tmp / "python"), done.stderr)
        self.assertIn("[stdlib-missing]", wine("explain.exe", f"--set=home={windows(self.tmp)}").stdout)

    def test_a_host_without_standard_handles(self):
        self.assertIn(wine("gui_host.exe").returncode, (10, 12))

    def test_predictions_agree_with_real_starts(self):
        other = self.install(self.tmp / "other")
        write(self.tmp / "env/pyvenv.cfg", f"home = {windows(other)}\r\n")
        write(self.tmp / "env/Scripts/python.exe")
        write(self.tmp / "pth/host._pth", f"{windows(PYTHON)}\\Lib\r\n..\\other\\DLLs\r\n# note\r\nimport site\r\n")
        programs = [windows(self.tmp / name) for name in ("env/Scripts/python.exe", "pth/host.exe", "other/host")] + [
            "python",
            "other\\host.exe",
        ]
        fields = dict(
            home=[windows(other), windows(other).replace("\\", "/"), "other"],
            executable=programs[:3],
            program_name=programs,
            utf8_mode=["0", "1"],
            legacy_windows_stdio=["1"],
            site_import=["0"],
            run_filename=["a/../b.py"],
        )
        variables = dict(
            PYTHONHOME=[windows(other)],
            PYTHONPATH=["a;C:/b/../c;;\\d;\u65e5"],
            PYTHONUTF8=["0", "1"],
            PYTHONLEGACYWINDOWSSTDIO=["1", "2"],
            PYTHONOPTIMIZE=["2"],
            PYTHONIOENCODING=["latin1"],
            __PYVENV_LAUNCHER__=programs[:1],
        )
        compared = 0
        for seed in range(int(os.environ.get("PREFLIGHT_CASES", 40))):
            rng = random.Random(seed)
            arguments = ["--preset", rng.choice(["python", "python", "compat", "isolated", "embedded"])]
            arguments += [
                f"--set={name}={rng.choice(fields[name])}" for name in rng.sample(sorted(fields), rng.randint(0, 2))
            ]
            arguments += ["--", rng.choice(programs), *rng.sample(["-O", "-Xutf8", "-Wonce", "-E", "-u"], 2)]
            options = dict(
                env={name: rng.choice(variables[name]) for name in rng.sample(sorted(variables), 2)}, cwd=self.tmp
            )
            with self.subTest(seed=seed, arguments=arguments, **options):
                predicted = wine("explain.exe", "--json", *arguments, **options)
                self.assertTrue(predicted.stdout, predicted.stderr)  # a refusal is a report too
                if predicted.returncode == 0:
                    real = json.loads(self.output(DUMP, *arguments, **options))
                    ours = {name: field["value"] for name, field in json.loads(predicted.stdout)["fields"].items()}
                    differences = {name: (ours[name], value) for name, value in real.items() if ours[name] != value}
                    if (
                        ours["executable"] == ""
                    ):  # CPython holds a name that is not there, so that it searches no further
                        differences = {name: pair for name, pair in differences.items() if "executable" not in name}
                    self.assertEqual(differences, {})
                    compared += 1
        self.assertGreater(compared, 20)
