"""The checks behind `nardy doctor`."""
