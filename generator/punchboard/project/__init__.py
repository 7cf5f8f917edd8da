"""The commands that tend a game's folder: `new`, `pull` and `schema`."""
