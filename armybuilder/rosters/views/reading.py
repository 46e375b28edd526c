"""A roster to read, share, export or copy: for its owner by id, or for anybody with its link."""

import segno
from django.conf import settings
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext
from django.views.decorators.http import require_POST

from armybuilder.exchange import exports
from armybuilder.exchange.lists import ArmyList
from armybuilder.exchange.rebuilding import loaded_game
from armybuilder.hosting.rates import spend
from armybuilder.rosters import creating, operations, photos
from armybuilder.rosters.access import army_of, keeper_of, own_roster, readable_roster, shared_roster
from armybuilder.rosters.models import Roster
from armybuilder.rosters.updates import pending_update
from catalog.lists.apps.writing.drafting import Unwritable
from catalog.rules.messages import english
from catalog.rules.numbers import price

_UNITS_A_PAGE = 40


def share_url(request: HttpRequest, roster: Roster) -> str:
    if not roster.is_shared:
        return ""
    path = reverse("rosters:shared", args=[roster.share_token])
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)


def roster_path(roster: Roster, *, is_owner: bool) -> str:
    """Printing, exporting and copying are under this path, for the owner and the link holder alike."""
    return roster.get_absolute_url() if is_owner else reverse("rosters:shared", args=[roster.share_token])


def download(content: str | bytes, content_type: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, content_type=content_type, headers=headers)


def _has_rosz(army: ArmyList) -> bool:
    return exchange.saves_rosters if (exchange := army.exchange) else army.is_xml


def read_only_page(request: HttpRequest, roster: Roster, *, is_owner: bool) -> HttpResponse:
    is_outdated, army = bool(pending_update(roster)), army_of(roster)
    force = army.force
    units = [unit for _, members in force.by_detachment() for unit in members]
    page = Paginator(units, _UNITS_A_PAGE, orphans=_UNITS_A_PAGE // 2).get_page(request.GET.get("page"))
    groups = force.grouped((unit, unit) for unit in page)
    context = {
        "force": force,
        "roster": roster if is_owner else None,
        "photos_of": roster,
        "page": page,
        "groups": [(detachment, members) for detachment, members in groups if members or not page.has_other_pages()],
        "cards": army.reference_cards,
        "stated_costs": ", ".join(price(total, currency) for currency, total in force.stated_costs),
        "is_owner": is_owner,
        "is_outdated": is_outdated,
        "can_rebuild": bool(loaded_game(army.system_id)),
        "has_rosz": _has_rosz(army),
        "left_out": exports.left_out_of_ros(army),
        "path": roster_path(roster, is_owner=is_owner),
        "tints": [force.faction, *(unit.faction for unit in page)],
    }
    response = render(request, "rosters/read_only.html", context)
    response["X-Robots-Tag"] = "noindex"
    return response


def shared(request: HttpRequest, token: str) -> HttpResponse:
    roster = shared_roster(token)
    operations.note_opened(roster)
    return read_only_page(request, roster, is_owner=False)


def _as_text(request: HttpRequest, army: ArmyList) -> dict[str, object]:
    """Another layout is read back as it is written, so it is worked out only when it is asked for."""
    layout = request.GET.get("layout", "")
    if layout not in exports.LAYOUTS:
        return {"layouts": exports.LAYOUTS, "text": exports.as_text(army)}
    spend(request, "check")
    try:
        draft = exports.in_layout(army, layout)
    except Unwritable as error:
        return {"layouts": exports.LAYOUTS, "text": exports.as_text(army), "warning": str(error)}
    warning = exports.warning_for(army, layout, draft)
    return {"layouts": exports.LAYOUTS, "layout": layout, "text": draft.text, "warning": warning}


def share(request: HttpRequest, roster_id: str) -> HttpResponse:
    roster = own_roster(request, roster_id)
    if request.method == "POST":
        operations.set_shared(roster, shared=request.POST.get("shared") == "yes")
        return redirect("rosters:share", roster_id)
    army, url = army_of(roster), share_url(request, roster)
    context = {
        "roster": roster,
        "force": army.force,
        "tints": [army.force.faction],
        "url": url,
        "qr": url and segno.make_qr(url).svg_inline(omitsize=True, light="#fff", title=gettext("QR code of the link")),
        **(_as_text(request, army) if army.revision else {}),
        "has_rosz": _has_rosz(army),
        "left_out": exports.left_out_of_ros(army),
        "markdown": exports.as_markdown(army),
    }
    return render(request, "rosters/share.html", context)


def export(request: HttpRequest, ending: str, **which: str) -> HttpResponse:
    roster = readable_roster(request, **which)
    army = army_of(roster)
    title = english(army.force.title)
    if ending == "rosz":
        zipped = exports.as_rosz(army, bytes(roster.file.data) if roster.file else b"")
        return download(zipped, "application/zip", exports.file_name(title, ".rosz"))
    if ending == "txt" and (layout := request.GET.get("layout", "")) in exports.LAYOUTS:
        spend(request, "check")
        name = exports.file_name(f"{title} {layout}", ".txt")
        return download(exports.in_layout(army, layout).text, "text/plain; charset=utf-8", name)
    if ending not in exports.FORMATS:
        raise Http404
    write, media_type = exports.FORMATS[ending]
    return download(write(army), f"{media_type}; charset=utf-8", exports.file_name(title, f".{ending}"))


@require_POST
def copy(request: HttpRequest, **which: str) -> HttpResponse:
    roster = readable_roster(request, **which)
    spend(request, "create")
    made = creating.copy_roster(roster, keeper=keeper_of(request))
    if made.family:
        messages.success(request, gettext("This is a variant. Its original stays as it was, beside it in My rosters."))
    else:
        messages.success(request, gettext("This is your own copy."))
    for use in roster.packs:
        if use.slug not in made.pack_revisions() and not made.family:
            left_out = gettext("It lacks the pack %(pack)s and its units, since that pack is no longer open.")
            messages.warning(request, left_out % {"pack": use.title})
    if not photos.copy_photos(roster, to=made):
        no_photos = gettext("It has no photos, since your rosters hold at most %(most)s in all.")
        messages.info(request, no_photos % {"most": photos.MOST_FOR_A_PLAYER})
    return redirect("rosters:builder", made.public_id)
