"""Seeded requests for the probe: presets, fields, command lines, environments, locales and layouts."""

import random
import subprocess

from layouts import random_layout
from probe import DEBUG, DYNLOAD, FREE_THREADED, MINOR, PREFIX, STDLIB, VERSIONED, ZIP

FLAGS = (
    "isolated use_environment parse_argv dev_mode configure_locale coerce_c_locale_warn utf8_mode install_signal_handlers "
    "configure_c_stdio buffered_stdio skip_source_first_line use_hash_seed code_debug_ranges site_import safe_path "
    "user_site_directory write_bytecode use_frozen_modules pathconfig_warnings faulthandler show_ref_count "
    "warn_default_encoding"
).split()
FIELDS = {name: [0, 1] for name in FLAGS} | {
    name: [0, 1, -1]
    for name in "isolated use_environment dev_mode utf8_mode use_hash_seed faulthandler configure_c_stdio".split()
}
FIELDS |= {
    name: [0, 1, 2] for name in "inspect interactive quiet optimization_level bytes_warning parser_debug".split()
}
FIELDS |= {
    "coerce_c_locale": [-1, 0, 1, 2],
    "allocator": [0, 1, 2] + ([] if FREE_THREADED else [3, 4, 5, 6]) + ([7, 8] if MINOR >= 13 else []),
    "hash_seed": [0, 42, 4294967295],
    "tracemalloc": [-1, 0, 3],
    "import_time": [0, 1] + ([-1, 2] if MINOR >= 14 else []),
    "verbose": [0, 0, 1],
    "filesystem_encoding": ["utf-8", "UTF8", "ascii", "latin-1"],
    "filesystem_errors": ["strict", "surrogateescape", "surrogatepass"],
    "stdio_encoding": ["utf-8", "Latin 1", "cp1252", "utf-16", "EUC-JP", "nope", "hex"],
    "stdio_errors": ["strict", "replace", "nope"],
    "pycache_prefix": ["cache", "/dev/null/cache"],
    "check_hash_pycs_mode": ["always", "never"],
    "run_command": ["pass"],
    "run_filename": ["script.py", "/a/../b.py", ".", ""],
    "orig_argv": [["one", "two"]],
    "warnoptions": [["error"], ["default", "ignore", "default"], ["default::BytesWarning"]],
}
if not DEBUG:  # a debug build asserts on these
    FIELDS |= {
        "run_module": ["json"],
        "site_import": [0, 1, 1, 1, -1],
        "quiet": [0, 1, 2, -1],
        "verbose": [0, 0, 0, 1, -1],
    }
if MINOR >= 12:
    FIELDS |= {"int_max_str_digits": [-1, 0, 700], "perf_profiling": [-1, 0]}
if MINOR >= 13:
    FIELDS |= {"cpu_count": [-1, 3], "sys_path_0": ["zero"]}
if MINOR >= 14:
    FIELDS |= {"remote_debug": [-1, 0, 1], "thread_inherit_context": [0, 1], "context_aware_warnings": [0, 1]}
if MINOR >= 15:
    FIELDS |= {"lazy_imports": [-1, 1], "pymalloc_hugepages": [0, 1]}
if FREE_THREADED:
    FIELDS |= {"enable_gil": [-1, 0, 1], "tlbc_enabled": [0, 1]}

