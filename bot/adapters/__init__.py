"""Translate each platform's updates into intents, and screens into its calls."""
