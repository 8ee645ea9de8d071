"""Build the lesson into dist/, from a checkout."""

import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parent / "site"))
    from accuracy_lesson.commands.cli import main

    sys.exit(main(["build", *sys.argv[1:]]))
