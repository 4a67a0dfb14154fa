"""`fast_start` and `huge_pages` take effect, and leave the interpreter as it would be without them."""

import platform
import py_compile
import subprocess
import venv
from pathlib import Path

from layouts import archive, install, small_stdlib, source
from probe import DYNLOAD, FREE_THREADED, MINOR, STDLIB, VERSIONED, ZIP, Case, probe, program, write
from test_hosts import HAS_LIBRARY

STATE = """
import gc, sys
for name, module in sorted(sys.modules.items()):
    print(name, getattr(module, '__file__', None), getattr(module, '__path__', None), dir(module), sorted(vars(module)))
    if name.startswith('encodings'):
        spec = module.__spec__
        print(spec.origin, spec.cached, spec.has_location, spec.submodule_search_locations, spec.loader_state)
        print(type(spec.loader), module.__loader__ is spec.loader, getattr(spec.loader, 'path', None))
print(sys.modules['encodings'].search_function.__code__.co_filename)
print([getattr(each, "__name__", type(each)) for each in sys.meta_path])
print(len(sys.path_hooks), sys.path, sys.prefix, sys.flags, sys.stdout.encoding)
print(gc.isenabled(), gc.get_threshold(), gc.get_freeze_count() < 1000)  # 3.12 freezes some objects by itself
"""
IMPORT_EVERYTHING = """
import codecs, encodings, pkgutil, sys, warnings
warnings.simplefilter('ignore')
def works(function, name):
    try:
        return bool(function(name))
    except (ImportError, LookupError):
        return False
modules = sorted(sys.stdlib_module_names - {'antigravity', 'this', '_ios_support'})
names = [module.name for module in pkgutil.iter_modules(encodings.__path__)]
print([name for name in modules if works(__import__, name)], [name for name in names if works(codecs.lookup, name)])
"""
FIRST_USES = (
    "from encodings import *; print(normalize_encoding('a b'))",
    "from encodings.aliases import aliases; aliases['mine'] = 'cp037'; print('x'.encode('mine'))",
    "import encodings.idna; print(encodings.idna.ToASCII('\\xe9'), encodings.utf_8.__name__)",
    "import encodings; print(hasattr(encodings, 'none'), hasattr(encodings, '__getattr__'))",
    "import codecs; codecs.register(lambda name: 1 / 0); print(codecs.lookup('l1').name)",
    "import codecs; codecs.register(lambda name: codecs.lookup('ascii')); print(codecs.lookup('none').name)",
    "import sys; sys.path.clear(); print('x'.encode('cp037'))",
    "import sys; print({getattr(each, '__version__', 0) for each in sys.modules.values()})",
    "import encodings, importlib; importlib.reload(encodings); print('x'.encode('cp037'), dir(encodings))",
    "import atexit; atexit.register(lambda: print('x'.encode('cp037')))",
    """
import sys, threading
sys.setswitchinterval(1e-6)
gate, seen = threading.Barrier(8), []
def look():
    gate.wait()
    seen.append((sys.modules['encodings']._aliases is sys.modules['encodings.aliases'].aliases, 'x'.encode('cp037')))
threads = [threading.Thread(target=look) for _ in range(8)]
[each.start() for each in threads], [each.join() for each in threads], print(seen)
""",
)
SEARCHED = "import sys; print(sum(each.endswith('/encodings') for each in sys.path_importer_cache))"
COLLECTIONS = "import gc; print(sum(each['collections'] for each in gc.get_stats()))"
HUGE_REGIONS = """
with open('/proc/self/smaps') as file:
    for words in map(str.split, file):
        if not words[0].endswith(':'):
            kind = 'heap' if '[heap]' in words else 'arenas'
        elif words[0] == 'VmFlags:' and 'hg' in words:
            print(kind)
"""
CHURN = "rows = [[str(i)] for i in range(200_000)]; print(sum(len(row[0]) for row in rows)); del rows"


