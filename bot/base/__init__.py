"""Hold what every layer may use: settings, logging, metrics, language and time."""
