"""The includes of sim/ keep to the layers in docs/architecture.md."""

import re
import unittest

from harness import ROOT

LAYERS = ["base", "os", "settings", "tables", "platform", "workload", "strategy", "metrics", "engine", "protocol",
          "scenario", "runner", "study", "advice", "report", "cli", "compat"]
# Earlier layers, and files, that a layer must know nothing of.
UNKNOWN_TO = {
    "workload": ["platform/"],
    "strategy": ["os/files", "tables/", "platform/conditions", "platform/availability", "filesystem", "fstream"],
    "metrics": ["strategy/"],
    "engine": ["workload/", "strategy/", "metrics/"],
    "report": ["engine/"],
}
LIBRARIES = {"simgrid/": ["engine"], "xbt/": ["engine"], "pugixml": ["platform"], "CLI/": ["cli"], "png.h": ["report"],
             "nlohmann/": ["settings", "report"]}


def includes():
    for path in sorted((ROOT / "sim").rglob("*.[ch]pp")):
        name = path.relative_to(ROOT / "sim")
        for header in re.findall(r'^\s*#\s*include\s*[<"](.+?)[>"]', path.read_text(), re.MULTILINE):
            yield name, name.parts[0], header.removeprefix("sim/")


class Layers(unittest.TestCase):
    def test_every_folder_is_a_layer(self):
        self.assertEqual({path.name for path in (ROOT / "sim").iterdir() if path.is_dir()}, set(LAYERS))

    def test_a_layer_includes_only_those_before_it(self):
        for name, layer, header in includes():
            barred = [f"{later}/" for later in LAYERS[LAYERS.index(layer) + 1:]] + UNKNOWN_TO.get(layer, []) + [".."]
            self.assertFalse(header.startswith(tuple(barred)), f"{name} includes {header}")

    def test_libraries_stay_in_their_layers(self):
        wrappers = {str(name): layer for name, layer, header in includes() if header.startswith(tuple(LIBRARIES))}
        for name, layer, header in includes():
            for prefix, layers in LIBRARIES.items():
                self.assertTrue(layer in layers or not header.startswith(prefix), f"{name} includes {header}")
            self.assertEqual(wrappers.get(header, layer), layer, f"{name} gets a library through {header}")


if __name__ == "__main__":
    unittest.main()
