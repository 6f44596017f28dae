"""What features share: the contexts of requests and jobs, labels, parsing and scenes."""
