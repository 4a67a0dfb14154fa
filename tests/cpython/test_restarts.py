"""200 starts in one process leak no more than they do through the C API alone."""

import json
import os
import subprocess

from probe import PREFIX, Case, program


class Restarts(Case):
    def kept(self, way):
        # Blocks in malloc's thread cache would count as in use.
        env = os.environ | {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0"}
        done = subprocess.run([program("restarts"), way, PREFIX], cwd=self.tmp, env=env, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        print(way, done.stdout, end="")
        return json.loads(done.stdout)

    def test_only_cpython_leaks(self):
        baseline = self.kept("by_hand")["bytes_per_start"]
        # Where CPython leaks, malloc's rounding varies. Its second initialization also loses a copy of orig_argv.
        for way, allowance in (("start", 8), ("everything", 256)):
            with self.subTest(way):
                kept = self.kept(way)
                self.assertEqual((kept["blocks"], kept["files"]), (0, 0))
                self.assertLessEqual(kept["bytes_per_start"], baseline * 1.005 + allowance)
