"""QR codes for pages."""

import segno
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe


def qr_code(text: str, label: str) -> SafeString:
    """An inline SVG with no style attribute, which the content security policy would refuse.

    It is black on white in the dark theme too, as some cameras need.
    """
    svg = segno.make_qr(text, error="m").svg_inline(omitsize=True, dark="#000", light="#fff")
    return format_html('<div class="qr" role="img" aria-label="{}">{}</div>', label, mark_safe(svg))
