"""Train the nets by self-play. This needs the `train` extra; playing does not."""
