"""The entry point of `python -m punchboard`."""

from punchboard.cli import main

if __name__ == "__main__":
    main()
