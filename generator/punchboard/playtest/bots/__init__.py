"""Who answers for a seat: a bot, or a person at the terminal."""
