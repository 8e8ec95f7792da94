"""HTML and SVG in which every plain string is escaped."""

import re
from collections.abc import Iterable
from html import escape

# XML allows none of these, even escaped.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Markup(str):
    """Text that is already markup. Template engines know it by `__html__`."""

    def __html__(self) -> str:
        return self


Content = str | int | None | Iterable["Content"]


def markup(*content: Content) -> Markup:
    return Markup("".join(map(_render, content)))


def tag(name: str, /, *content: Content, **attributes: str | int | None) -> Markup:
    """An element. In an attribute's name, `class_` is class and `aria_label` is aria-label."""
    written = "".join(
        f' {key.rstrip("_").replace("_", "-")}="{_escaped(value)}"'
        for key, value in attributes.items()
        if value is not None
    )
    return Markup(f"<{name}{written}>{markup(*content)}</{name}>")


def _escaped(text: str | int) -> str:
    return escape(_FORBIDDEN.sub("\ufffd", str(text)))


def _render(content: Content) -> str:
    if content is None or isinstance(content, Markup):
        return content or ""
    return _escaped(content) if isinstance(content, str | int) else markup(*content)
