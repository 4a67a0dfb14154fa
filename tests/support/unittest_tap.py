"""Runs a unittest module of the working directory and reports in TAP, so that Meson counts a skip as a skip."""

import contextlib
import sys
import unittest


def main() -> int:
    sys.path.insert(0, "")
    suite = unittest.defaultTestLoader.loadTestsFromName(sys.argv[1])
    names = [case.id() for case in flatten(suite)]
    outcome = unittest.TestResult()
    with contextlib.redirect_stdout(sys.stderr):
        suite.run(outcome)

    failed = {name_of(case) for case, _ in outcome.errors + outcome.failures}
    skipped = {name_of(case): reason for case, reason in outcome.skipped}
    for case, traceback in outcome.errors + outcome.failures:
        print(case, traceback, sep="\n", file=sys.stderr)
    # A module's set-up reports under a name of its own, and then no case has run.
    is_set_up = (failed | skipped.keys()) <= set(names)
    print(f"1..{len(names)}")
    for number, name in enumerate(names, 1):
        if name in failed or not is_set_up:
            print(f"not ok {number} {name}")
        else:
            print(f"ok {number} {name}" + (f" # SKIP {skipped[name]}" if name in skipped else ""))
    return 0


def name_of(case: unittest.TestCase) -> str:
    """A subtest goes by the name of its test."""
    return case.id().partition(" ")[0]


def flatten(tests: unittest.TestSuite | unittest.TestCase) -> list[unittest.TestCase]:
    return [tests] if isinstance(tests, unittest.TestCase) else [case for each in tests for case in flatten(each)]


if __name__ == "__main__":
    sys.exit(main())