NUMBERS = ["0", "1", "1", "1", "2", "", " 1", "1 ", "+1", "-1", "abc", "99999999999", "01"]
SWITCHES = (
    "PYTHONDEBUG PYTHONOPTIMIZE PYTHONINSPECT PYTHONDONTWRITEBYTECODE PYTHONNOUSERSITE PYTHONUNBUFFERED PYTHONSAFEPATH "
    "PYTHONDEVMODE PYTHONFAULTHANDLER PYTHONNODEBUGRANGES PYTHONWARNDEFAULTENCODING PYTHONPROFILEIMPORTTIME PYTHONDUMPREFS "
    "PYTHON_DISABLE_REMOTE_DEBUG PYTHON_PYMALLOC_HUGEPAGES PYTHONMALLOCSTATS PYTHONLEGACYWINDOWSSTDIO"
).split()
STRICT = "PYTHONUTF8 PYTHON_GIL PYTHON_TLBC PYTHON_THREAD_INHERIT_CONTEXT PYTHON_CONTEXT_AWARE_WARNINGS PYTHON_PATHCONFIG_WARNINGS"
VARIABLES = {name: NUMBERS for name in SWITCHES} | {name: ["0", "1"] * 8 + NUMBERS for name in STRICT.split()}
VARIABLES |= {
    "PYTHONVERBOSE": ["0", "0", "", "1"],
    "PYTHONTRACEMALLOC": ["0", "1", "5", " 2", "-1", "x", "70000"],
    "PYTHONPERFSUPPORT": ["0", "x", "1"],
    "PYTHON_PERF_JIT_SUPPORT": ["0", "x"],
    "PYTHONHASHSEED": ["random", "0", "42", " 7", "4294967295", "4294967296", "-1", "-0", "x"],
    "PYTHONMALLOC": ["default", "debug", "malloc", "pymalloc_debug", "mimalloc", "mimalloc_debug", "nope"],
    "PYTHONCOERCECLOCALE": ["0", "1", "warn", "x"],
    "PYTHONIOENCODING": ["utf-8", "latin1:replace", ":ignore", "ascii:", ":", "KOI8-R", "nope", "a:b:c"],
    "PYTHONWARNINGS": ["error", "ignore,default", ",once,,once", " always ", "default::BytesWarning"],
    "PYTHONINTMAXSTRDIGITS": ["0", "640", "5000", "639", "x"],
    "PYTHON_CPU_COUNT": ["default", "1", "4", "0", "x"],
    "PYTHON_FROZEN_MODULES": ["on", "off", "on", "off", "1"],
    "PYTHON_LAZY_IMPORTS": ["all", "normal", "normal", "none"],
    "PYTHONPYCACHEPREFIX": ["cache", "/dev/null/\udcfe"],
    "PYTHONDUMPREFSFILE": ["/dev/null/refs"],
}
OPTIONS = (
    "dev dev=0 utf8 utf8=0 utf8=1 utf8=2 utf8= faulthandler importtime importtime=0 importtime=2 importtime=3 importtime=x "
    "tracemalloc tracemalloc=4 tracemalloc= tracemalloc=-1 no_debug_ranges showrefcount warn_default_encoding perf "
    "pycache_prefix pycache_prefix= pycache_prefix=there frozen_modules frozen_modules=off frozen_modules=on frozen_modules=x "
    "int_max_str_digits=0 int_max_str_digits=900 int_max_str_digits= int_max_str_digits=5 cpu_count=2 cpu_count=default "
    "cpu_count gil=0 gil=1 gil tlbc=0 tlbc=1 thread_inherit_context=1 thread_inherit_context= context_aware_warnings=0 "
    "context_aware_warnings disable-remote-debug disable_remote_debug lazy_imports=all lazy_imports=normal lazy_imports "
    "pathconfig_warnings=0 pathconfig_warnings=1 pathconfig_warnings presite=x pystats own own=\u00e9 =x"
).split()
WORDS = "-b -bb -B -d -E -i -I -O -OO -P -q -qq -R -s -S -t -u -x -Bqs -iOu -Werror -Wdefault".split()
RARE_WORDS = (
    "-h -? --help --help-env --help-all --help-xoptions -V -VV --version -z -J --nope --help=1 -b- -: -\u00e9 --Xutf8=5 -W -X "
    "--check-hash-based-pycs --check-hash-based-pycs=never -b-help-env -Vh -v"
).split()
ENDINGS = [
    [],
    [],
    ["-c", "pass", "-O"],
    ["-cpass"],
    ["-m", "json", "x"],
    ["-Bmjson"],
    ["s.py", "-O"],
    ["-", "a"],
    ["--", "-s.py"],
    ["--"],
    [""],
    ["../\udcff.py"],
]
GLOBALS = (
    "Py_IsolatedFlag Py_IgnoreEnvironmentFlag Py_UTF8Mode Py_UnbufferedStdioFlag Py_InspectFlag Py_InteractiveFlag Py_QuietFlag "
    "Py_OptimizeFlag Py_BytesWarningFlag Py_NoSiteFlag Py_NoUserSiteDirectory Py_DontWriteBytecodeFlag Py_FrozenFlag Py_DebugFlag"
).split()
INSTALLED = subprocess.run(["locale", "-a"], capture_output=True, text=True).stdout.split()
LOCALES = ["C", "POSIX", "C.UTF-8", "", "xx_XX.UTF-8", *INSTALLED[:8]]


