import secrets
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone

THE_SITE = 1


class SignUp(models.TextChoices):
    OPEN = "open", "Open: anybody can create an account"
    INVITED = "invited", "By invitation: only with a link that you make here"
    CLOSED = "closed", "Closed: nobody can, even with a link"


class Site(models.Model):
    """One row, which is made when something is first set."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=THE_SITE)
    name = models.CharField(max_length=60, blank=True)
    welcome: Any = models.JSONField(default=list, help_text="Pairs of a language and a text.")
    leading_games: Any = models.JSONField(default=list, help_text="Short names, in order.")
    sign_up = models.CharField(max_length=10, choices=SignUp, default=SignUp.OPEN)
    has_invited = models.BooleanField(default=False)
    hides_first_steps = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0, help_text="Of the name, logo, welcome and leading games.")
    logo_hash = models.CharField(max_length=64, blank=True)
    logo = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.CheckConstraint(condition=Q(id=THE_SITE), name="one_site")]

    def __str__(self) -> str:
        return self.name


def the_site() -> Site:
    return Site.objects.defer("logo").get_or_create(pk=THE_SITE)[0]


def change_site(**values: Any) -> None:
    Site.objects.filter(pk=the_site().pk).update(**values)


class Page(models.Model):
    """Titles are kept apart from texts, since every footer reads them."""

    site = models.ForeignKey(Site, models.CASCADE, "pages", default=THE_SITE)
    slug = models.SlugField(unique=True)
    position = models.PositiveSmallIntegerField(default=0)
    is_privacy_notice = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)
    titles: Any = models.JSONField(default=list, help_text="Pairs of a language and a title.")
    texts: Any = models.JSONField(default=dict, help_text="By language.")

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return str(self.titles[0][1]) if self.titles else self.slug

    def get_absolute_url(self) -> str:
        return reverse("club:page", args=[self.slug])


def _new_token() -> str:
    return secrets.token_urlsafe(18)


class Invitations(models.QuerySet["Invitation"]):
    def usable(self) -> "Invitations":
        return self.filter(expires_at__gt=timezone.now(), used__lt=F("places"))

    def expired(self) -> "Invitations":
        return self.filter(expires_at__lte=timezone.now())


class Invitation(models.Model):
    """A link with which some people can sign up. To withdraw one is to delete it."""

    token = models.CharField(max_length=32, unique=True, default=_new_token)
    note = models.CharField(max_length=80, blank=True)
    places = models.PositiveSmallIntegerField(default=1)
    used = models.PositiveSmallIntegerField(default=0)
    expires_at = models.DateTimeField()

    objects = Invitations.as_manager()

    def __str__(self) -> str:
        return f"Invitation {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("accounts:invitation", args=[self.token])

    def take_place(self) -> bool:
        """Of two who ask for the last place at once, one gets it."""
        return bool(Invitation.objects.usable().filter(pk=self.pk).update(used=F("used") + 1))
