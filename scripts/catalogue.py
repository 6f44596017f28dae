"""Brings the translations in `bot/locales` up to date with the code, or starts a new one."""

import argparse
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parent.parent
LOCALES = ROOT / "bot" / "locales"

# Babel's own is full of blanks for names and dates.
_HEADER = r"""msgid ""
msgstr ""
"Language: {language}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"

"""
_ERRORS = ("NardyError", "InvalidInput", "IllegalPlay", "AmbiguousPlay", "BadMatchFile")
_KEYWORDS = {
    **dict.fromkeys(("_", "mark", *_ERRORS)),
    "ngettext": (1, 2),
    "pgettext": ((1, "c"), 2),
}


def template() -> Catalog:
    """Every text that a player can read. The command line is for hosts, and stays English."""
    texts = Catalog()
    for source in sorted([*ROOT.glob("bot/**/*.py"), *ROOT.glob("core/**/*.py")]):
        if source.is_relative_to(ROOT / "bot" / "app" / "cli"):
            continue
        place = [(source.relative_to(ROOT).as_posix(), 0)]
        found = extract_from_file("python", source, _KEYWORDS, ("Translators:",))
        for _line, text, notes, context in found:
            texts.add(text, locations=place, auto_comments=notes, context=context)
    return texts


def update(language: str, texts: Catalog) -> int:
    """Gives the number of texts left to translate."""
    path = LOCALES / f"{language}.po"
    catalogue = Catalog(language)
    if path.exists():
        with path.open("rb") as file:
            catalogue = read_po(file, abort_invalid=True)
    catalogue.update(texts, update_creation_date=False)
    with path.open("wb") as file:
        file.write(_HEADER.format(language=language, plurals=catalogue.plural_forms).encode())
        write_po(file, catalogue, 100, omit_header=True, ignore_obsolete=True, include_lineno=False)
    return sum(not is_translated(message) for message in catalogue if message.id)


def is_translated(message: Message) -> bool:
    forms = message.string if isinstance(message.string, list | tuple) else [message.string]
    return all(forms) and not message.fuzzy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", help="the code of a new language, such as uk")
    languages = {*parser.parse_args().languages, *(path.stem for path in LOCALES.glob("*.po"))}
    texts = template()
    for language in sorted(languages):
        print(f"{language}.po: {update(language, texts)} of {len(texts)} texts to translate")


if __name__ == "__main__":
    main()
