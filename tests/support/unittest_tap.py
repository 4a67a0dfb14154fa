"""Runs a unittest module of the working directory and reports in TAP, so that Meson counts a skip as a skip."""

import contextlib
import sys
import unittest


def main() -> int:
    sys.path.insert(0, "")
    cases = [case for group in unittest.defaultTestLoader.loadTestsFromName(sys.argv[1]) for case in flatten(group)]
    print(f"1..{len(cases)}")
    for number, case in enumerate(cases, 1):
        outcome = unittest.TestResult()
        with contextlib.redirect_stdout(sys.stderr):
            case.run(outcome)
        for failed, traceback in outcome.errors + outcome.failures:
            print(failed, traceback, sep="\n", file=sys.stderr)
        skip = f" # SKIP {outcome.skipped[0][1]}" if outcome.skipped and outcome.wasSuccessful() else ""
        print(f"{'ok' if outcome.wasSuccessful() else 'not ok'} {number} {case.id()}{skip}", flush=True)
    return 0


def flatten(tests: unittest.TestSuite | unittest.TestCase) -> list[unittest.TestCase]:
    return [tests] if isinstance(tests, unittest.TestCase) else [case for each in tests for case in flatten(each)]


if __name__ == "__main__":
    sys.exit(main())
