"""Adds up Meson's JUnit logs, and fails if any test did or if a log is missing."""

import sys
from xml.etree import ElementTree


def main() -> int:
    passed = failed = skipped = 0
    for log in sys.argv[1:]:
        for case in ElementTree.parse(log).iter("testcase"):
            if case.find("failure") is not None or case.find("error") is not None:
                failed += 1
            elif case.find("skipped") is not None:
                skipped += 1
            else:
                passed += 1
    print(f"{passed} passed, {failed} failed, {skipped} skipped")
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
