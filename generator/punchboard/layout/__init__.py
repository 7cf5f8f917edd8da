"""A template and an item make a `Face`, which is an immutable list of things to draw."""
