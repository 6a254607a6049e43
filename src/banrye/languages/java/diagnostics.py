"""Interpret javac's diagnostics and the JVM's stack traces."""

import re
from collections.abc import Mapping

from banrye.languages.java.normalizer import unescape_non_ascii
from banrye.source.source_file import SourceFile

_LIBRARY_FRAME = re.compile(r"^\t(at (?![^/\n]*\(Main\d*\.java:).*|\.\.\. \d+ more)\n", re.MULTILINE)
_LONG_TRACE = re.compile(r"^((?:\tat .*\n){10})(?:\tat .*\n)+", re.MULTILINE)
_COPY_PATH = re.compile(r"(?:(?<![^\s(])[^\s(]*[/\\])?\b(Main\d*\.java)\b")
_DIAGNOSTIC_START = re.compile(r"^(?=\S.*\.java:\d+: error: )", re.MULTILINE)
_MISSING = r"cannot find symbol.*symbol: +"
_LOCATION = r"[^\n]*\n +location: (?:variable \S+ of type|class|interface) "

# Each pattern matches one whole diagnostic: the message, the quoted source line, and the symbol and its location.
_FEATURES = [
    (9, rf"{_MISSING}method of\({_LOCATION}(?:List|Set|Map)\b"),
    (10, rf"{_MISSING}class var\b"),
    (11, rf"{_MISSING}method (?:repeat\(int\)|(?:strip|isBlank|lines)\(\)){_LOCATION}String$"),
    (14, r"(?:: expected|switch (?:rules|expressions)).*\bcase\b[^:\n]*->|switch expressions are a preview"),
    (15, r'(?:unclosed string literal|text blocks).*"""\s*$'),
    (15, rf"{_MISSING}method formatted\({_LOCATION}String$"),
    (16, r"(?:expected|cannot find symbol|records are)[^\n]*\n[^\n]*\brecord\s+\w+\s*\("),
    (16, r"'\)' expected\n[^\n]*\binstanceof\s+\w+\s+\w+"),
    (16, rf"{_MISSING}method toList\(\){_LOCATION}Stream<"),
    (17, r"(?:expected|sealed classes are)[^\n]*\n[^\n]*\bsealed\s+(?:abstract\s+)?(?:class|interface)\b"),
    (18, rf"{_MISSING}method ceil(?:Div|Mod)\({_LOCATION}Math$"),
    (21, r"patterns in switch statements are a preview|record patterns are a preview"),
    (21, rf"{_MISSING}method clamp\({_LOCATION}Math$"),
    (21, rf"{_MISSING}method repeat\([^,\n]+,int\){_LOCATION}String(?:Builder|Buffer)$"),
    (21, rf"{_MISSING}method (?:(?:get|remove)(?:First|Last)\(\)|add(?:First|Last)\(){_LOCATION}(?:Array)?List<"),
    (21, rf"{_MISSING}method (?:get|remove)(?:First|Last)\(\){_LOCATION}(?:TreeSet|LinkedHashSet|Stack|Vector)<"),
    (21, rf"{_MISSING}method reversed\(\){_LOCATION}(?:(?:Array|Linked)?List|(?:Array)?Deque|TreeSet)<"),
]


def restore_file_names(sources: Mapping[str, SourceFile], stderr: str) -> str:
    """Return `stderr` with the user's file names in place of the keys of `sources`, and without library frames."""
    stderr = _LONG_TRACE.sub(r"\1\t...\n", _LIBRARY_FRAME.sub("", unescape_non_ascii(stderr)))
    return _COPY_PATH.sub(lambda match: sources[match[1]].name if match[1] in sources else match[0], stderr)


def find_missing_feature(diagnostics: str, jdk_version: int) -> tuple[int, str] | None:
    """Return the Java version that the first diagnostic calls for, and that diagnostic, if it exceeds `jdk_version`.

    Later diagnostics are ignored: they may only follow from a syntax error in the first.
    """
    first = next(iter(_DIAGNOSTIC_START.split(diagnostics)[1:]), "").strip()
    for version, pattern in _FEATURES:
        if version > jdk_version > 0 and re.search(pattern, first, re.DOTALL | re.MULTILINE):
            return version, re.sub(r"\n\d+ errors?$", "", first)
    return None
