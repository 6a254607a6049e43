"""Runtime files: code in a solution's language that is added to an instrumented build, and that its probes call."""

from pathlib import Path
from string import Template


def load_runtime(module_path: str, file_name: str, **values: int) -> str:
    """Return the text of `file_name`, in the directory of `module_path`, with `values` for its `$` placeholders."""
    return Template(Path(module_path).with_name(file_name).read_text("utf-8")).substitute(values)