def pick(rng, table, most):
    return {name: rng.choice(table[name]) for name in rng.sample(sorted(table), rng.randint(0, most))}


def command_line(rng, name):
    words = [name]
    for _ in range(rng.randint(0, 5)):
        option = rng.choice(OPTIONS)
        choices = (
            [[rng.choice(WORDS)]] * 12
            + [["-X", option], [f"-X{option}"]] * 3
            + [["-W", "ignore"], [rng.choice(RARE_WORDS)]]
        )
        words += rng.choice([*choices, ["--check-hash-based-pycs", rng.choice(["always", "default", "never", "x"])]])
    return words + rng.choice(ENDINGS)


def add_layout(rng, request, root):
    """Points the request at a generated layout, in the ways that hosts and users do."""
    prefixes, programs = random_layout(rng, root)
    places = [
        *prefixes,
        *prefixes,
        PREFIX,
        f"{root}/venv",
        f"{root}/missing",
        f"{prefixes[0]}/",
        "base",
        f"{root}/alias",
        "",
    ]
    request["cwd"] = rng.choice([root, root, f"{root}/base", f"{root}/venv/bin"])
    names = [
        *programs,
        *programs,
        "python3",
        "python",
        "base/bin/python",
        "./python",
        f"{root}/base//bin/../bin/python",
        f"{programs[0]}/bin/x",
    ]
    searched = [
        STDLIB,
        DYNLOAD,
        f"{prefixes[0]}/lib/{VERSIONED}",
        f"{prefixes[0]}/lib/{ZIP}",
        "",
        "relative",
        f"{root}/missing",
    ]
    homes = [*places, f"{prefixes[0]}:{prefixes[1]}", f":{prefixes[0]}", f"{prefixes[0]}:"]
    fields = {name: places for name in ("prefix", "exec_prefix", "base_prefix", "base_exec_prefix")}
    fields |= {
        "home": homes,
        "program_name": names,
        "executable": names,
        "base_executable": programs,
        "platlibdir": ["lib", "lib64", ""],
    }
    fields |= {"stdlib_dir": searched, "pythonpath_env": ["one:two"], "_is_python_build": [0, 0, 0, 1]}
    fields["module_search_paths"] = [rng.sample(searched, rng.randint(1, 3))]
    path = ":".join(
        rng.sample([f"{prefixes[0]}/bin", f"{prefixes[1]}/bin", f"{root}/venv/bin", f"{root}/links", "", ".", "bin"], 3)
    )
    variables = {
        "PYTHONHOME": homes,
        "PYTHONPLATLIBDIR": ["lib", "lib64"],
        "PYTHONEXECUTABLE": names,
        "__PYVENV_LAUNCHER__": programs,
    }
    variables["PYTHONPATH"] = ["/a:b", ":", "./a/../b//c/", "../..:/..", "//a:///b", STDLIB, "\udcff:\u00e9"]
    request["fields"] |= pick(rng, fields, 2)
    request["env"] |= pick(rng, variables, 2) | ({"PATH": path} if rng.random() < 0.8 else {})
    if rng.random() < 0.1:
        calls = {
            "Py_SetProgramName": programs[:2],
            "Py_SetPythonHome": [prefixes[0], PREFIX],
            "Py_SetPath": [f"{STDLIB}:{DYNLOAD}", "a::b"],
        }
        request["legacy"] |= pick(rng, calls, 1)
    return rng.choice(names)


def request_for(seed, root):
    rng = random.Random(seed)
    preset = rng.choice(["python", "python", "compat", "isolated"])
    request = dict(preset=preset, fields=pick(rng, FIELDS, 5), env=pick(rng, VARIABLES, 4), legacy={})
    request["env"] |= pick(rng, dict.fromkeys(["LC_ALL", "LC_CTYPE", "LANG"], LOCALES), 2)
    request["locale"] = rng.choice([None, None, *LOCALES])
    if preset == "compat":
        request["legacy"] = pick(rng, dict.fromkeys(GLOBALS, [1, 1, 2]) | {"Py_UTF8Mode": [1]}, 3)
    if rng.random() < 0.25:
        request["fields"]["xoptions"] = rng.sample(OPTIONS, rng.randint(1, 3))
    request["cwd"] = root
    name = add_layout(rng, request, root) if rng.random() < 0.6 else "python3"
    if rng.random() < 0.85:
        request["fields"]["argv"] = command_line(rng, name)
    return request
