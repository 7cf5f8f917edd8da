"""A board's face, with its spaces and the roads between them."""
