"""From the form's fields to a reading of the file, and back. `club import` remembers them too."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from django.http import QueryDict

from palmares.errors import InputError
from palmares.formats.layout import Layout, layout_from
from palmares.formats.preview import Preview
from palmares.formats.read import read
from palmares.formats.sources import Upload
from palmares.plays.log import Log
from palmares.web.imports.queries.recalling import Fields, Look, for_any_game, recall, to_remember
from palmares.web.imports.services.erased import erased_in_file
from palmares.web.imports.views.choices_form import ChoicesForm
from palmares.web.imports.views.columns import Previews, columns_context
from palmares.web.imports.views.import_form import ImportOptionsForm, column_roles, fields_for
from palmares.web.models import Facts


def account_of(log: Log) -> str:
    return next((version.account for version in log.versions.values()), "")


def as_sent(fields: Fields) -> QueryDict:
    data = QueryDict(mutable=True)
    for name, values in fields.items():
        data.setlist(name, values)
    return data


def for_its_sheet(sent: QueryDict) -> QueryDict:
    """Another sheet of a workbook may be of another game, so who wins there is asked again."""
    data = sent.copy()
    if data.get("values") and not ImportOptionsForm(data).keeps_sheet():
        data["values"] = for_any_game(sent.get("values", ""))
    return data


def recalled_fields(previews: Previews) -> Fields:
    """The form as it was sent for the file's last copy. Empty for a file that is not known."""

    def look_at(fields: Fields) -> Look | None:
        options = ImportOptionsForm(as_sent(fields)).options()
        options["skip_invalid"] = True
        with suppress(InputError):
            sheet = previews.under(**options)
            return Look.of(sheet, "" if sheet else account_of(read(previews.file, **options)))
        return None

    fields, roles = recall(previews.file.name, look_at)
    if roles:
        fields["columns"] = [ImportOptionsForm(as_sent(fields)).columns_key()]
        fields |= {f"column-{column}": [role] for column, role in roles.items()}
    return fields


@dataclass(frozen=True)
class LastTime:
    """How a file's last copy was imported, for an import without a form."""

    previews: Previews
    fields: Fields
    layout: Layout
    skip_invalid: bool

    @classmethod
    def of(cls, file: Upload, given: Layout) -> "LastTime":
        """Columns that are given afresh make the remembered ones meaningless."""
        afresh = given.columns or given.sheet or not given.header
        previews = Previews(file)
        fields = {} if afresh else recalled_fields(previews)
        form = ImportOptionsForm(as_sent(fields))
        options, has_roles = form.options(), "columns" in fields
        chosen = columns_context(previews, form, options).get("chosen") if has_roles else None
        skip_invalid = options.pop("skip_invalid")
        del options["max_bytes"]
        layout = layout_from(layout_from(columns=chosen, **options), **given.stated())
        return cls(previews, fields, layout, skip_invalid)

    def asked(self, log: Log) -> dict[str, Any]:
        """Fields of `Asked`."""
        choices = ChoicesForm(as_sent(self.fields), log)
        said = choices.said()
        shown = self.previews.under(layout=self.layout)
        options = self._to_remember(log, shown, choices.to_remember())
        several = self.layout.sheet if len(self.layout.sheet) > 1 else ()
        return {name: said[name] for name in ("part", "members_only")} | {
            "options": options,
            "roles": options["roles"] if options else (),
            "sheets": several or ([shown.sheet] if shown else ()),
        }

    def _to_remember(self, log: Log, shown: Preview | None, choices: Fields) -> Facts | None:
        if not (fields := fields_for(self.layout)):
            return None
        roles = column_roles(shown) if shown and self.layout.columns else {}
        if shown and shown.problem:  # The columns were meant for another file of the same command.
            return None
        # The form has one sheet, and one role for each column in the columns' order.
        if len(self.layout.sheet) > 1 or (
            shown
            and roles
            and any([at for at in roles if roles[at] == r] != own for r, own in shown.roles.items())
        ):
            return None
        fields |= {name: values for name, values in choices.items() if values}
        fields |= {"skip_invalid": ["on"]} if self.skip_invalid else {}
        look, erased = Look.of(shown, account_of(log)), erased_in_file(log, {})[0]
        return to_remember(look, fields, list(roles.values()), erased)
