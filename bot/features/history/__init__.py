"""Past games: the list, each game step by step, and its animation."""
