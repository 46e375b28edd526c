"""Sizes and rates, through each way of writing."""

import logging
from contextlib import ExitStack, contextmanager
from itertools import count
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models.signals import post_save

from armybuilder.hosting import rates
from armybuilder.hosting.logs import SecretlessFormatter
from armybuilder.workshop import metering
from catalog import models as m
from catalog.content import allowance, kind
from catalog.content.fixture import write_fixture
from catalog.content.schema import ROW_TABLES
from catalog.content.tables import read_content
from catalog.rules.errors import InputError
from tests.helpers import SC, form_values, imported, png, words
from tests.sixth_game import add
from tests.workshop.people import EDIT, own_game, page_of, player, roster_of, row, upload

pytestmark = pytest.mark.django_db


@pytest.fixture
def ann():
    return player("ann")


@pytest.fixture
def game(ann):
    return own_game(ann)


def rows_in(game):
    content = read_content(game)
    return sum(len(content[table]) for table in ROW_TABLES)


@pytest.mark.database_free
def test_no_way_of_writing_adds_a_row_to_a_full_game(ann, game, monkeypatch):
    larger = read_content(game)
    ann.post(page_of(row(game, m.Section, "turns"), "delete"), {"post": "yes"})
    monkeypatch.setattr(allowance, "MOST_ROWS", full := rows_in(game))
    new, unit, restore = f"{EDIT}keyword/add/?game={game.pk}", row(game, m.Unit, "wagon"), page_of(game, "revisions/2")
    inline = {"profiles-TOTAL_FORMS": 1, "profiles-0-name": "Upturned"}
    grouping = f"{page_of(game, 'group-equipment')}?items={row(game, m.Equipment, 'pike').pk}"

    def duplicate(thing):
        path = f"{EDIT}{thing._meta.model_name}/?game={game.pk}"
        return ann.post(path, {"action": "duplicate", "_selected_action": thing.pk}, follow=True)

    answers = [
        ann.post(new, {"name": "Typed with care"}),
        ann.post(page_of(unit), form_values(ann.get(page_of(unit)), "seen") | inline),
        duplicate(unit),
        duplicate(row(game, m.ReferenceCard, "ambush")),
        ann.post(grouping, {"name": "Poles", "least": 0}),
        upload(ann, page_of(game, "import-units"), b"Name,Cost\nNewcomer,1"),
        upload(ann, page_of(game, "import"), write_fixture(larger, {}).encode()),
        ann.get(restore),
    ]
    assert [f"holds at most {full} rows" in each.text for each in answers] == [True] * len(answers)
    assert "Typed with care" in answers[0].text and "Upturned" in answers[1].text and rows_in(game) == full
    assert ann.post(page_of(unit), form_values(ann.get(page_of(unit)), "seen") | {"cost": 1}).status_code == 302


def test_a_spreadsheet_of_too_many_rows_is_refused(ann, game):
    sheet = "Name,Cost\n" + "".join(f"Unit {number},1\n" for number in range(5001))
    assert "at most 5000 rows" in words(upload(ann, page_of(game, "import-units"), sheet.encode()))


def nested(content, depth, width, **values):
    for level in range(depth):
        add(content, "optiongroup", f"Level {level}")
        for number in range(width):
            below = [f"level-{level + 1}"] * (level + 1 < depth)
            add(content, "option", f"Pick {level} {number}", group=f"level-{level}", groups=below, **values)
    add(content, "unit", "Nest", groups=["level-0"])


def many(content, table, number, **values):
    return [add(content, table, f"Many {each}", **values)["key"] for each in range(number)]


@pytest.mark.database_free
def test_a_game_that_would_be_slow_is_refused_with_the_reason(game):
    for said, spoil in {
        "Nest can have at most 4 levels": lambda content: nested(content, 5, 1),
        "Squad can have at most 4 levels": lambda content: content["option"][0].update(groups=["arms"]),
        "Nest can have at most 200 options": lambda content: nested(content, 4, 4),
        "Nest can have at most 30 options that it starts with": lambda content: nested(content, 2, 6, default_count=1),
        "Pick 0 0 can have at most 200 options": lambda content: (nested(content, 4, 6), content["unit"].pop()),
        "at most 100 effects": lambda content: many(content, "effect", 100),
        "Mortar can have at most 10 further stat lines": lambda content: many(content, "profile", 10, unit="mortar"),
        "characters of text, and": lambda content: many(content, "ability", 60, text="x" * 20_000),
        "at most 50 keywords": lambda content: content["unit"][0].update(keywords=many(content, "keyword", 51)),
        "once for every unit": lambda content: many(content, "unit", 2300, groups=["leader", "ranks"]),
        "Squad can have at most 60,000 characters": lambda content: content["unit"][0].update(
            abilities=many(content, "ability", 4, text="x" * 20_000)
        ),
        "at most 60 pictures": lambda content: [add(content, "unit", f"P{n}", picture=f"{n}") for n in range(61)],
        "keeps its short name": lambda content: content["game"][0].update(extends=SC),
    }.items():
        content = read_content(game)
        spoil(content)
        with pytest.raises(InputError, match=said):
            allowance.refuse_excess(game, content)


@pytest.mark.database_free
def test_every_bundled_game_would_fit():
    for bundled in m.Game.objects.all():
        bundled.in_workshop = True
        allowance.refuse_excess(bundled, read_content(bundled))
    assert bundled.slug


