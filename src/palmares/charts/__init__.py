"""SVG charts, shared by the report and the site."""

from pathlib import Path

STYLESHEET = Path(__file__).parent / "charts.css"
