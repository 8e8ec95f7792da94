"""Jinja templates for the charts and the report. They escape every value that is not `Markup`."""

import re
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from palmares.language import _, ngettext

# XML allows none of these, even escaped.
_FORBIDDEN = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def render(template: str, /, **values: object) -> Markup:
    """`template` is a path inside the package, such as "charts/curves.html"."""
    text = _environment().get_template(template).render(values)
    return Markup(_FORBIDDEN.sub("\ufffd", text))


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("palmares", "."),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals.update(_=_, ngettext=ngettext)
    return environment
