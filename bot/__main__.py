"""`python -m bot` is `nardy`."""

import sys

from bot.cli import main

sys.exit(main())
