"""tidy.py CLANG_TIDY BUILD: runs clang-tidy on each unit of a unity build, unless the unit has passed as it is now.

With units, the libraries' headers are read once a layer, not once a file.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CONFIG = ROOT / ".clang-tidy"
# An empty file for each unit that has passed, named by its key. It is outside the checkout, so that clones share it.
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "loadstone", "tidy")
SECONDS_KEPT = 30 * 24 * 3600


@dataclass
class Unit:
    name: str
    path: Path
    directory: str
    flags: list[str]  # The compiler first
    inputs: list[Path]

    def own_bytes(self) -> int:
        return sum(path.stat().st_size for path in self.inputs if path.is_relative_to(ROOT))


def read_unit(entry: dict[str, str], copy: Path) -> Unit:
    """The static analyser passes over included .cpp files, unless the file that includes them is a UnifiedSource."""
    *flags, output_option, output, compile_option, source = shlex.split(entry["command"])
    if (output_option, compile_option) != ("-o", "-c"):
        sys.exit(f"tidy.py: cannot read the command {entry['command']}")
    copy.write_text(f'#include "{source}"\n' if "/Unity/" not in source else Path(source).read_text())
    listed = subprocess.run([*flags, "-M", copy], cwd=entry["directory"], stdout=subprocess.PIPE, text=True,
                            check=False)
    if listed.returncode != 0:
        sys.exit(f"tidy.py: cannot list what {source} includes")
    # A rule for make: the target, the unit, and then what it includes.
    words = re.findall(r"(?:\\ |[^\s\\])+", listed.stdout)[2:]
    inputs = [Path(entry["directory"], word.replace("\\ ", " ")) for word in words]
    return Unit(output, copy, entry["directory"], flags, inputs)


def digest(content: bytes) -> str:
    """The same wherever the checkout is."""
    return hashlib.sha256(content.replace(bytes(ROOT), b"<root>")).hexdigest()


@functools.cache
def file_digest(path: Path) -> str:
    return digest(path.read_bytes())


def key_of(unit: Unit, version: str) -> str:
    files = [f"{path} {file_digest(path)}" for path in (Path(__file__).resolve(), CONFIG, *unit.inputs)]
    return digest("\n".join([version, *unit.flags, *files]).encode())


def passes(unit: Unit, program: str, mark: Path) -> bool:
    if not mark.exists():
        start = time.monotonic()
        done = subprocess.run([program, "--quiet", f"--config-file={CONFIG}", unit.path, "--", *unit.flags[1:]],
                              cwd=unit.directory, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                              check=False)
        print(f"clang-tidy: {time.monotonic() - start:3.0f} s for {unit.name}", flush=True)
        if done.returncode != 0:
            print(done.stdout, flush=True)
            return False
    mark.touch()
    return True


def version_of(program: str) -> str:
    """With a digest of the program, since a distribution's patch leaves the number as it was."""
    path = shutil.which(program) or sys.exit(f"tidy.py: {program} is not installed")
    printed = subprocess.run([path, "--version"], stdout=subprocess.PIPE, text=True, check=True).stdout
    return re.sub(r"Host CPU:.*", "", printed) + file_digest(Path(path))


def forget_old_marks() -> None:
    for mark in PASSED.iterdir():
        if mark.stat().st_mtime < time.time() - SECONDS_KEPT:
            mark.unlink(missing_ok=True)


def main() -> int:
    program, build = sys.argv[1], Path(sys.argv[2]).resolve()
    version = version_of(program)
    entries = json.loads((build / "compile_commands.json").read_text())
    (build / "tidy").mkdir(exist_ok=True)
    PASSED.mkdir(parents=True, exist_ok=True)
    copies = [build / "tidy" / f"UnifiedSource{number}.cpp" for number in range(len(entries))]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        # The largest first, so that no core is idle at the end.
        units = sorted(pool.map(read_unit, entries, copies), key=Unit.own_bytes, reverse=True)
        marks = [PASSED / key_of(unit, version) for unit in units]
        print(f"clang-tidy: {sum(map(Path.exists, marks))} of {len(units)} units have passed before", flush=True)
        results = list(pool.map(lambda unit, mark: passes(unit, program, mark), units, marks))
    forget_old_marks()
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
