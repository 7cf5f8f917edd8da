"""What a simulation uses unless it is told otherwise."""

DEFAULT_RUNS = 10_000
DEFAULT_SEED = 1
