"""A table, and what people can do at it."""
