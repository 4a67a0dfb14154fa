"""Compiles a file twice: as it is, which must work, and with MISTAKE defined, which must fail in the expected words.

Usage: must_fail.py FILE COMPILER [FLAG]...
Each "// expect: words" line of the file must be in the compiler's output, and that output must be short.
"""

import re
import subprocess
import sys
from pathlib import Path

MOST_LINES = 25


def main() -> int:
    source, *compiler = sys.argv[1:]
    command = [*compiler, "-fsyntax-only", source]
    expected = re.findall(r"^// expect: (.+)$", Path(source).read_text(encoding="utf-8"), re.MULTILINE)
    twin = subprocess.run(command, capture_output=True, text=True, check=False)
    wrong = subprocess.run([*command, "-DMISTAKE"], capture_output=True, text=True, check=False)

    faults = [f"the message lacks: {words}" for words in expected if words not in wrong.stderr]
    if not expected:
        faults.append("the file expects nothing")
    if twin.returncode != 0:
        faults.append(f"the twin does not compile:\n{twin.stderr}")
    if wrong.returncode == 0:
        faults.append("the mistake compiles")
    if len(wrong.stderr.splitlines()) > MOST_LINES:
        faults.append(f"the message has more than {MOST_LINES} lines")
    if faults:
        print(*faults, wrong.stderr, sep="\n")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
