"""This layer holds what features share: request and job contexts, labels, parsing and scenes."""