class Lean(Case):
    def host(self, *arguments):
        done = subprocess.run([program("lean_host"), *arguments], capture_output=True, text=True, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout.splitlines()

    def unchanged(self, code=STATE, mode="start", **fields):
        """What the code prints, which must be the same with the shortcuts and without."""
        plain = self.output(code, "lean", mode, fields=fields | {"fast_start": False})
        for extra in ({}, {"huge_pages": True}):
            self.assertEqual(self.output(code, "lean", mode, fields=fields | extra), plain)
        return plain

    def test_the_encodings_are_not_searched_for(self):
        self.assertEqual(self.host("lean", SEARCHED), ["0"])
        self.assertNotEqual(self.host("slow", SEARCHED), ["0"])

    def test_no_garbage_is_collected_until_the_start_is_over(self):
        if FREE_THREADED:
            self.skipTest("the free-threaded collector is left alone")
        self.assertEqual(self.host("lean", COLLECTIONS), ["0"])
        self.assertNotEqual(self.host("slow", COLLECTIONS), ["0"])
        self.assertNotEqual(self.host("lean", f"cycles = [[] for _ in range(50_000)]; {COLLECTIONS}"), ["0"])

    def test_the_interpreter_is_the_same(self):
        for fields in (
            {},
            {"optimization_level": 2, "pycache_prefix": self.tmp},
            {"use_frozen_modules": False},
            {"stdio_encoding": "latin-1"},
            {"dev_mode": True},
            {"allocator": 7 if FREE_THREADED else 3},
            {"tracemalloc": 1},
            {"warnoptions": ["error"]},
            {"site_import": True},
            {"module_search_paths": [f"{STDLIB}/", DYNLOAD]},
        ):
            with self.subTest(fields):
                self.assertIn("encodings.aliases", self.unchanged(**fields))
        self.unchanged(mode="paused")

    def test_every_codec_and_standard_module_imports(self):
        found = self.unchanged(IMPORT_EVERYTHING)
        for name in ("'json'", "'ctypes'", "'shift_jis'", "'idna'"):
            self.assertIn(name, found)

    def test_a_venv_and_added_paths(self):
        venv.create(self.tmp / "env")
        write(self.tmp / f"env/lib/{VERSIONED}/site-packages/installed.py")
        write(self.tmp / "extra/mine.py")
        write(self.tmp / "first/colorsys.py", "mark = 'overridden'")
        fields = dict(venv=self.tmp / "env", extra_paths=[self.tmp / "extra"], priority_paths=[self.tmp / "first"])
        self.assertEqual(
            self.unchanged("import installed, mine, colorsys; print(colorsys.mark)", **fields), "overridden"
        )
        self.unchanged(**fields)

    def test_bundles(self):
        zipped = install(self.tmp / "zipped")
        write(zipped / "lib" / ZIP, archive())
        for bundle, origin in (
            (install(self.tmp / "caf\u00e9"), f"{self.tmp}/caf\u00e9/lib/{VERSIONED}/encodings/aliases.py "),
            (small_stdlib(self.tmp / "compiled", compiled=True), f"{self.tmp}/compiled/encodings/aliases.pyc "),
            (zipped, f"{zipped}/lib/{ZIP}/encodings/aliases.pyc "),
        ):
            with self.subTest(bundle):
                self.assertIn(origin, self.unchanged(bundle=bundle))

    def test_an_earlier_directory_wins(self):
        first = small_stdlib(self.tmp / "first", compiled=True)
        self.assertIn(f"{first}/encodings/utf_8.pyc ", self.unchanged(module_search_paths=[first, STDLIB]))

    def test_stale_bytecode_is_not_used(self):
        bundle = small_stdlib(self.tmp / "stdlib", without=["encodings/aliases"])
        py_compile.compile(write(bundle / "encodings/aliases.py", source("encodings/aliases")))
        write(bundle / "encodings/aliases.py", source("encodings/aliases") + b"aliases['mine'] = 'ascii'\n")
        code = "import codecs; print(codecs.lookup('mine').name)"
        self.assertEqual(self.output(code, "lean", fields={"bundle": bundle}), "ascii")

    def test_a_broken_module_fails_with_the_same_words(self):
        bundle = small_stdlib(self.tmp / "stdlib", without=["encodings/utf_8"])
        write(bundle / "encodings/utf_8.py", "raise ValueError('broken')")
        fast, plain = (probe("start", "lean", fields={"bundle": bundle, "fast_start": on}) for on in (True, False))
        self.assertEqual((fast["status"], fast["died"], fast["stage"]), ("error", 0, plain["stage"]))
        self.assertEqual(fast["problems"], plain["problems"])
        self.assertIn("ValueError: broken", str(fast["problems"]))

    def test_broken_aliases_fail_each_lookup_that_needs_them(self):
        if MINOR >= 15:
            self.skipTest("the aliases are frozen")
        bundle = small_stdlib(self.tmp / "stdlib", without=["encodings/aliases"])
        write(bundle / "encodings/aliases.py", "raise ValueError('broken')")
        code = (
            "import _imp\nfor _ in 1, 2:\n try: 'x'.encode('l1')\n except ValueError as e: print(e, _imp.lock_held())"
        )
        self.assertEqual(self.output(code, "lean", fields={"bundle": bundle}), "broken False\nbroken False")

    def test_utf_8_does_not_run_the_package(self):
        if MINOR >= 15:
            self.skipTest("the package is frozen")
        code = "import sys; open(sys.executable, encoding='utf8').close(); print('_cache' in vars(sys.modules['encodings']))"
        self.assertEqual((self.host("lean", code), self.host("slow", code)), (["False"], ["True"]))

    def test_the_first_use_of_the_encodings_may_be_any(self):
        for code in FIRST_USES:
            with self.subTest(code):
                self.assertNotEqual(self.unchanged(code), "")

    def test_site_sees_no_shortcut_and_may_stop_the_collector(self):
        write(self.tmp / "sitecustomize.py", "import gc, sys; print(gc.isenabled(), len(sys.meta_path)); gc.disable()")
        paths = [self.tmp, STDLIB, DYNLOAD]
        seen = self.unchanged("import gc; print(gc.isenabled())", site_import=True, module_search_paths=paths)
        self.assertRegex(seen, r"^True \d\nFalse$")

    def test_added_paths_leave_no_trace_on_the_collector(self):
        code = (
            f"import sys; print('gc' in sys.modules)\n{CHURN}\nimport gc\n"  # new arenas would meet a hook left behind
        )
        code += "print(gc.isenabled(), gc.get_freeze_count() < 1000)"
        seen = self.output(code, "embedded", fields={"extra_paths": [self.tmp]})
        self.assertEqual(seen.split(), ["False", "1088890", "True", "True"])

    def test_the_module_of_a_warning_filter_may_stop_the_collector(self):
        write(self.tmp / "noisy.py", "import gc; print(gc.isenabled()); gc.disable()\nclass Noise(Warning): pass")
        paths, filters = [self.tmp, STDLIB, DYNLOAD], ["ignore::noisy.Noise"]
        seen = self.unchanged("import gc; print(gc.isenabled())", module_search_paths=paths, warnoptions=filters)
        self.assertEqual(seen, "True\nFalse")

    def test_restarts_and_sub_interpreters(self):
        for first in ("lean", "huge"):
            with self.subTest(first):
                runs = [word for way in (first, "slow", "huge sub", "lean") for word in (way, CHURN)]
                self.assertEqual(self.host(*runs, "lean", SEARCHED), ["1088890"] * 4 + ["0"])
        self.assertEqual(self.host("huge sub", STATE), self.host("slow sub", STATE))

    def huge_regions(self, way):
        if not Path("/sys/kernel/mm/transparent_hugepage").exists() or platform.libc_ver()[0] != "glibc":
            self.skipTest("this needs transparent huge pages and glibc")
        if b"__asan_init" in Path(program("lean_host")).read_bytes():
            self.skipTest("the sanitizer has its own heap")
        return set(self.host(way, HUGE_REGIONS))

    def test_huge_pages_are_asked_for_the_heap_and_the_arenas(self):
        cpythons_own = {"arenas"} if MINOR >= 15 else set()
        expected = {"heap", "arenas"} if HAS_LIBRARY and not FREE_THREADED else {"heap"}
        self.assertEqual(self.huge_regions("lean") - cpythons_own, set())
        self.assertEqual(self.huge_regions("huge") - cpythons_own, expected - cpythons_own)

    def test_a_hosts_own_arena_allocator_is_not_passed_over(self):
        self.assertEqual(self.huge_regions("huge own-arenas"), {"heap"})
        self.assertEqual(self.host("huge own-arenas", CHURN), ["1088890"])

    def test_another_host_holds_none_of_the_code(self):
        if not HAS_LIBRARY:
            self.skipTest("this Python has no shared libpython")
        for word in (b"spec_from_file_location", b"encodings_finder", b"munmap"):
            self.assertIn(word, Path(program("lean_host")).read_bytes())
            self.assertNotIn(word, Path(program("venv_host")).read_bytes())
