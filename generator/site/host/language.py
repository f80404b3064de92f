"""The writing direction of a language."""

import re

_RTL_LANGUAGE = re.compile(
    "ar|arc|ary|arz|azb|ckb|dv|fa|he|iw|ks|lrc|mzn|nqo|pnb|prs|ps|sd|syr|ug|ur|yi"
)
_RTL_SCRIPT = re.compile("adlm|arab|aran|hebr|mand|nkoo|rohg|syrc|thaa")


def get_text_direction(language_tag: str) -> str:
    """Return "rtl" or "ltr" for a BCP 47 tag. A script subtag overrides the language."""
    language, *subtags = language_tag.lower().split("-")
    if subtags and re.fullmatch("[a-z]{4}", subtags[0]):
        return "rtl" if _RTL_SCRIPT.fullmatch(subtags[0]) else "ltr"
    return "rtl" if _RTL_LANGUAGE.fullmatch(language) else "ltr"
