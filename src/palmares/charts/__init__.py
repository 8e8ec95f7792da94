"""SVG charts, shared by the report and the site."""
