"""What stands in a key, a record or a button for a text that is long, or holds a person's id."""

import hashlib


def fingerprint(text: str, digits: int) -> str:
    """Those that are stored are a part of the format, with their lengths."""
    return hashlib.sha256(text.encode()).hexdigest()[:digits]
