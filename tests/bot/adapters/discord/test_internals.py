import ast
from pathlib import Path

from bot.adapters.discord import internals

# Ruff bans discord.py's internal modules, but cannot see these attributes of its objects.
UNDOCUMENTED = {"http", "ws", "warn_nacl", "warn_dave"}


def test_only_one_file_uses_the_undocumented_attributes_of_discord_py():
    users = {
        source.name
        for source in Path(internals.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(source.read_bytes()))
        if isinstance(node, ast.Attribute) and node.attr in UNDOCUMENTED
    }
    assert users == {"internals.py"}
