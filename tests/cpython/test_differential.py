"""The model against real starts of generated configurations. PREFLIGHT_CASES sets how many."""

import collections
import shutil

from generate import request_for
from probe import DYNLOAD, MINOR, STDLIB, Case, cases, predicted_fields, probe, rules, write

# Where a start that fails has got past the passes, so that `resolve` says ok and `diagnose` must object.
LATE_FAILURES = ("encoding", "codec", "site module", "standard streams", "tracemalloc", "importer", "importlib")
# Rules that refuse a start because it would fail. The others refuse a setting that would be ignored.
FATAL = {
    "stdlib-missing",
    "stdlib-incomplete",
    "stdlib-version",
    "stdlib-compressed",
    "stdlib-shadowed",
    "venv-unreadable",
}
FATAL |= {
    "bad-encoding",
    "filesystem-errors",
    "stdio-errors",
    "startup-file",
    "path-too-long",
    "bad-usage",
    "unencodable-path",
    "venv-misplaced",
}


def prediction_faults(reply):
    predicted = reply["predicted"]
    if reply["died"]:
        return [f"died with {reply['died']}"] if not rules(predicted["problems"], "error") else []
    fails_late = (
        reply["status"] == "error" and "fields" in reply and any(word in reply["message"] for word in LATE_FAILURES)
    )
    status = "ok" if fails_late else reply["status"]
    if predicted["status"] != status or (status == "exit" and predicted["exit_code"] != reply["exit_code"]):
        return [f"predicted {predicted['status']} {predicted['exit_code']}"]
    if status != "ok":
        return []
    fields = predicted_fields(reply)
    # A start that fails has not yet replaced the names of the encodings.
    names = [name for name in reply["fields"] if not (fails_late and name.endswith("_encoding"))]
    return [
        f"{name}: {fields[name]!r}, really {reply['fields'][name]!r}"
        for name in names
        if fields[name] != reply["fields"][name]
    ]


def is_doubted(reply):
    """Whether perf_profiling fails on a path that is not text depends on the build, so that is a warning."""
    return any(
        each["rule"] == "unencodable-path" and "perf_profiling" in each["message"]
        for each in reply["predicted"]["problems"]
    )


def diagnosis_faults(reply):
    errors = rules(reply["predicted"]["problems"], "error")
    if reply.get("status") == "error" and not errors and not is_doubted(reply):
        return ["would die in libpython, and is not refused"]
    if reply.get("status") == "ok" and errors & FATAL:
        return [
            f"works, and is refused: {[each['message'] for each in reply['predicted']['problems'] if each['rule'] in FATAL]}"
        ]
    return []


def narrow(output):
    """ASCII text, even if the stream wrote it in UTF-16."""
    return output.replace("\0", "")


class Differential(Case):
    def each_request(self, count):
        for seed in cases(count):
            root = self.tmp / "case"
            root.mkdir()
            yield seed, request_for(seed, str(root))
            shutil.rmtree(root)

    def test_resolve_and_diagnose_agree_with_cpython(self):
        mismatches, tally = [], collections.Counter()
        for seed, request in self.each_request(400):
            reply = probe("raw", **request)
            tally[reply.get("status", "died")] += 1
            if (
                reply.get("status") == "error"
                and is_doubted(reply)
                and not rules(reply["predicted"]["problems"], "error")
            ):
                tally["only warned of"] += 1
            found = {"mispredicted": prediction_faults(reply), "misdiagnosed": diagnosis_faults(reply)}
            found["misreplayed"] = [] if reply["replays"] else ["the recording replays differently"]
            tally.update(kind for kind, faults in found.items() if faults)
            if any(found.values()):
                mismatches.append(f"seed {seed}: {sum(found.values(), [])} {reply.get('exception')}\n  {request}")
        print(dict(tally))
        self.assertFalse(bool(mismatches), "\n".join(mismatches[:10]))
        self.assertGreater(tally["ok"], tally.total() / 4)

    def test_pausing_leaves_no_trace(self):
        self.assert_pauses_leave_no_trace(self.each_request(120))

    def test_pausing_repeats_warn_default_encoding_and_no_other_option(self):
        tails = [[], [""], ["", "a"], ["-"], ["--", "-s.py", "-q"], ["-c", "pass", "-q"], ["-m", "json"], ["-qqdd"]]
        argvs = [["python", "-Xwarn_default_encoding=x", *tail] for tail in tails]
        requests = [dict(preset="python", fields={"argv": argv}, env={"PYTHONDEBUG": "1"}) for argv in argvs]
        self.assertEqual(self.assert_pauses_leave_no_trace(enumerate(requests)), len(requests))

    def test_pausing_under_a_legacy_path_reads_no_file_beside_the_executable(self):
        fields = {"executable": f"{write(self.tmp / 'file')}/bin/python"}
        request = dict(preset="compat", fields=fields, legacy={"Py_SetPath": f"{STDLIB}:{DYNLOAD}"})
        self.assert_pauses_leave_no_trace([(0, request)])

    def assert_pauses_leave_no_trace(self, requests):
        """Gives the number of requests that start, and so could be compared."""
        code = "import sys; print(ascii([sys.flags, sys.path, sys.argv, sys.prefix, sys.warnoptions, sys._xoptions, 'site' in sys.modules]))"
        compared, mismatches = 0, []
        for seed, request in requests:
            raw = probe("raw", code=code, **request)
            if raw.get("status") != "ok" or rules(raw["predicted"]["problems"], "error"):
                continue
            compared += 1
            for mode in ("start", "paused"):
                reply = probe(mode, code=code, **request)
                ours, real = ({**each.get("fields", {}), "stdout": narrow(each["stdout"])} for each in (reply, raw))
                for fields in (ours, real):  # as Python code sees these two
                    fields["parse_argv"] = bool(fields.get("parse_argv"))
                    fields["xoptions"] = {option.partition("=")[0]: option for option in fields.get("xoptions", [])}
                if (
                    "argv" not in request["fields"]
                ):  # with none given, a second initialization fills orig_argv from argv
                    del real["orig_argv"]
                is_pinned = "pth-overrides" in rules(raw["predicted"]["problems"]) and mode == "paused"
                if is_pinned and (
                    real["warn_default_encoding"] or (not real["utf8_mode"] and "caf\\xe9" in real["stdout"])
                ):
                    continue  # the other two documented exceptions
                if is_pinned and MINOR < 15:
                    for fields in (ours, real):  # a documented exception: the pause turns the user's site directory off
                        fields.pop("user_site_directory", None)
                        fields["stdout"] = fields["stdout"].replace("no_user_site=0", "no_user_site=1")
                if differences := {name: (ours.get(name), real[name]) for name in real if ours.get(name) != real[name]}:
                    mismatches.append(f"seed {seed}, {mode}: {str(differences)[:900]}\n  {request}")
        self.assertFalse(bool(mismatches), "\n".join(mismatches[:10]))
        self.assertGreater(compared, 0)
        return compared
