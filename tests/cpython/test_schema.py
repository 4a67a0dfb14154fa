"""The schema against this Python's headers and standard library."""

import codecs
import encodings
import json
import pkgutil
import re
import sysconfig
from pathlib import Path

from probe import MINOR, Case, predicted_fields, probe, rules

OWN_FIELDS = (
    "own_installation venv bundle priority_paths extra_paths site_dirs ignore_sigpipe fast_start huge_pages "
    "release_gil finalize"
)


def members(header, struct):
    """Every member in the header's text, whatever it is conditional on."""
    source = Path(sysconfig.get_config_var("INCLUDEPY"), "cpython", header).read_text()
    source = re.sub(r"/\*.*?\*/|//[^\n]*|^\s*#[^\n]*", "", source, flags=re.DOTALL | re.MULTILINE)
    return set(re.findall(r"(\w+);", re.search(r"\{([^{}]*)\} " + struct + ";", source).group(1)))


class Schema(Case):
    def test_every_member_of_the_headers_is_a_field_and_no_other(self):
        declared = set()
        for system in ("posix", "windows", "ios"):
            target = dict(version=f"3.{MINOR}", os=system, debug=True, stats=True, free_threaded=MINOR >= 13)
            declared |= set(predicted_fields(probe("predict", "isolated", machine=json.dumps({"target": target}))))
        self.assertEqual(
            declared - set(OWN_FIELDS.split()),
            members("initconfig.h", "PyConfig") | members("initconfig.h", "PyPreConfig"),
        )

    def test_every_member_of_the_sub_interpreter_struct_is_a_field(self):
        if MINOR < 12:
            self.skipTest("PyInterpreterConfig came with 3.12")
        schema = Path(__file__).parents[2] / "include/preflight/cpython/model/sub_interpreter.hpp"
        declared = set(re.findall(r"PREFLIGHT_MEMBER\(\s*(\w+)", schema.read_text()))
        self.assertEqual(declared, members("pylifecycle.h", "PyInterpreterConfig"))

    def test_every_name_of_a_codec_resolves_as_in_this_python(self):
        table = Path(__file__).parents[2] / "include/preflight/cpython/model/codec_names.hpp"
        names = {module.name for module in pkgutil.iter_modules(encodings.__path__)} | set(encodings.aliases.aliases)
        names |= set(re.findall(r" (\w+)[<>]1\d", table.read_text())) | {
            "UTF 8",
            "-Latin-1-",
            "iso8859.15",
            "utf.8",
            "a",
            "",
        }
        for name in sorted(names):
            try:
                "".encode(name)
                expected = codecs.lookup(name).name
            except (LookupError, UnicodeError):
                expected = None
            reply = probe("predict", "isolated", fields={"stdio_encoding": name}, machine="{}")
            refused = "bad-encoding" in rules(reply["predicted"]["problems"])
            self.assertEqual(None if refused else predicted_fields(reply)["stdio_encoding"], expected, name)
