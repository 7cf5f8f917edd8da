"""The one web server, which the preview and the editor give their routes to."""
