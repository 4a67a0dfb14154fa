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

    def test_every_rule_has_a_row(self):
        model = ROOT / "include/preflight/cpython/model"
        names = {name for path in model.rglob("*.hpp") for name in re.findall(r'rule<"([\w-]+)">', path.read_text())}
        later = re.search(r"later_rules\((.*?)\);", (model / "schema.hpp").read_text(), re.DOTALL).group(1)
        rows = "".join(re.findall(r"^\|[^|]*", (ROOT / "docs/rules.md").read_text(), re.MULTILINE))
        self.assertEqual((names | set(re.findall(r"[\w-]+", later))) - set(re.findall(r"`([\w-]+)`", rows)), set())

    def test_links(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for target in re.findall(r"\]\(([\w./-]+)[#)]", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name} links to {target}")
