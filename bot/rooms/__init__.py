"""This layer keeps each chat's and each person's settings, and the terms that games start from."""
