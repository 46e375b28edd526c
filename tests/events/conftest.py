import pytest


@pytest.fixture(autouse=True)
def no_listing_of_static_files(settings):
    """These tests have many visitors, and each one's client would otherwise start by listing every static file."""
    settings.WHITENOISE_AUTOREFRESH = True
