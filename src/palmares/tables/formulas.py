"""Keep users' text from running as a formula when a CSV file is opened in a spreadsheet."""

import re

# Text that already looks protected gets one more apostrophe, so `restore` is always right.
_RISKY = re.compile(r"'*\s*[=+\-@]|'*[\t\r]")


def protect(text: str) -> str:
    return f"'{text}" if _RISKY.match(text) else text


def restore(text: str) -> str:
    return text[1:] if text.startswith("'") and _RISKY.match(text) else text
