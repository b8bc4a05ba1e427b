"""Run Brodilka from a clone: the same as the `brodilka` command."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).resolve().parent / "game"))
    from brodilka.cli import main

    main()
