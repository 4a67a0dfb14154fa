"""The plan against what real CPython did."""

import json
import random
import re

from probe import DEBUG, MINOR, Case, cases, describe, probe

# Runs after the start. Nothing is imported before sys.modules has been looked at.
OBSERVE = """
import sys
modules = list(sys.modules)
import _signal, _tracemalloc, builtins, faulthandler, json
print(json.dumps(dict(order=modules, saw=dict(
    external_importers=any(getattr(finder, "__name__", "") == "PathFinder" for finder in sys.meta_path),
    update_sys=bool(sys.path),
    faulthandler=faulthandler.is_enabled(),
    encodings="encodings" in modules,
    signals=_signal.getsignal(_signal.SIGPIPE) == _signal.SIG_IGN,
    tracemalloc=_tracemalloc.is_tracing(),
    perf_trampoline=getattr(sys, "is_stack_trampoline_active", bool)(),
    streams=sys.stdout is not None,
    builtins_open=hasattr(builtins, "open"),
    main_module="__main__" in modules,
    warnings="warnings" in modules and ("site" not in modules or bool(sys.warnoptions)),
    site="site" in modules,
))))
"""
# The module that shows each stage in the output of -v or in sys.modules.
MODULES = dict(
    external_importers="zipimport",
    faulthandler="faulthandler",
    encodings="encodings",
    signals="_signal",
    warnings="warnings",
    site="site",
)
FIELDS = dict(
    faulthandler=[-1, 0, 1],
    tracemalloc=[-1, 0, 2],
    install_signal_handlers=[0, 1],
    site_import=[0, 1],
    dev_mode=[0, 1],
    bytes_warning=[0, 1],
    warnoptions=[["once"]],
    coerce_c_locale_warn=[1],
    coerce_c_locale=[0],
)
if MINOR >= 12:
    FIELDS["perf_profiling"] = [0, 1]


class Plan(Case):
    def test_the_stages_that_run_and_their_order(self):
        for seed in cases(60):
            rng = random.Random(seed)
            fields = {name: rng.choice(FIELDS[name]) for name in rng.sample(sorted(FIELDS), 4)} | {"verbose": 1}
            fields["argv"] = [
                "python",
                *rng.sample(["-S", "-b", "-Wonce", "-Xdev", "-Xfaulthandler", "-Xtracemalloc", "-E", "-O"], 2),
            ]
            env = dict.fromkeys(
                rng.sample(["PYTHONFAULTHANDLER", "PYTHONTRACEMALLOC", "PYTHONDEVMODE", "OTHER"], 1), "1"
            )
            with self.subTest(seed=seed):
                reply = probe("raw", rng.choice(["python", "isolated", "compat"]), fields=fields, env=env, code=OBSERVE)
                self.assertEqual(reply.get("code_status"), 0, describe(reply))
                planned, observed = reply["predicted"]["stages"], json.loads(reply["stdout"])
                self.assertEqual({stage: stage in planned for stage in observed["saw"]}, observed["saw"])
                self.assertEqual("locale_warning" in planned, "runtime initialized with LC_CTYPE=C" in reply["stderr"])
                finished = re.findall(r"^import '(\w+)'", reply["stderr"], re.MULTILINE)
                expected = [MODULES[stage] for stage in planned if stage in MODULES]
                self.assertEqual([module for module in finished if module in expected], expected)

    def test_a_failure_in_libpython_names_its_stage(self):
        broken = self.tmp / "site.py"
        broken.write_text("raise OSError('no site today')")
        failures = [
            ("path_config", {"verbose": 0, "hash_seed": 2**32}, "out-of-range", "hash_seed"),
            ("encodings", {"home": self.tmp}, "stdlib-missing", "encodings"),
            ("tracemalloc", {"tracemalloc": 70000}, "out-of-range", "tracemalloc"),
            ("streams", {"stdio_encoding": "hex"}, "bad-encoding", "LookupError"),
            ("site", {"use_frozen_modules": 0, "priority_paths": [self.tmp]}, "path-missing", "no site today"),
            ("preconfig", {"allocator": 99}, "out-of-range", "allocator"),
        ]
        for stage, fields, rule, words in failures:
            with self.subTest(stage=stage):
                reply = probe("start", fields=fields, allow=[rule])
                if reply["died"] == -6 and DEBUG:
                    self.skipTest("a debug build asserts before it can fail")
                self.assertEqual(reply.get("stage"), stage, describe(reply))
                self.assertIn(words, reply["problems"][0]["message"] + reply["stderr"])
