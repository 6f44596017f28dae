"""The welcome and the help, a chat's and a person's settings, and `/forget`."""
