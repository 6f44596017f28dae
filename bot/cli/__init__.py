"""The `nardy` command, one file a subcommand."""
