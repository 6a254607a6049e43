"""Creates the rich console, and prints untrusted text to it."""

import os

from rich.console import Console

from banrye.model.text import Text
from banrye.reporting.escaping import escape_control_codes


def create_console(*, stderr: bool = False) -> Console:
    """Return a console with markup off, so that brackets are printed literally. Pipes and NO_COLOR get plain text."""
    # For NO_COLOR, rich itself would keep bold and dim.
    console = Console(
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )
    if not console.is_terminal:
        console.width = 1000  # avoids wrapping in a pipe
    return console


def print_paragraph(text: Text, style: str = "", *, stderr: bool = False) -> None:
    """Print `text` wrapped at word boundaries. It is escaped, since it may quote a user's file or function name."""
    create_console(stderr=stderr).print(escape_control_codes(str(text)), style=style)


def print_verbatim(text: str, style: str | None = None) -> None:
    """Print `text` escaped but not wrapped, so that it can be copied."""
    create_console().print(escape_control_codes(text), style=style, soft_wrap=True)
