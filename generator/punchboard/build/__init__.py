"""`build` and `count`: a whole kit from a loaded game, with its checks and its reprints."""
