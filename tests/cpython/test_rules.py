"""Each rule fires on its mistake, and real CPython shows why when it is given the settings unchecked."""

import json
import re
from pathlib import Path

from probe import DEBUG, DYNLOAD, FREE_THREADED, MINOR, PREFIX, STDLIB, Case, describe, probe, rules

ERROR, WARNING = "error", "warning"


def fails(reply):
    return reply.get("status") != "ok" or reply.get("code_status") != 0


def complains(words):
    return lambda reply: words in reply["stderr"]


def says_nothing(reply):
    return not fails(reply) and not reply["stderr"] and not reply["stdout"]


def case(rule, severity, fields, shows, preset="isolated", only=True, code="pass", **request):
    """`shows` is an expression that is true in the interpreter, or a test of the probe's reply."""
    return dict(
        rule=rule,
        severity=severity,
        shows=shows,
        only=only,
        request=dict(preset=preset, fields=fields, code=code, **request),
    )


CYCLE = "import gc, weakref\nclass A: pass\na = A(); a.a = a; r = weakref.ref(a); del a; gc.collect()"
CASES = [
    case("out-of-range", ERROR, {"optimization_level": -2}, fails),
    case("out-of-range", ERROR, {"tracemalloc": 65536}, fails),
    case("out-of-range", ERROR, {"allocator": 99}, fails),
    case("out-of-range", ERROR, {"_config_init": 7}, fails),
    case("out-of-range", ERROR, {"hash_seed": 2**32}, fails),
    case("out-of-range", ERROR, {"utf8_mode": 2}, "sys.flags.utf8_mode == 2"),
    case(
        "out-of-range",
        ERROR,
        {"check_hash_pycs_mode": "sometimes"},
        "__import__('_imp').check_hash_based_pycs == 'sometimes'",
    ),
    case(
        "out-of-range",
        ERROR,
        {"parse_argv": -1, "argv": ["p", "-I", "-O"]},
        "sys.flags.optimize and not sys.flags.isolated",
        "python",
    ),
    case("out-of-range", ERROR, {"cpu_count": 0}, "os.cpu_count() > 0", only=MINOR >= 13),
    case("out-of-range", ERROR, {"enable_gil": 2}, "not sys._is_gil_enabled()", only=FREE_THREADED),
    case("unavailable-field", ERROR, {"legacy_windows_stdio": 1}, says_nothing),
    case("unavailable-field", ERROR, {"cpu_count": 1000}, "os.cpu_count() != 1000", only=MINOR < 13),
    case("left-unset", ERROR, {"verbose": -1}, fails, "python"),
    case("left-unset", ERROR, {"write_bytecode": -1}, fails if MINOR < 13 else "not sys.dont_write_bytecode", "python"),
    case("embedded-nul", ERROR, {"argv": ["a\0b"]}, "sys.argv == ['a']"),
    case(
        "optimization-level",
        WARNING,
        {"optimization_level": 3},
        "'opt-3' in __import__('importlib.util').util.cache_from_source('a.py')",
    ),
    case("digit-limit", ERROR, {"int_max_str_digits": 10}, "int('1' * 640) > 0", only=MINOR >= 12),
    case(
        "import-time-level",
        ERROR,
        {"import_time": 2},
        lambda reply: "import time" in reply["stderr"] and "cached" not in reply["stderr"],
        only=MINOR < 14,
        code="import os",
    ),
    case(
        "perf-support", ERROR, {"perf_profiling": 2}, "os.path.exists(f'/tmp/perf-{os.getpid()}.map')", only=MINOR == 12
    ),
    case("lazy-imports-off", ERROR, {"lazy_imports": 0}, fails, only=MINOR >= 15),
    case("allocator-build", ERROR, {"allocator": "mimalloc"}, fails, only=MINOR < 13),
    case("allocator-build", ERROR, {"allocator": "malloc"}, "r() is not None", only=FREE_THREADED, code=CYCLE),
    case("debug-build", ERROR, {"show_ref_count": 1}, says_nothing, only=not DEBUG),
    case("debug-build", WARNING, {"parser_debug": 1}, says_nothing, only=not DEBUG),
    case("trace-refs-build", WARNING, {"dump_refs": 1}, says_nothing),
    case("no-importlib", ERROR, {"_install_importlib": 0}, fails, code="import os"),
    case("default-encoding-field", ERROR, {"warn_default_encoding": 1}, "not sys.flags.warn_default_encoding"),
    case("isolation-wins", ERROR, {"use_environment": 1}, "sys.flags.ignore_environment"),
    case("isolation-wins", ERROR, {"user_site_directory": 1}, "sys.flags.no_user_site"),
    case("isolation-wins", ERROR, {"safe_path": 0}, "sys.flags.safe_path"),
    case("still-isolated", WARNING, {"isolated": 0}, "sys.flags.ignore_environment and sys.flags.safe_path"),
    case(
        "hash-seed-unused",
        ERROR,
        {"hash_seed": 42, "use_hash_seed": -1},
        lambda reply: reply["fields"]["hash_seed"] == 0,
    ),
    case(
        "two-programs",
        ERROR,
        {"run_command": "1", "run_module": "m", "argv": ["p"]},
        fails if DEBUG else "sys.argv == ['-c']",
        "python",
    ),
    case("needs-run-main", WARNING, {"run_command": "print('ran')"}, says_nothing),
    case("no-script", ERROR, {"skip_source_first_line": 1}, "first_line_ran", code="first_line_ran = True"),
    case("locale-not-configured", ERROR, {"coerce_c_locale": 2}, "'LC_CTYPE' not in os.environ"),
    case("dev-mode-partial", WARNING, {"dev_mode": 1}, "not __import__('faulthandler').is_enabled()", only=MINOR < 14),
    case(
        "user-site-without-site",
        WARNING,
        {"user_site_directory": 1, "site_import": 0},
        "not any('.local' in p for p in sys.path)",
        "python",
    ),
    case("no-allocator-stats", ERROR, {"malloc_stats": 1, "allocator": "malloc"}, says_nothing, only=not FREE_THREADED),
    case(
        "sigpipe-ignored",
        ERROR,
        {"ignore_sigpipe": 0},
        "signal.getsignal(signal.SIGPIPE) == signal.SIG_IGN",
        "python",
        code="import signal",
    ),
    case(
        "search-paths-unused",
        ERROR,
        {"module_search_paths": ["/mine"], "module_search_paths_set": 0},
        "'/mine' not in sys.path",
    ),
    case("search-paths-empty", ERROR, {"module_search_paths_set": 1}, fails),
    case("joined-paths", ERROR, {"module_search_paths": [f"{STDLIB}:{DYNLOAD}"]}, fails),
    case("pythonpath-ignored", ERROR, {"pythonpath_env": "/mine"}, "'/mine' not in sys.path"),
    case("home-wins", ERROR, {"home": PREFIX, "prefix": "/mine"}, "sys.prefix != '/mine'"),
    case("stdlib-dir-ignored", ERROR, {"stdlib_dir": "/mine"}, "sys._stdlib_dir != '/mine'", only=MINOR < 13),
    case("empty-path", WARNING, {"home": ""}, "os.path.isdir(sys.prefix)"),
    case(
        "empty-path",
        WARNING,
        {"pycache_prefix": "", "write_bytecode": 0},
        "not os.path.isabs(util.cache_from_source('/a/b.py'))",
        code="from importlib import util",
    ),
    case("bad-encoding", ERROR, {"filesystem_encoding": "nope"}, fails),
    case("bad-encoding", ERROR, {"filesystem_encoding": "utf-16"}, fails),
    case("bad-encoding", ERROR, {"filesystem_encoding": "cp037"}, fails),
    case("bad-encoding", ERROR, {"stdio_encoding": ""}, fails),
    case("bad-encoding", ERROR, {"stdio_encoding": "hex"}, fails),
    case("filesystem-errors", ERROR, {"filesystem_errors": "surrogatepass", "utf8_mode": 0}, fails),
    case("filesystem-errors", ERROR, {"filesystem_errors": "replace"}, fails),
    case(
        "stdio-errors",
        ERROR if DEBUG else WARNING,
        {"stdio_errors": "nope", "stdio_encoding": "ascii"},
        fails,
        code="print('\\xe9')",
    ),
    case("stdio-errors", ERROR, {"stdio_errors": "nope", "dev_mode": 1}, fails),
    case(
        "utf8-mode-overridden",
        WARNING,
        {"utf8_mode": 1, "filesystem_encoding": "ascii"},
        "sys.getfilesystemencoding() == 'ascii'",
    ),
    case("xoption-unknown", WARNING, {"xoptions": ["mine"]}, "sys._xoptions == {'mine': True}"),
    case(
        "xoption-unknown",
        ERROR,
        {"xoptions": ["-X faulthandler"]},
        "not __import__('faulthandler').is_enabled()",
        "python",
    ),
    case(
        "xoption-unknown",
        ERROR,
        {"xoptions": ["disable_remote_debug"]},
        "sys.is_remote_debug_enabled()",
        only=MINOR >= 14,
    ),
    case("xoption-unknown", ERROR, {"xoptions": ["cpu_count=1000"]}, "os.cpu_count() != 1000", only=MINOR < 13),
    case("xoption-value", ERROR, {"xoptions": ["frozen_modules=maybe"]}, fails),
    case("xoption-value", ERROR, {"xoptions": ["gil=0"]}, fails, only=MINOR >= 13 and not FREE_THREADED),
    case("xoption-value", ERROR, {"xoptions": ["faulthandler=0"]}, "__import__('faulthandler').is_enabled()", "python"),
    case("xoption-conflict", ERROR, {"xoptions": ["dev"]}, "not sys.flags.dev_mode", "python"),
    case("xoption-conflict", ERROR, {"xoptions": ["tracemalloc"]}, "not __import__('tracemalloc').is_tracing()"),
    case(
        "xoption-conflict",
        ERROR,
        {"xoptions": ["frozen_modules=on"], "use_frozen_modules": 0},
        "os.__spec__.origin == 'frozen'",
    ),
    case(
        "xoption-repeated",
        ERROR,
        {"xoptions": ["tracemalloc=2", "tracemalloc=3"]},
        "__import__('tracemalloc').get_traceback_limit() == 2",
        "python",
    ),
    *(
        case("warning-filter", ERROR, {"warnoptions": [option]}, complains("Invalid -W option"))
        for option in (
            "eror",
            "-Werror",
            "error,ignore",
            "error::Nope",
            "error::ValueError",
            "error::::x",
            "error::::-1",
            "error:::::",
        )
    ),
    case(
        "source-wins",
        WARNING,
        {"hash_seed": 7, "argv": ["p", "-R"]},
        lambda reply: reply["fields"]["use_hash_seed"] == 0,
        "python",
    ),
    case(
        "source-ignored",
        WARNING,
        {"isolated": 0, "use_environment": 1},
        "sys.flags.hash_randomization",
        env={"PYTHONHASHSEED": "0"},
    ),
    case("source-ignored", WARNING, {"parse_argv": 1, "argv": ["p", "-X", "dev"]}, "not sys.flags.dev_mode"),
    case("ascii-locale", WARNING, {"utf8_mode": 0}, fails, code="print('\\xe9')"),
]
# About the library's own fields, or about targets that no interpreter here is; tests/model has them.
WITHOUT_CPYTHON = {"unsupported-version", "legacy-encoding-wins", "two-installations"}

