"""Windows and macOS layouts: the model against CPython's own path code, run on a mock machine."""

import _testinternalcapi
import json
import ntpath
import posixpath
import random
import sys

from probe import DEBUG, FREE_THREADED, MINOR, THREADS, VERSIONED, ZIP, Case, cases, predicted_fields, probe

CODE = _testinternalcapi.get_getpath_codeobject()
IS_CONDA = "ENV_CONDA_PY_ALLOW_REG_PATHS" in CODE.co_names
TEXT_FIELDS = "program_name home executable base_executable prefix exec_prefix base_prefix base_exec_prefix platlibdir stdlib_dir".split()
KEY = f"Software\\Python\\PythonCore\\3.{MINOR}{THREADS}\\PythonPath"


class Registry:
    HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE = "HKCU", "HKLM"

    def __init__(self, values):
        self.values = {key.lower(): value for key, value in values.items()}

    def children(self, key):
        return sorted(name.rpartition("\\")[2] for name in self.values if name.rpartition("\\")[0] == key)

    def OpenKeyEx(self, hive, name):
        key = f"{hive}\\{name}".lower()
        if key not in self.values and not self.children(key):
            raise FileNotFoundError(key)
        return key

    def EnumKey(self, key, index):
        if index >= len(self.children(key)):
            raise OSError("no more keys")
        return self.children(key)[index]

    def QueryValue(self, key, child):
        return self.values.get(f"{key}\\{child}" if child else key, "")

    def CloseKey(self, key):
        pass


class Disk:
    """The helpers that the path code is given, over the same description that the model gets."""

    def __init__(self, machine):
        self.windows = machine["target"]["os"] == "windows"
        self.path = ntpath if self.windows else posixpath
        self.cwd, self.links = machine["cwd"], machine["symlinks"]
        self.executables = {self.key(path) for path in machine["executables"]}
        self.files = dict.fromkeys(self.executables, "") | {
            self.key(path): text for path, text in machine["files"].items()
        }

    def key(self, path):
        return self.path.normcase(self.abspath(self.realpath(path)))

    def abspath(self, path):
        return self.path.normpath(self.path.join(self.cwd, path))

    def joinpath(self, base, relative):
        # PathCchCombineEx puts a separator after a bare drive, where ntpath does not.
        base = (base or "") + "\\" * (self.windows and (base or "").endswith(":"))
        return self.path.normpath(self.path.join(base, relative or ""))

    def dirname(self, path):
        return path.rpartition(self.path.sep)[0]

    def basename(self, path):
        return path.rpartition(self.path.sep)[2]

    def hassuffix(self, path, suffix):
        return self.path.normcase(path).endswith(suffix)

    def isfile(self, path):
        return self.key(path) in self.files

    def isdir(self, path):
        return any(name.startswith(self.key(path) + self.path.sep) for name in self.files)

    def isxfile(self, path):
        return (
            self.isfile(path) and self.hassuffix(path, ".exe") if self.windows else self.key(path) in self.executables
        )

    def realpath(self, path):
        return self.links.get(path, path)

    def readlines(self, path):
        if not self.isfile(path):
            raise FileNotFoundError(path)
        return self.files[self.key(path)].splitlines()


def run_getpath(machine, fields):
    disk, env, build = Disk(machine), machine["env"], machine["target"]["build"]
    config = dict.fromkeys(TEXT_FIELDS) | dict(
        use_environment=1, isolated=0, site_import=1, safe_path=0, user_site_directory=1, _is_python_build=0
    )
    config |= dict(
        pythonpath_env=env.get("PYTHONPATH"),
        orig_argv=fields["argv"],
        module_search_paths_set="module_search_paths" in fields,
    )
    config |= {name: value for name, value in fields.items() if name != "argv"}
    names = {
        name: getattr(disk, name)
        for name in "abspath joinpath dirname basename hassuffix isfile isdir isxfile realpath readlines".split()
    }
    names |= {
        name.upper(): build[name] or None
        for name in ("prefix", "exec_prefix", "platlibdir", "pythonpath", "vpath", "exe_suffix")
    }
    names |= {
        f"ENV_{name}": env.get(name)
        for name in "PATH PYTHONHOME PYTHONEXECUTABLE __PYVENV_LAUNCHER__ CONDA_PY_ALLOW_REG_PATHS".split()
    }
    names |= dict(
        config=config,
        os_name="nt" if disk.windows else "darwin",
        WITH_NEXT_FRAMEWORK=build["framework"],
        warn=lambda message: None,
    )
    names |= dict(
        VERSION_MAJOR=3,
        VERSION_MINOR=MINOR,
        ABI_THREAD=THREADS,
        PYWINVER=f"3.{MINOR}{THREADS}",
        PYDEBUGEXT="_d" if DEBUG else None,
    )
    names |= dict(
        real_executable=machine["process"], executable_dir=None, py_setpath=machine["legacy"].get("Py_SetPath")
    )
    names |= dict(
        library=machine["library"] if disk.windows or build["framework"] else None,
        winreg=Registry(machine["registry"]) if disk.windows else None,
    )
    exec(CODE, names)
    config.pop("platstdlib_dir")
    return config


def some(rng, table, chance):
    return {name: rng.choice(values) for name, values in table.items() if rng.random() < chance}


