"""Compiles every C++ sample of a Markdown page.

Usage: doc_samples.py PAGE COMPILER [FLAG]...
A block with an #include starts a program. Later blocks join it: those that begin with a declaration go into a
namespace of their own, and the others into the body of a function like main.
"""

import re
import subprocess
import sys
from pathlib import Path

DECLARATION = re.compile(r"(inline constexpr|static_assert|template|struct|enum|PYBIND11|NB_|\w[\w:<>*]* \w+\(.*\) \{)")


def programs(page: str) -> list[str]:
    found: list[str] = []
    for number, block in enumerate(re.findall(r"^```cpp\n(.*?)^```", page, re.MULTILINE | re.DOTALL)):
        if "#include" in block or not found:
            found.append(block)
        elif block.startswith(("template <>", "PYBIND11")):
            found[-1] += block
        elif DECLARATION.match(block):
            found[-1] += f"namespace sample_{number} {{\n{block}}}\n"
        else:
            found[-1] += f"int sample_{number}(int argc, char** argv) {{\n{block}return 0;\n}}\n"
    return found


def main() -> int:
    page, *compiler = sys.argv[1:]
    samples = programs(Path(page).read_text(encoding="utf-8"))
    if not samples:
        print(f"{page} has no samples")
        return 1
    command = [*compiler, "-fsyntax-only", "-x", "c++", "-"]
    return max(subprocess.run(command, input=sample, text=True, check=False).returncode for sample in samples)


if __name__ == "__main__":
    sys.exit(main())
