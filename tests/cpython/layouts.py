"""Real directory layouts: installations, virtual environments and archives, whole or broken."""

import functools
import importlib.util
import io
import marshal
import os
import zipfile
from pathlib import Path

from probe import DYNLOAD, MINOR, STDLIB, VERSIONED, ZIP, link, write

STARTUP_MODULES = (
    "os site codecs io abc stat posixpath genericpath _collections_abc _sitebuiltins warnings encodings/__init__ "
    "encodings/aliases encodings/utf_8 encodings/utf_8_sig encodings/ascii encodings/latin_1"
).split() + ["_py_warnings"] * (MINOR >= 14)


@functools.cache
def source(module):
    return Path(f"{STDLIB}/{module}.py").read_bytes()


@functools.cache
def bytecode(module, magic=importlib.util.MAGIC_NUMBER):
    return magic + bytes(12) + marshal.dumps(compile(source(module), module, "exec"))


def install(prefix, platlibdir="lib"):
    """A whole installation, by a link to the real standard library."""
    link(f"{prefix}/{platlibdir}/{VERSIONED}", STDLIB)
    return Path(prefix)


def small_stdlib(folder, without=(), compiled=False, dynload=True):
    """Just the modules that a start imports."""
    for module in STARTUP_MODULES:
        if module in without:
            continue
        if compiled:
            write(f"{folder}/{module}.pyc", bytecode(module))
        else:
            link(f"{folder}/{module}.py", f"{STDLIB}/{module}.py")
    if dynload:
        link(f"{folder}/lib-dynload", DYNLOAD)
    return Path(folder)


@functools.cache
def archive(compressed=False, inner="", magic=importlib.util.MAGIC_NUMBER):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED if compressed else zipfile.ZIP_STORED) as zipped:
        for module in STARTUP_MODULES:
            zipped.writestr(f"{inner}{module}.pyc", bytecode(module, magic))
    return buffer.getvalue()


def random_installation(rng, prefix):
    kind = rng.choice(["whole"] * 5 + ["small", "compiled", "gaps", "zip", "lib64", "landmark", "other", "none"])
    folder = f"{prefix}/lib/{VERSIONED}"
    os.makedirs(prefix, exist_ok=True)
    if kind == "whole":
        install(prefix)
    elif kind == "lib64":
        install(prefix, "lib64")
    elif kind in ("small", "compiled"):
        small_stdlib(folder, compiled=kind == "compiled", dynload=rng.random() < 0.7)
    elif kind == "gaps":
        small_stdlib(folder, without=rng.sample(STARTUP_MODULES, 2), dynload=rng.random() < 0.7)
    elif kind == "zip":
        contents = [
            archive(),
            archive(True),
            b"#!stub\n" + archive(),
            archive()[:-30],
            b"",
            archive(magic=b"\x6f\x0d\r\n"),
        ]
        write(f"{prefix}/lib/{ZIP}", rng.choice(contents))
        if rng.random() < 0.5:
            link(f"{folder}/lib-dynload", DYNLOAD)
    elif kind == "landmark":
        write(f"{folder}/{rng.choice(['os.py', 'os.pyc', 'os.py/x', 'lib-dynload/x', 'lib-dynload'])}", source("os"))
    elif kind == "other":
        small_stdlib(f"{prefix}/lib/python3.9")
    for name in rng.sample(["python", "python3", VERSIONED, "host"], rng.randint(1, 3)):
        write(f"{prefix}/bin/{name}", executable=rng.random() < 0.9)


def as_people_save(rng, lines):
    end = rng.choice(["\n", "\n", "\r\n"])
    contents = end.join(rng.choice(["", "", " ", "\t"]) + line + rng.choice(["", "", " ", "\u00a0"]) for line in lines)
    contents = rng.choice([""] * 8 + ["\ufeff", "\n"]) + contents + rng.choice([end, end, ""])
    return rng.choice([contents] * 20 + ["", contents + "\0home = /x", contents + "#" * 40000, "\udcff" + contents])


def random_venv(rng, folder, homes):
    home = rng.choice(homes)
    lines = [
        rng.choice(["home = ", "home = ", "HOME=", "home=", "homes = "])
        + home
        + rng.choice(["/bin"] * 4 + ["", "/bin/"])
    ]
    lines += rng.sample(["include-system-site-packages = false", "version = 3", "home = /second", "no equals sign"], 2)
    rng.shuffle(lines)
    settings = f"{folder}/{rng.choice(['', '', '', 'bin/'])}pyvenv.cfg"
    if rng.random() < 0.05:
        os.makedirs(settings)
    else:
        write(settings, as_people_save(rng, lines))
    for name in ("python", "host"):
        target = rng.choice([None, f"{home}/bin/python3", f"{home}/bin/{VERSIONED}", "../../base/bin/python", name])
        if target:
            link(f"{folder}/bin/{name}", target)
        else:
            write(f"{folder}/bin/{name}", executable=True)


def random_layout(rng, root):
    """Fills `root`, and gives its prefixes and programs."""
    names = ["base", rng.choice(["opt/deep/app", "caf\u00e9", "b\udcffd", "with space", "\u65e5\u672c", "x"])]
    prefixes = [f"{root}/{name}" for name in names]
    for prefix in prefixes:
        random_installation(rng, prefix)
    random_venv(rng, f"{root}/venv", [*prefixes, f"{root}/missing", "base"])
    link(
        f"{root}/links/python3",
        rng.choice([f"{prefixes[1]}/bin/python", "../base/bin/python3", "../venv/bin/python", "loop"]),
    )
    link(f"{root}/links/loop", "python3")
    link(f"{root}/alias", prefixes[0])
    programs = [f"{folder}/bin/{name}" for folder in (*prefixes, f"{root}/venv") for name in ("python", "host")]
    programs += [f"{root}/links/python3", f"{root}/alias/bin/python3"]
    if rng.random() < 0.25:
        lines = [
            STDLIB,
            DYNLOAD,
            f"../lib/{VERSIONED}",
            ".",
            "import site",
            "import os",
            "# note",
            "",
            "a/../b # c",
            "caf\u00e9",
        ]
        for program in rng.sample(programs[:6], 3):
            write(f"{program}._pth", as_people_save(rng, rng.sample(lines, rng.randint(1, 6))))
    if rng.random() < 0.12:
        name = rng.choice(["pybuilddir.txt", "pybuilddir.txt", "Modules/Setup.local"])
        write(f"{prefixes[0]}/bin/{name}", rng.choice(["build/lib", "build/lib\r\nmore", "", "\n", DYNLOAD]))
        if rng.random() < 0.5:
            link(f"{prefixes[0]}/Lib", STDLIB)
    return prefixes, programs
