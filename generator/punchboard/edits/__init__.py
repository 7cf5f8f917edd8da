"""Changes a designer's YAML and CSV files in place, so that only the text concerned alters."""
