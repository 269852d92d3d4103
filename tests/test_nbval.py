"""nbval, as this project sets it up, does notice a wrong number."""

import subprocess
import sys
from pathlib import Path

from lessons_lib.paths import NOTEBOOKS

ROOT = Path(__file__).parents[1]


def test_one_wrong_digit_in_a_result_or_an_explorer_fails(tmp_path):
    text = (NOTEBOOKS / "03_gradient_ascent_1d.ipynb").read_text(encoding="utf-8")
    for right, wrong in [("1.999999515279857", "1.999999515279858"), ("−0.9867", "−0.9868")]:
        assert text.count(right) == 1
        text = text.replace(right, wrong)
    tampered = tmp_path / "tampered.ipynb"
    tampered.write_text(text, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-n0", "-q", "-c", "pyproject.toml", str(tampered)]
    result = subprocess.run(command, cwd=ROOT, capture_output=True)
    assert result.returncode == 1
    assert b"2 failed" in result.stdout
