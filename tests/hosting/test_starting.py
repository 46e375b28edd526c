"""Real processes on real homes: settings, serving, and an installed wheel."""

import json
import re
import secrets
import shutil
import subprocess
import sys
import sysconfig
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import pdfplumber
import pytest

from tests.helpers import ROOT, SC, command, environment, listing
from tests.pdfs import cards_of

pytestmark = pytest.mark.database_free


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("ARMYBUILDER_DEBUG", "maybe"),
        ("ARMYBUILDER_PRINT_WORKERS", "0"),
        ("ARMYBUILDER_URL", "example.org"),
        ("ARMYBUILDER_URL", "http://localhost:65536"),
        ("ARMYBUILDER_EMAIL_FROM", "nonsense@@"),
        ("ARMYBUILDER_HOSTS", "https://example.org"),
        ("ARMYBUILDER_SECRET_KEY", "hunter2"),
        ("ARMYBUILDER_EMAIL_URL", "mail://user:hunter2@localhost"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/db"),
    ],
)
def test_a_bad_setting_stops_start_up_by_name(tmp_path, name, value):
    done = command(tmp_path, "prepare", **{name: value})
    assert done.returncode == 2 and name in done.stderr
    assert "Traceback" not in done.stderr and "hunter2" not in done.stderr


def test_production_settings_pass_the_deploy_check(tmp_path):
    settings = {"ARMYBUILDER_URL": "https://lists.example.org"}
    settings["ARMYBUILDER_SECRET_KEY"] = secrets.token_urlsafe(50)
    done = command(tmp_path, "check", "--deploy", "--fail-level", "WARNING", **settings)
    assert done.returncode == 0, done.stderr


def test_commands_prepare_an_empty_home_even_at_the_same_moment(tmp_path):
    (tmp_path / "list.txt").write_text(listing(SC, "7x Marine"))
    with ThreadPoolExecutor(2) as threads:
        runs = list(
            threads.map(lambda _: command(tmp_path / "home", "validate", tmp_path / "list.txt", "--json"), range(2))
        )
    assert [json.loads(done.stdout)["total"] for done in runs] == [91, 91]
    assert sum("Preparing" in done.stderr for done in runs) == 1


def test_a_hosted_database_waits_for_prepare(tmp_path):
    done = command(tmp_path, "odds", SC, "Marine", "Marine", DATABASE_URL=f"sqlite:///{tmp_path}/hosted.db")
    assert done.returncode == 2 and "armybuilder prepare" in done.stderr


def test_a_wheel_serves_and_prints_outside_the_checkout(tmp_path):
    uv = shutil.which("uv", path=ROOT / ".tools" / "bin") or shutil.which("uv")
    subprocess.run([uv, "build", "-q", "--wheel", "-o", tmp_path], cwd=ROOT, check=True)
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    python, armybuilder = tmp_path / "env/bin/python", tmp_path / "env/bin/armybuilder"
    subprocess.run([uv, "pip", "install", "-q", "--no-deps", "-p", python, *tmp_path.glob("*.whl")], check=True)
    # The dependencies are borrowed. A folder named in a .pth file does not bring its own, so the checkout stays out.
    (next(tmp_path.glob("env/lib/*/site-packages")) / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    outside = {"cwd": tmp_path, "env": environment(tmp_path / "home"), "text": True}
    assert str(tmp_path) in subprocess.check_output([python, "-c", "import catalog; print(catalog)"], **outside)
    subprocess.run(
        [armybuilder, "print", "cards", "--game", SC, "--faction", "zerg", "-o", "out.pdf"], check=True, **outside
    )
    cards = cards_of((tmp_path / "out.pdf").read_bytes())
    with pdfplumber.open(tmp_path / "out.pdf") as pdf:
        faces = {char["fontname"].partition("+")[2].partition("-")[0] for char in pdf.pages[0].chars}
        assert len(cards) == 13 and faces == {"Fira", "Russo"}
    with subprocess.Popen([armybuilder, "serve", "--port", "0"], stdout=subprocess.PIPE, **outside) as server:
        try:
            address, setup = (re.search(r"http://\S+", server.stdout.readline())[0] for _ in range(2))
            page = urllib.request.urlopen(address).read().decode()
            assert "Terran" in page and b"first administrator" in urllib.request.urlopen(setup).read()
            in_german = urllib.request.Request(address, headers={"Accept-Language": "de"})
            assert "Fraktion" in urllib.request.urlopen(in_german).read().decode()
            assert (
                b"color-scheme"
                in urllib.request.urlopen(address + re.search(r"static/site/base[^\"]+", page)[0]).read()
            )
        finally:
            server.terminate()
