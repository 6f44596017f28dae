"""Keeping the messages that were posted up to date with what they show."""
