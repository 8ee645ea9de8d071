import sys

from accuracy_lesson.cli import main

sys.exit(main())
