"""`check` and `simulate`: written checks, and questions answered over many deals."""
