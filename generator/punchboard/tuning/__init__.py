"""Searching for the numbers that meet a designer's targets."""
