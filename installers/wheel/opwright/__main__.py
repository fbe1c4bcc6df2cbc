"""For `python -m opwright`."""

import sys

from . import main

sys.exit(main())
