"""The pictures of a club: its leaderboard and its players."""
