"""The editor: a game changed in the browser, and kept in its own plain files."""
