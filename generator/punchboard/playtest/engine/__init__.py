"""One game in play: the table that a rules.py sees, the questions that it asks, and running it."""
