"""What the tests of an installed Loadstone have in common."""

import os
import subprocess
import tempfile
from pathlib import Path

from harness import BUILD, SMALL, ProgramTest

# Twenty tasks of 1 s on four workers.
FIVE_SECONDS = SMALL | {"platform": {"kind": "bus", "workers": 4, "latency": 0}, "strategies": ["static"]}
CLEAN = {name: value for name, value in os.environ.items() if name not in ("LOADSTONE", "PYTHONPATH")}


class InstalledTest(ProgramTest):
    """Installs the build, and then moves it to `prefix`."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory()
        cls.addClassCleanup(scratch.cleanup)
        first, cls.prefix = Path(scratch.name, "first"), Path(scratch.name, "moved here")
        subprocess.run(["cmake", "--install", BUILD, "--prefix", first], check=True, stdout=subprocess.DEVNULL)
        first.rename(cls.prefix)

    def execute(self, *command, **variables):
        done = subprocess.run(command, cwd=self.folder, env=CLEAN | variables, text=True, capture_output=True,
                              check=False)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        return done.stdout

    def build(self, project):
        """Builds a CMake project against the installed tree, and returns the folder of its programs."""
        self.execute("cmake", "-S", project, "-B", "built", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.execute("cmake", "--build", "built")
        return self.folder / "built"
