"""Invented ods workbooks."""

import io
import zipfile

COVERED = "<table:covered-table-cell/>"
DOWN_TWO = 'table:number-rows-spanned="2" table:number-columns-spanned="1"'


def cell(text, more=""):
    return (
        f'<table:table-cell office:value-type="string" {more}>'
        f"<text:p>{text}</text:p></table:table-cell>"
    )


def blank_cells(count):
    return f'<table:table-cell table:number-columns-repeated="{count}"/>'


def row(*cells, repeated=1):
    inside = "".join(each if each.startswith("<") else cell(each) for each in cells)
    return f'<table:table-row table:number-rows-repeated="{repeated}">{inside}</table:table-row>'


def ods(**sheets):
    """As LibreOffice saves it: each sheet ends with a million empty rows."""
    rest = row(blank_cells(16384), repeated=1_048_000)
    tables = "".join(
        f'<table:table table:name="{name}">{"".join(rows)}{rest}</table:table>'
        for name, rows in sheets.items()
    )
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content><office:body><office:spreadsheet>{tables}"
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()
