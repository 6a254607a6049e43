"""Comments and literals in C, C++ and Java text."""

import re

COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"
LITERAL = r""""(?:\\(?s:.)|[^"\\\n])*"|(?<![0-9])'(?:\\.|[^'\\\n])*'"""  # a quote after a digit is a separator
_MULTILINE_LITERAL = r'''(?s:\bR"(?P<tag>\w*)\(.*?\)(?P=tag)"|"""[ \t]*\n.*?""")'''  # a raw string or a text block
_COMMENT_OR_LITERAL = re.compile(rf"{_MULTILINE_LITERAL}|{COMMENT}|{LITERAL}|/\*(?s:.*)")  # or an unclosed comment


def strip_comments_and_literals(text: str) -> str:
    return re.sub(f"{COMMENT}|{LITERAL}", " ", text)


def mask_comments_and_literals(text: str) -> str:
    """Replace a comment with spaces, and a literal with spaces between double quotes. No offset changes."""

    def mask_match(match: re.Match[str]) -> str:
        spaces = re.sub(r"[^\n]", " ", match[0])
        return spaces if match[0].startswith("/") else f'"{spaces[2:]}"'

    return _COMMENT_OR_LITERAL.sub(mask_match, text)


def join_lines(text: str) -> str:
    """Return `text` on one line, without its comments."""
    return re.sub(rf"({LITERAL})|{COMMENT}|\\?\n", lambda match: match[1] or " ", text)
