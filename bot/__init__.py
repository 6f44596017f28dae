"""This package is Nardy as a chat bot. `docs/architecture.md` describes its layers."""
