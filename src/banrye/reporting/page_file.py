"""The viewer and its data as one HTML file that needs no network."""

import gzip
import html
import json
import os
import re
import sys
import webbrowser
from base64 import b64encode
from graphlib import TopologicalSorter
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from string import Template

from banrye.reporting.page_data import PageData

_STYLESHEETS = ("theme.css", "viewer.css", "standalone.css")
_IMPORT_PATTERN = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def render_page(data: PageData) -> str:
    """Return the HTML. `data` is gzipped and base64-encoded, so user text cannot be parsed as markup."""
    style, script = "".join(map(_read_asset, _STYLESHEETS)), _bundle_modules("standalone.js")
    compressed = gzip.compress(json.dumps(data, ensure_ascii=False, separators=(",", ":")).encode(), 6, mtime=0)
    return Template(_read_asset("index.html")).substitute(
        language=data["language"],
        title=html.escape(data["title"][data["language"]]),
        style=f"<style>{style}</style>",
        style_hash=_compute_csp_hash(style),
        script=f'<script type="module">{script}</script>',
        script_hash=_compute_csp_hash(script),
        data=b64encode(compressed).decode(),
    )


def open_page(path: Path) -> None:
    """Open `path` in a browser, if stdout is a terminal."""
    # With no desktop, webbrowser would start a text browser in the terminal, which can't show the page.
    has_desktop = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if has_desktop and sys.stdout.isatty():
        webbrowser.open(path.resolve().as_uri())


def _bundle_modules(entry: str) -> str:
    """Concatenate `entry` and its imports in dependency order. Their top-level names must be unique."""
    sources: dict[str, str] = {}
    module_names = [entry]
    for name in module_names:
        if name not in sources:
            sources[name] = _read_asset(name)
            module_names += _IMPORT_PATTERN.findall(sources[name])
    order = TopologicalSorter(
        {name: _IMPORT_PATTERN.findall(source) for name, source in sources.items()}
    ).static_order()
    return "\n".join(_IMPORT_PATTERN.sub("", sources[name]) for name in order)


def _read_asset(name: str) -> str:
    return (files("banrye.reporting") / "page" / name).read_text(encoding="utf-8")


def _compute_csp_hash(source: str) -> str:
    return "sha256-" + b64encode(sha256(source.encode()).digest()).decode()