def test_pictures_are_limited_by_their_bytes(ann, game, monkeypatch):
    monkeypatch.setattr(allowance, "MOST_PICTURE_BYTES", 1024)
    unit = page_of(row(game, m.Unit, "wagon"))
    values = form_values(ann.get(unit), "seen") | {"new_picture": SimpleUploadedFile("a.png", png())}
    assert "at most 1 kB of pictures" in words(ann.post(unit, values, follow=True)) and not m.Picture.objects.exists()


@pytest.mark.database_free
def test_large_requests_are_refused_before_any_work(ann, game):
    assert "at most 2 MB" in words(upload(ann, page_of(game, "import"), b"- a\n" * 600_000))
    assert "at most 110 rows" in words(ann.post(page_of(game), {"column_set-TOTAL_FORMS": 1000}))
    assert "more text than" in words(ann.post(page_of(game), {"summary": "x" * 1_000_001}))
    asked = {"action": "duplicate", "_selected_action": list(range(21))}
    assert "at most 20 at a time" in words(ann.post(f"{EDIT}unit/?game={game.pk}", asked, follow=True))


@pytest.fixture
def slow_requests(monkeypatch):
    """Each takes 50 s of work, within one window."""
    monkeypatch.setattr(metering.turns_to_save, "_not_before", 0)
    monkeypatch.setattr(metering._Meter, "step", lambda meter: None)
    monkeypatch.setattr(
        metering, "time", SimpleNamespace(thread_time=count(0, 50).__next__, monotonic=float, sleep=float)
    )
    monkeypatch.setattr(rates, "time", SimpleNamespace(time=lambda: 4_000_000_000))


def test_slow_pages_use_up_an_authors_allowance_and_nobody_elses(ann, game, slow_requests):
    assert [ann.get(page_of(game)).status_code for _ in range(3)] == [200, 200, 429]
    assert ann.get(f"{EDIT}game/icons/").status_code == 200
    bob = player("bob")
    assert bob.get(page_of(own_game(bob))).status_code == 200


def test_a_slow_games_pages_use_up_a_visitors_allowance(ann, client, slow_requests):
    game = own_game(ann, is_open=True)
    client.get("/")
    assert [client.get(f"/games/{game.slug}/rules/").status_code for _ in range(3)] == [200, 200, 429]
    assert client.get(f"/games/{SC}/changes/").status_code == 200


def test_uploads_are_counted(ann, game, monkeypatch, slow_requests):
    monkeypatch.setattr(metering, "_COUNTS_A_SECOND", 0)
    monkeypatch.setitem(rates.ALLOWANCES, "workshop-file", ("uploads", 1, 1))
    assert [ann.post(page_of(game, "import")).status_code for _ in range(2)] == [200, 429]


@contextmanager
def busy(places, *holders):
    with ExitStack() as stack:
        for each in holders:
            stack.enter_context(places.taken_by(each))
        yield


@pytest.mark.database_free
def test_only_a_few_editing_pages_are_worked_on_at_once(ann, game):
    for holders, status in (([ann.user.pk] * 3, 429), ("aaab", 200), ("aaabb", 429), ("", 200)):
        with busy(metering.editing_places, *holders):
            assert ann.get(page_of(game, "revisions")).status_code == status


@pytest.mark.database_free
def test_slow_work_on_a_players_game_needs_a_place_and_is_stopped_in_the_end(ann, client, monkeypatch):
    own, of_the_site = roster_of(client, own_game(ann, is_open=True), "add mortar"), imported(client, SC, "Marine")
    with busy(metering.slow_places, *"abc"):
        assert client.get(own).status_code == 200
        monkeypatch.setattr(metering, "SLOW", 0)
        assert "The site is busy" in words(client.get(own))
    assert client.get(own).status_code == 200
    monkeypatch.setattr(metering, "LONGEST_VISIT", 0)
    assert "took too long" in words(client.get(own))
    assert client.get(of_the_site).status_code == 200


def test_a_save_that_holds_the_lock_too_long_is_stopped_and_changes_nothing(ann, game, monkeypatch):
    unit, before = page_of(row(game, m.Unit, "wagon")), read_content(game)
    values = form_values(ann.get(unit), "seen") | {"cost": 1}

    def slow_once_written(**kwargs):
        monkeypatch.setattr(metering, "LONGEST_TRANSACTION", 0)

    post_save.connect(slow_once_written, m.Unit)
    assert "took too long" in words(ann.post(unit, values))
    post_save.disconnect(slow_once_written, m.Unit)
    assert read_content(game) == before


def test_after_a_slow_save_the_next_waits_as_long_again(monkeypatch):
    waits, clock = [], iter([0, 0.1, 1, 3, 4, 4])
    monkeypatch.setattr(
        metering, "time", SimpleNamespace(thread_time=clock.__next__, monotonic=float, sleep=waits.append)
    )
    turns = metering.Turns()
    for _ in range(3):
        with turns.taken():
            pass
    assert waits == [0, 0, 2]


@pytest.mark.database_free
def test_players_games_never_push_the_sites_own_out_of_memory(game):
    own = m.Game.objects.get(slug=SC).current
    kept = kind.ruleset_of(own)
    for number in range(300):
        kind.ruleset_of(m.Revision(game=game, number=number, content=game.current.content, content_hash="many"))
    assert kind.ruleset_of(own) is kept


def test_the_log_holds_no_link_to_a_game_and_no_invitation():
    record = rates.__name__, 30, "", 0, "/games/bog-abcdefghijkmnpqr/rules/ /workshop/join/Secret_1/", (), None
    assert SecretlessFormatter().format(logging.LogRecord(*record)).endswith("/games/bog-…/rules/ /workshop/join/…/")
