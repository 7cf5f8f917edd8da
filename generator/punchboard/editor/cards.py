"""The routes of the table of cards."""

from punchboard.editor import cards_columns, cards_convert, cards_draft, cards_pictures, cards_rows, cards_table
from punchboard.editor.file_manager import show_folder
from punchboard.editor.routing import get, post

routes = [
    get("/api/cards/table", cards_table.describe),
    get("/api/cards/draft", cards_draft.draw),
    post("/api/cards/cells", cards_rows.set_cells),
    post("/api/cards/insert-rows", cards_rows.insert_rows),
    post("/api/cards/remove-rows", cards_rows.remove_rows),
    post("/api/cards/reorder-rows", cards_rows.reorder_rows),
    post("/api/cards/add-column", cards_columns.add_column),
    post("/api/cards/rename-column", cards_columns.rename_column),
    post("/api/cards/remove-column", cards_columns.remove_column),
    post("/api/cards/part", cards_columns.set_part),
    post("/api/cards/convert", cards_convert.to_csv),
    post("/api/cards/show-folder", lambda workspace, asked: show_folder(workspace.folder)),
    post("/api/cards/utf-8", cards_convert.to_utf8),
    get("/api/cards/pictures", cards_pictures.describe),
    post("/api/cards/back", cards_pictures.set_back),
]