def windows_case(rng):
    roots = [
        "C:\\app",
        "C:\\Python",
        "D:\\src\\cpython\\PCbuild\\amd64",
        "\\\\server\\share\\py",
        "C:\\Users\\Zo\u00eb\\env\\Scripts",
    ]
    platlibdir = "lib" if IS_CONDA and MINOR >= 15 else "DLLs"
    dll = f"python3{MINOR}"
    inside = {
        "Lib\\os.py": [""],
        "LIB\\OS.PYC": [""],
        "lib\\python\\os.py": [""],
        "DLLs\\x.pyd": [""],
        f"{dll}{'_d' if DEBUG else ''}.zip": [""],
        "python.exe": [""],
    }
    rare = {
        "pybuilddir.txt": ["", "out"],
        "..\\..\\Modules\\Setup.local": [""],
        "host._pth": ["Lib\r\n..\\x\r\nimport site", ""],
        f"{dll}._pth": [".\n#c\nC:/abs"],
    }
    rare |= dict.fromkeys(["pyvenv.cfg", "..\\pyvenv.cfg"], ["home = C:\\Python\r\n", "version = 3", "HOME=C:\\gone"])
    files = {
        ntpath.normpath(f"{root}\\{name}"): text
        for root in roots
        for name, text in (some(rng, inside, 0.4) | some(rng, rare, 0.07)).items()
    }
    programs = [f"{root}\\{name}" for root in roots for name in ("host.exe", "python")] + ["python", "bin\\host.exe"]
    machine = dict(
        cwd="C:\\work",
        process=f"{rng.choice(roots)}\\host.exe",
        library=f"{rng.choice(roots)}\\{dll}.dll",
        files=files,
        executables=[],
        symlinks={},
    )
    machine["registry"] = some(
        rng,
        {f"{hive}\\{KEY}{child}": ["C:\\one;C:\\two", ""] for hive in ("HKCU", "HKLM") for child in ("", "\\a", "\\b")},
        0.25,
    )
    build = dict(
        prefix="",
        exec_prefix="",
        platlibdir=platlibdir,
        pythonpath=rng.choice(["", "", ".\\plat"]),
        vpath="..\\..",
        exe_suffix=rng.choice(["", ".exe"]),
        framework=False,
    )
    env = {
        "PYTHONPATH": ["a;C:/b/../c;;\\d"],
        "CONDA_PY_ALLOW_REG_PATHS": ["1", "1", "0"],
        "PATH": ["C:\\Python;C:\\app"],
    }
    return machine, build, [*roots, "C:\\Python;C:\\app"], programs, some(rng, env, 0.6)


def macos_case(rng):
    framework = f"/Library/Frameworks/Python.framework/Versions/3.{MINOR}"
    roots = [framework, "/Applications/My.app/Contents", "/opt/homebrew", "/Users/zo\u00eb/env"]
    inside = {f"lib/{VERSIONED}/os.py": [""], f"lib/{VERSIONED}/lib-dynload/x.so": [""]}
    rare = {
        f"lib/{ZIP}": [""],
        "pyvenv.cfg": [f"home = {framework}/bin", "home=/gone", ""],
        "bin/host._pth": ["../lib\nimport site"],
        "Python._pth": ["lib"],
        "bin/pybuilddir.txt": ["out"],
    }
    files = {
        f"{root}/{name}": text
        for root in roots
        for name, text in (some(rng, inside, 0.6) | some(rng, rare, 0.12)).items()
    }
    programs = [f"{root}/bin/{name}" for root in roots for name in ("host", "python3")]
    executables = rng.sample(programs[:6], 4)
    machine = dict(
        cwd="/work",
        process=rng.choice(programs),
        library=f"{rng.choice(roots)}/Python",
        files=files,
        executables=executables,
        registry={},
    )
    machine["symlinks"] = some(rng, {programs[7]: executables}, 0.5)
    build = dict(
        prefix=framework,
        exec_prefix=framework,
        platlibdir="lib",
        pythonpath=rng.choice(["", "", "plat"]),
        vpath="..",
        exe_suffix="",
        framework=rng.random() < 0.6,
    )
    env = {"PYTHONPATH": ["/a:/b/../c"], "PATH": ["/opt/homebrew/bin"]}
    return machine, build, [*roots, f"{framework}:/opt/homebrew"], [*programs, "python3"], some(rng, env, 0.5)


class OtherPlatforms(Case):
    def compare(self, system, make):
        mismatches = []
        for seed in cases(200):
            rng = random.Random(seed)
            machine, build, homes, programs, env = make(rng)
            machine["target"] = dict(
                version=f"3.{MINOR}",
                micro=sys.version_info.micro,
                os=system,
                free_threaded=FREE_THREADED,
                debug=DEBUG,
                build=build | {"conda": IS_CONDA},
            )
            machine["env"] = env | some(
                rng, {"PYTHONHOME": homes, "PYTHONEXECUTABLE": programs, "__PYVENV_LAUNCHER__": programs}, 0.12
            )
            machine["legacy"] = some(rng, {"Py_SetPath": homes}, 0.05)
            choices = dict.fromkeys(["prefix", "exec_prefix", "base_prefix", "stdlib_dir"], homes[:-1]) | dict.fromkeys(
                ["program_name", "executable", "base_executable"], programs
            )
            fields = some(
                rng, choices | {"home": homes, "use_environment": [0], "module_search_paths": [homes[:2]]}, 0.1
            ) | {"argv": [rng.choice(programs)]}
            if not fields.get("use_environment", 1):
                machine["env"].pop("PYTHONPATH", None)
            real = run_getpath(machine, fields)
            reply = probe("predict", "python", fields=fields, machine=json.dumps(machine))
            ours = predicted_fields(reply)
            differences = {name: (ours[name], value) for name, value in real.items() if ours[name] != value}
            if differences or not reply["replays"]:
                mismatches.append(
                    f"seed {seed}: {differences or 'the recording replays differently'}\n  {fields}\n  {machine}"
                )
        self.assertFalse(bool(mismatches), f"{len(mismatches)} mismatches\n" + "\n".join(mismatches[:5]))

    def test_windows(self):
        self.compare("windows", windows_case)

    def test_macos(self):
        self.compare("macos", macos_case)
