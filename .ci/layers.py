"""Checks that each folder of include/preflight includes only itself and the folders before it."""

import re
import sys
from pathlib import Path

ORDER = [
    "core/",
    "schema/",
    "config/",
    "read/",
    "stages/",
    "render/",
    "",
    "cpython/model",
    "cpython/json",
    "cpython/embed",
]
TOP = "cpython.hpp"


def layer(header: str) -> int:
    if header == TOP:
        return len(ORDER)
    return max((len(folder), rank) for rank, folder in enumerate(ORDER) if header.startswith(folder))[1]


def main() -> int:
    root = Path("include/preflight")
    faults = []
    for path in sorted(root.rglob("*.hpp")):
        header = path.relative_to(root).as_posix()
        for included in re.findall(r"^#include <([^>]+)>", path.read_text(encoding="utf-8"), re.MULTILINE):
            if included.startswith("preflight/") and layer(included.removeprefix("preflight/")) > layer(header):
                faults.append(f"{path} includes {included}, which comes later")
            if included == "Python.h" and header != "cpython/embed/python.hpp":
                faults.append(f"{path} includes Python.h")
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
