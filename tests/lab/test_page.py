"""What a person does in the lab, in Chromium."""

import json
import unittest
from urllib.parse import urlencode

from harness import ROOT, SANITIZED, SMALL, skip_file
from lab import LabTest, Visitor
from reports import FREE, NASTY

LESSONS = "bundled/scenarios/lessons/"
WORKERS = '[data-path="platform.workers"] '
TASKS = '[data-path="workload.count"] '


class Page(LabTest):
    def visit(self, screen=(), folder=".", **state):
        self.serve(folder)
        visitor = Visitor(f"{self.url}#{urlencode(state)}", *screen)
        self.addCleanup(lambda: self.assertEqual(visitor.faults(), []))
        return visitor

    def test_explore_by_keyboard_pin_and_link(self):
        # Equal shares take as long as a slow worker's: 25 tasks of 1 s, and with eight workers 19.
        visitor = self.visit(id=LESSONS + "uneven-hosts.json")
        visitor.find(".ranking li", "static25 s")
        visitor.tab_to("button", "Pin")
        visitor.press("Enter")
        visitor.tab_to(WORKERS + "[type=range]")
        visitor.press("ArrowRight")
        visitor.find(".pair > :last-child .ranking li", "static19 s")
        self.assertIn("workers from 6 to 8", visitor.text(".pair h2"))
        self.assertIn("25 s", visitor.text(".pair > :first-child .ranking"))
        self.assertTrue(visitor.js(f"document.activeElement.matches('{WORKERS} input')"))
        visitor.click("button", "Take it away")
        visitor.open(visitor.js(visitor.find(".sharing input") + ".value"))
        visitor.find(".ranking li", "static19 s")
        visitor.find(".gantt svg")

    def test_more_trials_refine_the_first(self):
        visitor = self.visit(id=LESSONS + "background-load.json")
        visitor.find(".ranking", "40 trials")
        self.assertIn("±", visitor.text(".ranking"))

    def test_a_stale_answer_never_replaces_a_newer_one(self):
        visitor = self.visit(id=LESSONS + "uneven-hosts.json")
        visitor.find(".ranking")
        # The network holds back the answer for 60 tasks, and heeds no abort.
        visitor.js("""{ const real = fetch; window.fetch = async (url, options) => {
            const response = await real(url, {...options, signal: undefined});
            if (options.body.includes("count=60")) await new Promise(release => window.release = release);
            return response; } }""")
        for count, sign in ((60, "window.release"), (120, "document.body.innerText.includes('20 s')")):
            visitor.type(TASKS + ".exact", str(count))
            visitor.press("Enter")
            visitor.wait(f"!!{sign}")
        visitor.js("release(), new Promise(done => setTimeout(done, 300))")
        visitor.find(".ranking li", "static20 s")

    def test_edit_see_an_error_at_its_place_and_download(self):
        visitor = self.visit(id=LESSONS + "uneven-hosts.json")
        visitor.find(".ranking")
        visitor.click("button", "Edit JSON")
        text = '{"platform": "switch", // "strategies"\n"workload": "tasks",\n"strategies": ["static",\n"statc"]}'
        visitor.type("textarea", text)
        visitor.click("button", "Run this")
        self.assertIn("did you mean", visitor.js(visitor.find(".problems li", "Line 4") + ".textContent"))
        scenario = SMALL | {"title": NASTY, "strategies": [{"kind": "static", "label": NASTY}, "guided"]}
        visitor.type("textarea", json.dumps(scenario))
        visitor.click("button", "Run this")
        visitor.find(".ranking .label", NASTY)
        self.assertEqual(visitor.js("document.querySelectorAll('main script, main img').length"), 0)
        visitor.browser.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.folder))
        visitor.click("button", "Take it away")
        for words, name in (("the scenario", "scenario.json"), ("as CSV", "runs.csv"), ("chart", "01-comparison.svg")):
            visitor.click(".sharing button", words)
            self.wait_until(lambda: (self.folder / name).exists() and (self.folder / name).stat().st_size, name)
        self.call("run", "scenario.json", "--out", "out")
        self.assertEqual((self.folder / "runs.csv").read_bytes(), self.tables("out")["runs.csv"])

    def test_watch_an_image_fill_in(self):
        visitor = self.visit(view="watch", id=LESSONS + "static-or-dynamic.json")
        visitor.click(".play")
        visitor.wait(visitor.find(".clock") + ".textContent !== '0 s'")
        visitor.click("button", "Pause")
        dark = """[...document.querySelectorAll("canvas.scene")].map(canvas => {
            const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
            copy.drawImage(canvas, 0, 0);
            const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
            return pixels.filter(pixel => pixel === 0xff30261d).length / pixels.length; })"""
        visitor.tab_to("[aria-label=Time]")
        visitor.press("Home")
        self.assertGreater(min(visitor.js(dark)), 0.9)
        # Self-scheduling is done after 10.1 s of static's 18.2.
        at = visitor.place("[aria-label=Time]", across=0.7)
        visitor.drag(at, at)
        visitor.find(".ending", "finished at 10.1")
        static, dynamic = visitor.js(dark)
        self.assertTrue(dynamic < 0.001 < static, (static, dynamic))
        visitor.mouse("mouseMoved", visitor.place(".run:first-child .gantt", across=0.5, down=0.5))
        visitor.find(".story", "static: A chunk of 32 tasks")
        before = visitor.js("document.querySelector('.gantt').toDataURL()")
        visitor.click("button", "Zoom in")
        self.assertNotEqual(visitor.js("document.querySelector('.gantt').toDataURL()"), before)

    def test_watch_a_workflow_by_keyboard(self):
        visitor = self.visit(view="watch", id=LESSONS + "heft-or-queue.json")
        visitor.tab_to("canvas.gantt")
        visitor.press("ArrowRight")
        visitor.find(".story", "Task “fork” was assigned to worker-0 at 0 s")
        self.assertEqual(visitor.text(".run:first-child .counts div:last-child dd"), "1")
        begun = visitor.js("document.querySelector('canvas.graph').toDataURL()")
        visitor.tab_to("[aria-label=Time]")
        visitor.press("End")
        self.assertEqual(visitor.text(".counts div:last-child dd"), "41\n41")
        self.assertNotEqual(visitor.js("document.querySelector('canvas.graph').toDataURL()"), begun)

    def test_watch_more_tasks_than_can_be_listed(self):
        # 6,000 items in each of 30 iterations.
        visitor = self.visit(view="watch", id=LESSONS + "iterations.json")
        visitor.tab_to("[aria-label=Time]")
        visitor.press("End")
        self.assertEqual(visitor.text(".counts div:last-child dd"), "180000\n180000")
        self.assertEqual(visitor.text(".counts div:first-child dd"), "0\n0")

    def test_a_lesson_explains_last_and_survives_a_reload(self):
        visitor = self.visit(view="learn")
        visitor.click(".course button", "slow hosts")
        visitor.tab_to("[name=guess]")
        self.assertNotRegex(visitor.text("main"), "wins|25 s")
        visitor.press(" ", "Enter")
        visitor.find(".verdict", "You predicted static, which is not first")
        self.assertNotIn("Equal shares take 25 s", visitor.text("main"))
        visitor.reload()
        for change in (1, 2):
            visitor.click("button", "Show the explanation")
            visitor.find("h2", f"Change {change}")
            visitor.click("fieldset label", "fixed-distribution")
            visitor.click("button", "Run it")
        visitor.click("button", "Show the explanation")
        visitor.find(".end")
        self.assertIn("Equal shares take 25 s", visitor.text(".answer"))
        visitor.open(f"{self.url}#view=learn")
        visitor.find(".course button", "equal shares?done")

    def test_beat_the_scheduler_by_mouse_and_keyboard(self):
        visitor = self.visit(view="beat")
        visitor.drag(visitor.place(".task", "12 s"), visitor.place('[data-lane="3"] .tasks'))
        visitor.find('[data-lane="3"] .task', "12 s")
        visitor.tab_to('[data-lane="-1"] .task')
        visitor.press(*11 * "1")
        # The 58 s that are left take 29 s at twice the speed; the slow worker needs 24 s.
        visitor.find(".verdict", "Your schedule takes 29 s")
        visitor.reload()
        visitor.click("button", "Watch the race")
        visitor.find(".run h2", "you")

    def test_beat_the_scheduler_by_touch(self):
        visitor = self.visit((390, 844, True), view="beat")
        start, end = visitor.place(".task", "9 s"), visitor.place('[data-lane="0"] .tasks')
        visitor.touch(start, {"x": start["x"], "y": start["y"] + 30}, end)
        visitor.find('[data-lane="0"] .task', "9 s")
        visitor.touch(visitor.place(".task", "7 s"))
        visitor.touch(visitor.place('[data-lane="1"] .tasks', across=0.9))
        visitor.find('[data-lane="1"] .task', "7 s")

    def test_bring_a_log_and_ask_for_advice(self):
        visitor = self.visit(view="own")
        visitor.find(".status", "No file yet")
        visitor.drop(self.folder / self.write("empty.log", "nothing here\n"))
        visitor.find(".failed", "empty.log")
        visitor.drop(ROOT / "scenarios/examples/own-cluster/night.log")
        visitor.find(".reading", "The real run took 1 h 56 min")
        visitor.find(".real-over-replay svg")
        visitor.type("[name=deadline]", "2h 30min")
        visitor.type("[name=price]", "0.4")
        visitor.press("Enter")
        visitor.find(".advice", "5 of the 6 machines")
        visitor.click("button", "Explore it")
        visitor.find(".ranking", "gnu-parallel")

    def test_a_dropped_file_never_stands_in_for_another(self):
        self.write("course/s.json", SMALL | {"platform": FREE, "workload": {"kind": "tasks", "file": "tasks.csv"}})
        self.write("course/tasks.csv", "seconds\n7\n7\n")
        self.write("other/tasks.csv", "name,seconds,cpu_util\na,3,1\nb,3,1\n")
        visitor = self.visit(folder="course", view="own", id="s.json")
        visitor.drop(self.folder / "other/tasks.csv")
        visitor.find(".reading", "read as a job log")
        visitor.click("nav button", "Explore")
        visitor.find(".ranking .time", "7 s")

    def test_a_scenario_is_dropped_with_its_files(self):
        self.write("s.json", SMALL | {"platform": FREE, "workload": {"kind": "tasks", "file": "tasks.csv"}})
        self.write("tasks.csv", "seconds\n7\n7\n")
        visitor = self.visit(view="own")
        visitor.drop(self.folder / "tasks.csv", self.folder / "s.json")
        visitor.click("button", "Explore it")
        visitor.find(".ranking .time", "7 s")

    def test_the_visitor_says_what_an_ambiguous_trace_holds(self):
        visitor = self.visit(view="own")
        visitor.drop(self.folder / self.write("load.txt", "0 0.2\n10 0.2\n"))
        visitor.find(".failed", 'set "values"')
        visitor.tab_to("select", "utilization")
        visitor.press("ArrowDown")
        visitor.find(".reading pre", "utilization")
        visitor.press("ArrowDown")
        visitor.find(".reading pre", "availability")
        visitor.click("button", "Explore it")
        visitor.find(".ranking")
        self.assertEqual(visitor.js(visitor.find('[data-path="load.0.values"] select') + ".value"), "availability")

    def test_a_log_on_more_slots(self):
        # Eight jobs of 10 s, one after the other.
        self.write("jobs.csv", "name,start,end\n" + "".join(f"j{i},{10 * i},{10 * i + 10}\n" for i in range(8)))
        visitor = self.visit(view="own")
        visitor.drop(self.folder / "jobs.csv")
        visitor.type("[name=slots]", "2")
        visitor.press("Enter")
        visitor.find(".reading", "2 slots")
        visitor.click("button", "Explore it")
        visitor.find(".ranking .time", "40 s")
        visitor.type('[data-path="platform.machines.0.cores"] .exact', "4")
        visitor.press("Enter")
        visitor.find(".ranking .time", "20 s")

    def test_a_lab_that_has_stopped_says_so(self):
        visitor = self.visit((390, 844, True))
        visitor.find(".ranking")
        self.server.terminate()
        self.server.wait()
        visitor.js(visitor.find(WORKERS + "[type=range]") + ".focus()")
        visitor.press("ArrowRight")
        visitor.find(".failed", "The lab does not answer")


if __name__ == "__main__":
    if SANITIZED:
        skip_file("the tests of the server send the same requests")
    unittest.main()
