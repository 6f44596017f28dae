"""This layer keeps posted messages up to date with what they should show."""
