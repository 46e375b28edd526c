"""Which language a request is answered in, and the switch that remembers a visitor's choice."""

from contextlib import suppress

from django.conf import settings
from django.http import HttpRequest
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation import gettext

from catalog.rules.errors import InputError

ENGLISH = "en"
# The pages for editing games are not translated, and Django's own words must not show among ours there.
_ALWAYS_ENGLISH = ("/admin/", "/workshop/edit/")
_ENGLISH_UNLESS_ASKED = "/api/"


def language_called(code: str) -> str:
    """As a program asks for it: `de`, or `de-AT`."""
    try:
        return translation.get_supported_language_variant(code.lower().replace("_", "-"))
    except LookupError as error:
        refusal = gettext("There is no language “%(code)s” here. There are: %(codes)s.")
        codes = ", ".join(code for code, _ in settings.LANGUAGES)
        raise InputError(refusal % {"code": code[:20], "codes": codes}) from error


def own_names(request: HttpRequest) -> dict[str, object]:
    """Each language by its own name, for whoever cannot read the page. Django's list would say Englisch."""
    return {"own_names": settings.LANGUAGES}


class ChooseLanguage(LocaleMiddleware):
    """A visitor's own choice, or else their browser's. A program gets English unless its address asks."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith((*_ALWAYS_ENGLISH, _ENGLISH_UNLESS_ASKED)):
            asked = request.GET.get("language", "") if request.path.startswith(_ENGLISH_UNLESS_ASKED) else ""
            code = ENGLISH
            with suppress(InputError):  # the route refuses a language that we lack
                code = language_called(asked)
            translation.activate(code)
            vars(request)["LANGUAGE_CODE"] = code
