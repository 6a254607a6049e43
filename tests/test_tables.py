"""Every language and every verdict has an entry in each table that is keyed by it."""

import re
from pathlib import Path
from typing import get_args

from banrye.execution import SUFFIX_LANGUAGES
from banrye.execution.build import _TOOLCHAINS
from banrye.kit.limits import ALLOWANCES
from banrye.languages import _LANGUAGES
from banrye.model.program import LanguageId, Verdict
from banrye.reporting.verdict_names import VERDICT_NAMES

ROOT = Path(__file__).parents[1]


def test_each_language_is_in_every_table():
    for table in _LANGUAGES, _TOOLCHAINS, ALLOWANCES, SUFFIX_LANGUAGES.values():
        assert set(table) == set(get_args(LanguageId))


def test_each_verdict_has_names_and_is_documented():
    page_messages = (ROOT / "src/banrye/reporting/page/messages.js").read_text("utf-8").partition("const VERDICTS")[2]
    documented = (ROOT / "docs/reference.md").read_text("utf-8").partition("## Verdicts")[2].partition("## JSON")[0]
    assert set(VERDICT_NAMES) == set(Verdict)
    assert set(re.findall(r"(\w+): \{ en", page_messages)) == set(Verdict) - {Verdict.NOT_RUN}  # which has no page
    assert set(re.findall(r"`(\w+)`", documented)) >= set(Verdict)
