"""What the catalog tells the site, which it cannot import."""

from django.dispatch import Signal

# Sent with the `request` of a public page. The site limits how often, by raising an error.
opening_faction = Signal()

# Sent with the `game`, within the transaction that stores its editors' changes.
presentation_changed = Signal()
