"""Localized text. Each message holds English and Korean, and the locale selects one at display time."""

import locale
import os
from dataclasses import dataclass
from typing import Literal

Locale = Literal["en", "ko"]
LOCALES: tuple[Locale, ...] = ("ko", "en")

_locale_override: Locale | None = None


@dataclass(frozen=True, slots=True)
class Text:
    """A message in both languages. `str()` returns it in the current locale."""

    en: str
    ko: str

    def __str__(self) -> str:
        return self.ko if get_locale() == "ko" else self.en

    def __add__(self, other: Text) -> Text:
        """Concatenate two messages with a space."""
        return Text(f"{self.en} {other.en}", f"{self.ko} {other.ko}")

    def format(self, **values: object) -> Text:
        """Substitute `values` for the `{name}` fields. A `Text` value is substituted in the matching language."""
        english = {name: value.en if isinstance(value, Text) else value for name, value in values.items()}
        korean = {name: value.ko if isinstance(value, Text) else value for name, value in values.items()}
        return Text(self.en.format_map(english), self.ko.format_map(korean))


def format_count(count: int, noun: str) -> str:
    """Return `count` with the English singular or plural of `noun`: `1 marble`, `2 marbles`."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def set_locale(new_locale: Locale | None) -> None:
    """Set the locale of this process. None restores the system's locale."""
    global _locale_override
    _locale_override = new_locale


def get_locale() -> Locale:
    return _locale_override or _detect_system_locale()


def _detect_system_locale() -> Locale:
    # gettext's variables in gettext's order. Windows sets none of them, and names its locale "Korean_Korea".
    values = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, values), None) or locale.setlocale(locale.LC_CTYPE)
    return "ko" if name.lower().startswith("ko") else "en"
