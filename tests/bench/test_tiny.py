"""The benchmarks still run. Nothing here looks at a speed."""

import re
import subprocess
import sys

from tests.bench.__main__ import ROWS
from tests.harness.process import ROOT, scrubbed_environment


def test_a_tiny_run_reports_every_row_and_finds_nothing_wrong(tmp_path):
    run = subprocess.run(
        [sys.executable, "-m", "tests.bench", "--tiny", "--against", str(ROOT)],
        env=scrubbed_environment(tmp_path),
        capture_output=True,
        encoding="utf-8",
        timeout=300,
    )
    assert run.returncode == 0, run.stdout + run.stderr

    def figures(name):
        return re.findall(rf"^  {name} +(\d+)", run.stdout, re.M)

    assert re.findall(r"^## (.+)", run.stdout, re.M) == [title for title, _ in ROWS.values()]
    assert figures("played") == ["3", "1", "2", "1"]
    assert figures("wrong verdicts") == figures("stuck tables") == ["0"] * 7
    assert figures("games lost") == ["0"]
    assert figures("wrong scores") == ["0"]
    assert len(figures("bot's loop lag +p50")) == 3
