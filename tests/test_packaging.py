import re
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

ROOT = Path(__file__).parent.parent


@pytest.mark.parametrize(
    ("system", "machine", "asked"),
    [("linux", "x86_64", True), ("darwin", "arm64", True), ("linux", "aarch64", False)],
)
def test_bgsage_is_asked_for_only_where_it_has_a_wheel(system, machine, asked):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    [sage] = (Requirement(line) for line in needed if line.startswith("bgsage"))
    where = {"sys_platform": system, "platform_machine": machine, "python_version": "3.11"}
    assert sage.marker.evaluate(where) is asked


@pytest.mark.parametrize(
    ("library", "asked"), [(("glibc", "2.36"), True), (("glibc", "2.17"), False), (("", ""), False)]
)
def test_the_wheel_has_the_weights_and_spares_musl_bgsage(library, asked, monkeypatch, tmp_path):
    monkeypatch.setattr("platform.libc_ver", lambda: library)
    monkeypatch.setattr("sys.platform", "linux")
    [built] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with ZipFile(built) as wheel:
        names = wheel.namelist()
        [metadata] = (wheel.read(name) for name in names if name.endswith("/METADATA"))
    assert {"bot/engine/weights/long.npz", "bot/engine/weights/short.npz"} <= set(names)
    assert b"Requires-Dist: numpy" in metadata
    assert (b"Requires-Dist: bgsage" in metadata) is asked


def test_no_step_of_the_set_up_is_mistaken_for_the_program_that_it_looks_for():
    script = (ROOT / "scripts" / "setup.sh").read_text("utf-8")
    steps, programs = re.findall(r"(?m)^(\w+)\(\)", script), re.findall(r"\bhave ([\w-]+)", script)
    assert "chromium" in programs
    assert set(steps) & set(programs) == set()
