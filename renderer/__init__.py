"""Pictures of a board: plain data in, image bytes out."""
