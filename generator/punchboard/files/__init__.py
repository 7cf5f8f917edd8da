"""Reading a game's files without leaving its folder, and writing output without losing any file."""
