from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext

register = template.Library()


@register.simple_tag
def workshop_link(classes: str = "") -> str:
    """Nothing, where the workshop is turned off."""
    if not settings.HAS_WORKSHOP:
        return ""
    return format_html('<a class="{}" href="{}">{}</a>', classes, reverse("workshop:index"), gettext("Workshop"))
