"""A game's `setup:`: its steps, dealing them onto a table, and telling them in words."""
