"""What every row of a game has in common, and the kinds of field that recur."""

import zlib
from collections.abc import Container
from decimal import Decimal
from typing import Any, ClassVar, Self, TypeVar

from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.text import slugify

from catalog.artwork.icons import icon_named
from catalog.rules.errors import MAX_NAME_LENGTH, MAX_POINTS, MAX_RULE_LENGTH, InputError

RowT = TypeVar("RowT", bound="GameRow")


def long_text(label: str | None = None, help_text: str = "") -> "models.TextField[str, str]":
    too_long = f"A rule's text holds at most {MAX_RULE_LENGTH:,} characters, and this has %(show_value)d."
    validators = [MaxLengthValidator(MAX_RULE_LENGTH, too_long)]
    return models.TextField(label, blank=True, default="", validators=validators, help_text=help_text)


def line(label: str | None = None, help_text: str = "", length: int = 200) -> "models.CharField[str, str]":
    return models.CharField(label, max_length=length, blank=True, default="", help_text=help_text)


def amount(label: str | None = None, least: str = "0", most: int = MAX_POINTS, **options: Any) -> Any:
    too_low = "This cannot be negative." if least == "0" else "This must be above 0."
    validators = [MinValueValidator(Decimal(least), too_low), MaxValueValidator(most)]
    digits = max(9, len(str(most)) + 2)
    return models.DecimalField(label, max_digits=digits, decimal_places=2, validators=validators, **options)


def whole(label: str | None = None, least: int = 0, most: int = 1000, **options: Any) -> Any:
    return models.IntegerField(label, validators=[MinValueValidator(least), MaxValueValidator(most)], **options)


def optional_link(to: str, label: str | None = None, help_text: str = "", related_name: str = "+") -> Any:
    return models.ForeignKey(
        to, models.CASCADE, related_name, verbose_name=label, null=True, blank=True, help_text=help_text
    )


class IconField(models.CharField):  # type: ignore[type-arg]
    """An icon's name. It is checked only as it is typed, so a stored game may outlive an icon."""

    def clean(self, value: Any, model_instance: models.Model | None) -> Any:
        try:
            return super().clean(icon_named(value), model_instance)
        except InputError as error:
            raise ValidationError(str(error)) from error


def optional_icon(help_text: str = "") -> "models.CharField[str, str]":
    return IconField(max_length=60, blank=True, default="", help_text=help_text)


def new_key(name: str, fallback: str, taken: Container[str]) -> str:
    stem = slugify(name)[:50].strip("-_") or fallback
    if not name.isascii() and stem == fallback:
        stem = f"{fallback}-{zlib.crc32(name.encode()):08x}"  # a name in another alphabet leaves no slug
    key, suffix = stem, 1
    while key in taken:
        suffix += 1
        key = f"{stem}-{suffix}"
    return key


class RowManager(models.Manager[RowT]):
    def get_by_natural_key(self, slug: str, key: str) -> RowT:
        return self.get(game__slug=slug, key=key)


class GameRow(models.Model):
    game = models.ForeignKey("catalog.Game", models.CASCADE)
    key = models.SlugField(max_length=60, editable=False, db_index=False)
    position = whole("order", most=1_000_000, null=True, blank=True, help_text="Lower comes first; blank goes last.")

    objects: ClassVar[RowManager[Self]] = RowManager()

    class Meta:
        abstract = True
        ordering = ["game_id", models.F("position").asc(nulls_last=True), "id"]
        constraints = [models.UniqueConstraint(fields=["game", "key"], name="%(class)s_key_once_per_game")]

    def __str__(self) -> str:
        return self.key

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.key = self.key or new_key(getattr(self, "name", ""), self._meta.model_name or "row", self.taken_keys())
        super().save(*args, **kwargs)

    def natural_key(self) -> tuple[str, str]:
        return self.game.slug, self.key

    def taken_keys(self) -> set[str]:
        return set(type(self).objects.filter(game=self.game).values_list("key", flat=True))


class NamedRow(GameRow):
    name = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta(GameRow.Meta):
        abstract = True

    def __str__(self) -> str:
        return self.name
