"""The command line that starts banrye, for the commands that messages suggest."""

import os
import sys
from pathlib import Path


def get_cli_command() -> str:
    """Return the command that the user typed. start.py passes its own in `BANRYE_COMMAND`."""
    default_command = "python -m banrye" if Path(sys.argv[0]).name == "__main__.py" else "banrye"
    return os.environ.get("BANRYE_COMMAND") or default_command
