"""Pieces that are printed flat and then folded: standees, tuck boxes and wrappers."""
