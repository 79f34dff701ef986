"""Loads a page in headless Chromium, and tells what it shows."""

import html
import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

# Runs after the page has loaded. The report has no script of its own, so this is added to a copy.
PROBE = """<script>
addEventListener("load", () => {
  const meets = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 4 && b.top < a.bottom - 4;
  const clashes = [];
  for (const svg of document.querySelectorAll("svg")) {
    const frame = svg.getBoundingClientRect();
    const texts = [...svg.querySelectorAll("text")].map(text => [text.firstChild?.data, text.getBoundingClientRect()]);
    texts.forEach(([words, box], i) => {
      if (box.left < frame.left - 1 || box.right > frame.right + 1) clashes.push([words, "the edge"]);
      for (const [other, its] of texts.slice(0, i)) if (meets(box, its)) clashes.push([words, other]);
    });
  }
  const seen = {
    title: document.title,
    finding: document.querySelector(".finding").innerText,
    text: document.body.textContent,
    charts: [...document.querySelectorAll("figure")].map(figure => figure.classList[1]),
    tips: [...document.querySelectorAll("svg title")].map(tip => tip.textContent),
    tags: [...new Set([...document.body.querySelectorAll("*")].map(element => element.localName))],
    requests: performance.getEntriesByType("resource").map(entry => entry.name),
    is_too_wide: document.documentElement.scrollWidth > innerWidth,
    clashes,
  };
  document.body.innerHTML = "<pre id=seen></pre>";
  document.getElementById("seen").textContent = JSON.stringify(seen);
});
</script>"""


def load(page, width=1000):
    """What PROBE saw, and under "console" what the page logged."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch, "page.html")
        copy.write_text(page.read_text().replace("</head>", PROBE + "</head>"))
        sandbox = ["--no-sandbox"] if os.geteuid() == 0 else []  # It cannot start as root
        # No host name resolves, so the page is truly offline.
        done = subprocess.run(
            [shutil.which("chromium") or "chromium-browser", "--headless", *sandbox, "--disable-gpu",
             "--disable-dev-shm-usage", "--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND",
             f"--user-data-dir={scratch}/profile", f"--window-size={width},800", "--enable-logging=stderr",
             "--dump-dom", copy.as_uri()], capture_output=True, text=True, timeout=120, check=True)
    seen = json.loads(html.unescape(re.search(r'<pre id="seen">(.*)</pre>', done.stdout, re.DOTALL)[1]))
    return seen | {"console": [line for line in done.stderr.splitlines() if ":CONSOLE" in line]}
