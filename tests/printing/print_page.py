"""Filling in the Print page, as a browser with no script does."""

from tests.helpers import form_values


def sent(client, page, to="", **changes):
    """The answer to the page's form. `to` is a button's own address, such as download.pdf."""
    return client.get(page.wsgi_request.path + to, {**form_values(page, "kind"), **changes})


def job_of(page):
    return page.context["order"].job(page.wsgi_request)
