"""The platforms. Each translates updates into intents and screens into calls."""