HARMLESS = [
    ("python", {"isolated": 1}),
    ("isolated", {"tracemalloc": -1, "xoptions": ["tracemalloc=2"]}),
    ("isolated", {"dev_mode": 1, "faulthandler": 1, "xoptions": ["dev"]}),
    ("isolated", {"hash_seed": 42}),
    ("isolated", {"home": PREFIX, "prefix": PREFIX}),
    ("isolated", {"utf8_mode": 1, "filesystem_errors": "surrogatepass", "stdio_encoding": "UTF-16"}),
    ("isolated", {"warnoptions": ["e", "all", " ignore : text : Warning : module : 1_0 ", ""]}),
    ("compat", {"verbose": -1}),
]


class Rules(Case):
    def test_each_rule_fires_and_cpython_shows_why(self):
        for each in (each for each in CASES if each["only"]):
            request, shows = dict(each["request"]), each["shows"]
            with self.subTest(rule=each["rule"], fields=request["fields"]):
                self.assertIn(
                    each["rule"], rules(probe("predict", **request)["predicted"]["problems"], each["severity"])
                )
                if isinstance(shows, str):
                    request["code"] += f"\nimport sys, os\nsys.exit(0 if {shows} else 3)"
                reply = probe("raw", allow=[each["rule"]], **request)
                if reply["predicted"]["status"] == "ok":
                    self.assertNotIn(each["rule"], rules(reply["predicted"]["problems"]))
                self.assertTrue(not fails(reply) if isinstance(shows, str) else shows(reply), describe(reply))

    def test_every_rule_has_a_case(self):
        folder = Path(__file__).parents[2] / "include/preflight/cpython/model/rules"
        declared = {name for header in folder.iterdir() for name in re.findall(r'rule<"([\w-]+)">', header.read_text())}
        self.assertEqual(declared - {each["rule"] for each in CASES}, WITHOUT_CPYTHON)

    def test_what_works_as_written_is_not_refused(self):
        for preset, fields in HARMLESS:
            with self.subTest(fields=json.dumps(fields)):
                reply = probe("start", preset, fields=fields)
                self.assertEqual((reply["status"], reply["stderr"]), ("ok", ""), describe(reply))

    def test_a_waived_rule_starts(self):
        fields = {"use_environment": 1}
        self.assert_named("isolation-wins", "Set isolated = false as well.", fields=fields)
        self.assertEqual(self.output("print('up')", fields=fields, allow=["isolation-wins"]), "up")
