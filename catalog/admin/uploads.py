"""A page on which a row's picture is uploaded, replaced or removed."""

from collections.abc import Callable
from typing import Any, ClassVar

from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from catalog.admin.forms import PageForm
from catalog.admin.rows import RowAdmin
from catalog.models import Picture
from catalog.rules.errors import MAX_UPLOAD_BYTES, InputError
from catalog.rules.rows import Row


def picture_upload(label: str, help_text: str = "") -> forms.FileField:
    widget = forms.FileInput({"accept": "image/*"})
    return forms.FileField(label=label, required=False, widget=widget, help_text=help_text)


class PictureForm(PageForm):
    picture_field: ClassVar[str]
    picture_maker: ClassVar[Callable[[bytes], Picture]]
    picture_route: ClassVar[str]

    new_picture = picture_upload("Picture")
    remove_picture = forms.BooleanField(required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if name := getattr(self.instance, self.picture_field):
            address = reverse(self.picture_route, args=[name])
            self.fields["remove_picture"].help_text = format_html('<img class="uploaded" src="{}" alt="">', address)
        else:
            self.fields["remove_picture"].widget = forms.HiddenInput()

    @classmethod
    def picture_from(cls, upload: UploadedFile) -> Picture | InputError:
        """Made once for an upload, so that a view can have it made before it takes the lock."""
        if "picture" not in vars(upload):
            try:
                vars(upload)["picture"] = cls.picture_maker(upload.read(MAX_UPLOAD_BYTES + 1))
            except InputError as error:
                vars(upload)["picture"] = error
        made: Picture | InputError = vars(upload)["picture"]
        return made

    def clean_new_picture(self) -> Picture | None:
        upload = self.cleaned_data["new_picture"]
        picture = self.picture_from(upload) if upload else None
        if isinstance(picture, InputError):
            raise forms.ValidationError(str(picture))
        return picture

    def row(self) -> Row:
        if picture := self.cleaned_data["new_picture"]:
            setattr(self.instance, self.picture_field, picture.hash)
        elif self.cleaned_data["remove_picture"]:
            setattr(self.instance, self.picture_field, None)
        return super().row()

    def save(self, commit: bool = True) -> Any:
        if picture := self.cleaned_data["new_picture"]:
            Picture.objects.bulk_create([picture], ignore_conflicts=True)
        return super().save(commit)


class PictureAdmin(RowAdmin):
    form: type[PictureForm]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        for upload in request.FILES.getlist("new_picture"):
            self.form.picture_from(upload)
        return super().changeform_view(request, *args, **kwargs)
