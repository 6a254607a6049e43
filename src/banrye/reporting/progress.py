"""A status line on stderr for a long-running command."""

import sys
import time
from contextlib import AbstractContextManager

from rich.text import Text as RichText

from banrye.model.text import Text
from banrye.reporting.console import create_console
from banrye.reporting.escaping import escape_control_codes

_PRINT_INTERVAL_SECONDS = 3


class ProgressLine(AbstractContextManager["ProgressLine"]):
    """Redrawn in place in a terminal. Elsewhere, as in an IDE's output pane, a line is printed periodically."""

    def __init__(self) -> None:
        console = create_console(stderr=True)
        can_redraw = console.is_terminal and not console.no_color
        self._spinner = console.status("", spinner="line") if can_redraw else None
        self._last_print_time = time.monotonic()
        self(Text("Starting", "준비 중"))

    def __exit__(self, *_: object) -> None:
        self.clear_line()

    def __call__(self, status: Text) -> None:
        if self._spinner:
            self._spinner.update(RichText(escape_control_codes(str(status))))
            self._spinner.start()
        elif time.monotonic() - self._last_print_time > _PRINT_INTERVAL_SECONDS:
            self._last_print_time = time.monotonic()
            print(escape_control_codes(str(status)), file=sys.stderr)

    def clear_line(self) -> None:
        """Erase the line before other output is printed. The next status redraws it."""
        if self._spinner:
            self._spinner.stop()
