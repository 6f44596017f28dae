import sys

import pytest

from bot.app.cli import main


def test_without_the_extra_it_says_what_to_install(monkeypatch, tmp_path):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    with pytest.raises(SystemExit, match=r"training needs tqdm: .*\[train\]"):
        main(["train", "long", str(tmp_path)])
