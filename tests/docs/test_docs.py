"""The parts of the manual that repeat the code are current, and its links lead somewhere."""

import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).parents[2]


class Docs(unittest.TestCase):
    def test_the_picture_of_the_stages(self):
        picture = subprocess.check_output([os.environ["PREFLIGHT_STAGE_PICTURE"]], text=True)
        self.assertIn(f"```mermaid\n{picture}```", (ROOT / "docs/stages.md").read_text())

    def test_every_name_that_a_problem_can_have_is_on_the_page_of_rules(self):
        """Those that cannot be waived are not in the schema, from which the page is generated."""
        call = re.compile(r'(?:severity::\w+,|refuse\(|complain\()\s*"([a-z0-9-]+)",|\bfail\([^;]*?"([a-z0-9-]+)"\);')
        headers = (ROOT / "include/preflight/cpython").rglob("*.hpp")
        names = {first or last for path in headers for first, last in call.findall(path.read_text())}
        listed = set(re.findall(r"`([\w-]+)`", (ROOT / "docs/rules.md").read_text()))
        self.assertLessEqual({"stdlib-missing", "bad-usage", "already-running"}, names)
        self.assertEqual(names - listed, set())

    def test_every_page_with_samples_is_compiled(self):
        builds = "".join(path.read_text() for path in (ROOT / "tests").rglob("meson.build"))
        for page in (ROOT / "docs").glob("*.md"):
            if "```cpp" in page.read_text():
                self.assertRegex(builds, rf"'(docs/{page.stem}|{page.name})'", page.name)

    def test_links(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")
