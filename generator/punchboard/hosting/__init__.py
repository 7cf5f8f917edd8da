"""The table in the browser: a game in play, what each seat is sent of it, and the server that sends it."""
