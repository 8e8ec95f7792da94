"""A file from an organiser's device."""

from django import forms

from palmares.formats.sources import Upload
from palmares.web.core.words import _, lazy_
from palmares.web.hosting.settings import MAX_UPLOAD_BYTES

MOST_UNPACKED_BYTES = 5 * MAX_UPLOAD_BYTES


class UploadForm(forms.Form):
    file = forms.FileField(label=lazy_("File"))

    def clean_file(self) -> Upload:
        file = self.cleaned_data["file"]
        if file.size > MAX_UPLOAD_BYTES:
            message = _(
                "The file is over {limit} MB. Compress it with gzip, or split it.",
                limit=MAX_UPLOAD_BYTES // 2**20,
            )
            raise forms.ValidationError(message)
        return Upload(file.name, file.read())
