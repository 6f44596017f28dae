"""Babel misses some texts inside f-strings, so the catalogue can lack them without any sign."""

import ast
from pathlib import Path

import bot
from bot.base.language import catalogue


def texts_in_f_strings(source):
    strings = (each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.JoinedStr))
    for node in (inner for string in strings for inner in ast.walk(string)):
        match node:
            case ast.Call(ast.Name("_" | "ngettext"), [ast.Constant(text), *_]):
                yield text


def test_a_text_inside_an_f_string_is_translated():
    assert list(texts_in_f_strings("""f"{_('cube')} 2" """)) == ["cube"]
    sources = (path.read_text("utf-8") for path in Path(bot.__file__).parent.rglob("*.py"))
    texts = (text for source in sources if "('" in source for text in texts_in_f_strings(source))
    assert [text for text in texts if text not in catalogue("ru")] == []
