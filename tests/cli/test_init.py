import os
import re
import shlex
import unittest
from urllib.parse import unquote

from harness import ROOT, ProgramTest


class Init(ProgramTest):
    def test_the_starter_runs_as_it_is_and_with_its_sweep(self):
        self.assertIn("scenario.json", self.call("init", "new/folder").stdout)
        self.assertEqual(sorted(os.listdir(self.folder / "new/folder")), ["platform.xml", "scenario.json"])
        done = self.call("run", "new/folder/scenario.json", "--set", "trials=2")
        self.assertEqual(done.stderr, "")
        scenario = self.folder / "new/folder/scenario.json"
        scenario.write_text(scenario.read_text().replace('// "sweep"', '"sweep"'))
        self.assertIn(f"{3 * 4 * 20} runs", self.call("check", scenario).stdout)

    def test_every_lesson_comes_with_its_page_and_all_that_it_reads(self):
        for lesson in (ROOT / "scenarios/lessons").glob("*.json"):
            with self.subTest(lesson.stem):
                self.call("init", ".", lesson.stem)
                page = (self.folder / f"{lesson.stem}.md").read_text()
                [(scenario, flags)] = re.findall(r"^loadstone run (\S+) --out \S+(.*)$", page, re.MULTILINE)
                quick = [*shlex.split(flags), "--set", "trials=1"]
                self.assertEqual(self.records(scenario, *quick), self.records(lesson, *quick))
                for link in re.findall(r"\]\(([^)#]+)", page):
                    self.assertTrue((self.folder / unquote(link)).exists(), link)

    def test_it_replaces_nothing_and_then_copies_nothing(self):
        self.write("mine/scenario.json", "mine")
        self.assertIn("mine/scenario.json: it is there already", self.call("init", "mine", status=2).stderr)
        self.assertEqual(os.listdir(self.folder / "mine"), ["scenario.json"])
        self.assertEqual((self.folder / "mine/scenario.json").read_text(), "mine")

    def test_a_folder_named_like_a_lesson_gets_a_hint(self):
        self.assertIn("loadstone init chunk-size chunk-size", self.call("init", "chunk-size").stdout)
        self.call("init", "chunk-size", "chunk-size")

    def test_it_may_be_repeated(self):
        self.call("init", ".")
        (self.folder / "platform.xml").unlink()
        self.call("init", ".")
        self.call("check", "scenario.json")

    def test_mistakes_are_refused(self):
        self.assertIn('did you mean "chunk-size"', self.call("init", "new", "chunksize", status=2).stderr)
        self.assertIn("a file", self.call("init", self.write("file", "") + "/new", status=2).stderr)
        self.assertEqual(os.listdir(self.folder), ["file"])


if __name__ == "__main__":
    unittest.main()
