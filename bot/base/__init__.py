"""What every other layer may use: settings, logging, metrics, language and time."""
