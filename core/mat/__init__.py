"""Match files in the `.mat` syntax."""

from core.mat.writer import write_match

__all__ = ["write_match"]
