"""Self-play training of the nets. It needs the `train` extra; playing does not."""
