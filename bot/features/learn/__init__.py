"""Lessons, the rules in brief, and the puzzle of the day."""
