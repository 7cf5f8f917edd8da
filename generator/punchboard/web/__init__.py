"""The one web server, which the preview, the editor and the table give their routes to."""
