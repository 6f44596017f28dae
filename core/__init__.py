"""The rules of long nardy and backgammon."""
