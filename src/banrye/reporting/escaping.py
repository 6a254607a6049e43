"""Escapes untrusted text for display."""

import re

# Control codes except tab and line feed, bidirectional overrides, and surrogates from undecodable file names.
_UNSAFE_PATTERN = "[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def escape_control_codes(text: str) -> str:
    """Replace each character that could control a terminal with an escape such as `\\x1b`."""
    return re.sub(_UNSAFE_PATTERN, lambda match: ascii(match[0])[1:-1], text)
