"""Serve the touch board: a page that shows a table live, and takes moves by hand."""
