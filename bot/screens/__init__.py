"""What players see: state in, a screen out."""
