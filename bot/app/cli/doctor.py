"""`nardy doctor`: what is wrong with this installation, and how to cure it."""

import argparse
from collections import Counter
from collections.abc import Sequence

from bot.base.errors import Finding


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "doctor",
        help="check the installation, and say how to cure what is wrong",
        description="Check the settings, the tokens, Redis, the fonts, the translations and the"
        " engines. It changes no data, and may run beside the bot.",
        epilog="The exit status is 1 if anything fails, and 0 if there are only warnings.",
    )
    parser.set_defaults(run=run)


def run(_: argparse.Namespace) -> int:
    import asyncio

    from bot.app.doctor.examination import examine
    from bot.base.logs import start_logging
    from bot.base.settings import sift_settings

    settings, mistakes = sift_settings()
    formatter = start_logging(settings.model_copy(update={"nardy_log": "text"}))
    findings = asyncio.run(examine(settings, mistakes))
    print(formatter.mask(_report(findings)))
    return int(any(finding.level == "failure" for finding in findings))


def _report(findings: Sequence[Finding]) -> str:
    lines = []
    for finding in findings:
        level = finding.level.upper() if finding.level == "failure" else finding.level
        lines.append(f"{level:8} {finding.subject}: {_sentence(finding.text)}")
        if cure := finding.cure[:1].upper() + finding.cure[1:]:
            lines.append(f"{'':8} Cure: {_sentence(cure)}")
    levels = Counter(finding.level for finding in findings if finding.level != "ok")
    counts = [f"{count} {level}{'s' * (count > 1)}" for level, count in sorted(levels.items())]
    return "\n".join([*lines, "", f"{' and '.join(counts) or 'All is well'}."])


def _sentence(text: str) -> str:
    return f"{' '.join(text.split()).removesuffix('.')}."
