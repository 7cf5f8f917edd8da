"""Who answers for a seat: a bot, or a human at the terminal."""
