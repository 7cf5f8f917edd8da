"""A board's spaces and links, and reading them from game.yaml."""
