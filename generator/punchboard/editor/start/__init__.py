"""Getting in: the start page, and making a game from a spreadsheet, a look or an example."""
