"""Bodies and connections, on real servers."""

import json
import re
import resource
import socket
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from django.http import HttpResponse
from django.urls import include, path

from armybuilder.hosting.bodies import largest_body, takes_files_up_to
from tests.helpers import ROOT, SC, environment, listing

pytestmark = [pytest.mark.database_free, pytest.mark.django_db]
MB = 2**20


@contextmanager
def running(home, arguments, **options):
    line = [sys.executable, "-m", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    with subprocess.Popen(line, env=environment(home), cwd=ROOT, **pipes, **options) as server:
        try:
            addresses = (re.search(r"http://127.0.0.1:(\d+)", said) for said in server.stdout)
            yield SimpleNamespace(port=int(next(filter(None, addresses))[1]), log=server.stdout, home=home)
        finally:
            server.terminate()


@pytest.fixture(scope="module")
def served(tmp_path_factory, prepare_home):
    def few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (64, 128))

    home = prepare_home(tmp_path_factory.mktemp("home"))
    with running(home, ["armybuilder", "serve", "--port", "0"], preexec_fn=few_files) as site:
        yield site


def connect(site):
    return closing(HTTPConnection("127.0.0.1", site.port, timeout=60))


def validate(site, body, **headers):
    with connect(site) as link:
        link.request("POST", "/api/v1/validate", body, headers)
        answer = link.getresponse()
        return answer.status, json.load(answer)


def check_chunks(site):
    text = listing(SC, "2x Ghost").encode()
    assert validate(site, iter([text[:9], text[9:]]))[1]["total"] == 48
    form = [b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\n', text, b"\r\n--cut--\r\n"]
    assert validate(site, iter(form), **{"Content-Type": "multipart/form-data; boundary=cut"})[1]["total"] == 48
    status, answer = validate(site, iter([b"x" * (31 * MB + 10)]))
    assert (status, answer["detail"]) == (413, "A file can be at most 10 MB.")


def test_chunks_under_either_server(served):
    check_chunks(served)
    with running(served.home, ["gunicorn", "armybuilder.wsgi", "--bind", "127.0.0.1:0", "--threads", "2"]) as site:
        check_chunks(site)


@pytest.mark.parametrize("more", [{}, {"Expect": "100-continue"}])
def test_an_oversized_body_is_refused_before_it_is_sent(served, more):
    status, answer = validate(served, None, **{"Content-Length": str(900 * MB), **more})
    assert status == 413 and "at most" in answer["detail"]


def test_whoever_sends_it_anyway_still_hears_why(served):
    status, answer = validate(served, bytes(largest_body() + 20 * MB))
    assert status == 413 and "at most" in answer["detail"]


def test_connections_beyond_the_open_files_wait_their_turn(served):
    with connect(served) as first, ExitStack() as others:
        first.connect()
        for _ in range(140):
            others.enter_context(socket.create_connection(("127.0.0.1", served.port)))
        assert "connection limit" in next(said for said in served.log if "connection" in said or "open files" in said)
        first.request("GET", "/")
        assert b"Terran" in first.getresponse().read()
    assert validate(served, listing(SC, "Ghost"))[0] == 200


@takes_files_up_to(100 * MB)
def roomy(request):
    return HttpResponse()


urlpatterns = [path("in/", include([path("roomy/", roomy), path("usual/", lambda request: HttpResponse())]))]


def test_one_route_may_take_more(client, settings):
    settings.ROOT_URLCONF = __name__

    def post(route, size):
        return client.post(f"/in/{route}/", CONTENT_LENGTH=str(size * MB), headers={"Accept": "application/json"})

    assert [post("roomy", 100).status_code, post("usual", 100).status_code] == [200, 413]
    assert "at most 100 MB" in post("roomy", 102).json()["detail"]
    assert largest_body() == 101 * MB
