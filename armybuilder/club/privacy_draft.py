"""A privacy notice for a club to finish. It sums up "What personal data is kept" in docs/your-site.md."""

from django.utils.translation import gettext

GAP = "[…]"


def privacy_draft() -> dict[str, str]:
    sections = {
        gettext("Who runs this site"): gettext("It is run by %(gap)s. You can reach us at %(gap)s.") % {"gap": GAP},
        gettext("What we keep"): gettext(
            "We keep what you make here, such as rosters, photos, entries and results. With an account, we also keep "
            "your name, a hash of your password, and your e-mail address if you give it. "
            "Whoever has the link to something that you share can see it. "
            "A failed sign-in is noted briefly, with its IP address."
        ),
        gettext("For how long"): gettext(
            "A guest’s rosters go 400 days after their last visit, and an account’s go with the account. "
            "An event goes a year after it is over. What is deleted stays in our backups for 14 days, "
            "and recent printouts stay until newer ones replace them."
        ),
        gettext("On your device"): gettext(
            "Our own cookies recognise your rosters, keep you signed in, protect forms and remember your settings. "
            "Games in play are stored in your browser. There is no analytics and no advertising."
        ),
        gettext("Your choices"): gettext(
            "On your account’s page you can download all your rosters, or delete the account. "
            "For anything else about your data, write to us."
        ),
    }
    text = "\n\n".join(f"## {heading}\n\n{words}" for heading, words in sections.items())
    return {"title": gettext("Privacy"), "text": text}
