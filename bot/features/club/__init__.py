"""Rooms and their leaderboards."""
