"""Many games: sharing them among processes, counting what happened, and drawing conclusions."""
