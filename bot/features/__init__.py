"""What the bot offers. Each feature is a package, and none imports another."""
