"""Zones of pieces as expressions see them, and the functions that count, sort and search them."""
