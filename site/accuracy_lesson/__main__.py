import sys

from accuracy_lesson.commands.cli import main

sys.exit(main())
