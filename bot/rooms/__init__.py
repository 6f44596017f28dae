"""What is kept about each chat and each person, with the terms that their games start from."""
