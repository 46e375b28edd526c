from django import template

from armybuilder.club.admin.first_steps import steps_left
from armybuilder.club.reading import Club, club_of

register = template.Library()


@register.simple_tag(takes_context=True)
def the_club(context: template.Context) -> Club:
    """A tag and no context processor, since an error page is rendered with no request."""
    return club_of(context.get("request"))


register.simple_tag(steps_left)
