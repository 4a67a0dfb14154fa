"""Cases of the differential test as static_asserts, whose expected values are real CPython's."""

import json
import os
import shutil
import subprocess
from pathlib import Path

from generate import request_for
from probe import Case, cases, probe, write

QUESTIONS = {"codesets": "codeset", "legacy": "legacy", "symlinks": "symlink", "files": "file", "env": "env"}
PRELUDE = """
#include <preflight/cpython/model.hpp>
namespace pf = preflight;
namespace cpy = pf::cpython;
using words = std::initializer_list<std::string_view>;
template <std::size_t Size> constexpr std::string_view s(const char (&bytes)[Size]) { return {bytes, Size - 1}; }
constexpr bool is(const pf::cell& value, std::int64_t number) { return value.number == number; }
constexpr bool is(const pf::cell& value, pf::unset_t) { return value.is_unset; }
constexpr bool is(const pf::cell& value, std::string_view string) { return !value.is_unset && value.string == string; }
constexpr bool is(const pf::cell& value, words items) {
    std::size_t i = 0;
    for (const std::string_view item : items)
        if (i >= value.items.size() || value.items[i++] != item) return false;
    return i == value.items.size();
}
constexpr const pf::cell& at(const pf::result<cpy::resolution>& r, cpy::field_id id) { return r->values()[id.position]; }
"""
NEW_FLAGS = """
constexpr auto run(int minor, words arguments) {
    return cpy::resolve(cpy::python, cpy::machine{}.arguments(arguments), cpy::target{.version = {3, minor}});
}
static_assert(is(at(run(14, {"python", "--verbose", "-ZZ"}), "verbose"), 3));
static_assert(is(at(run(14, {"python", "--check-hash-based-pycs", "never"}), "check_hash_pycs_mode"), s("never")));
static_assert(is(at(run(13, {"python", "-Z"}), "verbose"), 1));
static_assert(run(13, {"python", "--verbose"}).error().exit_code == 2);
static_assert(run(12, {"python", "-Z"}).error().exit_code == 2);
"""


def literal(value):
    if value is None:
        return "pf::unset"
    if isinstance(value, list):
        return "words{" + ", ".join(map(literal, value)) + "}"
    if isinstance(value, int):
        return f"std::int64_t{{{int(value)}}}"
    return (
        's("'
        + "".join(
            chr(byte) if 31 < byte < 127 and chr(byte) not in '"\\?' else f"\\{byte:03o}" for byte in os.fsencode(value)
        )
        + '")'
    )


def describe_machine(record):
    calls = [f"{key}({literal(record[key])})" for key in ("cwd", "process", "library", "locale") if key in record]
    for key, method in QUESTIONS.items():
        calls += [f"{method}({literal(name)}, {literal(value)})" for name, value in record.get(key, {}).items()]
    calls += [f"executable({literal(path)})" for path in record["executables"]]
    calls += [f"directory({literal(path)})" for path in record["directories"]]
    calls += [
        f"tell(cpy::question::contents, {literal(path)}, cpy::finding::{state})"
        for path, state in record.get("unreadable", {}).items()
    ]
    return "".join(f"    machine.{call};\n" for call in calls)


def static_assertion(seed, request, reply):
    record = json.loads(reply["record"])
    target, build = record["target"], record["target"]["build"]
    built = ", ".join(literal(build[key]) for key in ("prefix", "exec_prefix", "platlibdir", "pythonpath", "vpath"))
    flags = f".free_threaded = {int(target['free_threaded'])}, .debug = {int(target['debug'])}"
    settings = [
        ("append", name, item) for name, value in request["fields"].items() if isinstance(value, list) for item in value
    ]
    settings += [("set", name, str(value)) for name, value in request["fields"].items() if not isinstance(value, list)]
    if reply["status"] == "ok":
        expected = " && ".join(
            ["r", *(f'is(at(r, "{name}"), {literal(value)})' for name, value in reply["fields"].items())]
        )
    else:
        expected = f"!r && r.error().is_exit == {int(reply['status'] == 'exit')}"
    return (
        "static_assert([] {\n"
        f"    const cpy::target target{{.version = {{3, {target['version'][2:]}, {target['micro']}}}, {flags}, .build = {{{built}}}}};\n"
        f"    cpy::machine machine;\n{describe_machine(record)}"
        f"    cpy::config config(cpy::{request['preset']}, target);\n"
        + "".join(f"    config.{call}({literal(name)}, {literal(value)});\n" for call, name, value in settings)
        + f"    const auto r = cpy::resolve(config, machine, target);\n    return {expected};\n"
        f'}}(), "seed {seed}");\n'
    )


class ConstantEvaluation(Case):
    def setUp(self):
        super().setUp()
        if "PREFLIGHT_COMPILE" not in os.environ:
            self.skipTest("Meson gives the compiler")

    def assert_compiles(self, assertions, *options):
        command = os.environ["PREFLIGHT_COMPILE"].split("\t")
        first_include = next(i for i, word in enumerate(command) if word.startswith("-I"))
        command[first_include:first_include] = [*options, "-fsyntax-only", "-x", "c++", "-"]
        done = subprocess.run(command, input=PRELUDE + assertions, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr[:3000])

    def test_a_flag_of_a_later_python_needs_only_its_declaration(self):
        header = "preflight/cpython/model/fields.hpp"
        fields = (Path(__file__).parents[2] / "include" / header).read_text()
        added = '.flag("--verbose", counts.when(since(14))).flag("-Z", counts.when(since(13)))'
        write(self.tmp / header, fields.replace('.flag("-v", counts)', '.flag("-v", counts)' + added))
        self.assert_compiles(NEW_FLAGS, f"-I{self.tmp}")

    def test_generated_cases_under_default_limits(self):
        assertions = []
        for seed in cases(150):
            root = self.tmp / "case"
            root.mkdir()
            request = request_for(seed, str(root))
            reply = probe("raw", **request)
            shutil.rmtree(root)
            # A start that fails after the passes has no fields to compare with.
            if reply.get("status") == reply["predicted"]["status"] and len(reply["record"]) < 10_000:
                assertions.append(static_assertion(seed, request, reply))
        print(f"{len(assertions)} static_asserts")
        self.assertGreater(len(assertions), len(cases(150)) * 2 // 3)
        self.assert_compiles("".join(assertions))
