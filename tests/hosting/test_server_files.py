"""The files that `hosting_files` writes. tests/browser/test_behind_caddy.py runs the site by them."""

import subprocess

import pytest

from armybuilder.hosting.server_files import contents
from tests.caddy import DOMAIN, program
from tests.helpers import command
from tests.hosting.units import as_started, values

pytestmark = pytest.mark.database_free


@pytest.fixture
def write(run):
    return lambda domain=DOMAIN, *more: run("hosting_files", "--domain", domain, *more)


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "armybuilder-hosting"


def test_systemd_accepts_the_units_and_no_home_is_made(tmp_path):
    folder, home = tmp_path / "the files", tmp_path / "the home"
    done = command(home, "hosting_files", "--domain", "Lists.Example.Test.", "-o", folder, DATABASE_URL="nonsense")
    assert done.returncode == 0 and not home.exists()
    units = [*folder.glob("*.service"), *folder.glob("*.timer")]
    checked = subprocess.run([program("systemd-analyze"), "verify", *units], capture_output=True, text=True)
    # A setting that it cannot read is only remarked on.
    assert len(units) == 7 and checked.returncode == 0 and "armybuilder" not in checked.stderr, checked.stderr
    assert subprocess.run(["sh", "-n", folder / "armybuilder"]).returncode == 0
    settings = as_started(folder / "armybuilder.service")["env"]
    assert (settings["ARMYBUILDER_URL"], settings["ARMYBUILDER_HOME"]) == (f"https://{DOMAIN}", str(home))
    assert (folder / "armybuilder.env").stat().st_mode & 0o777 == 0o600


def test_each_timers_command_does_its_job(write, run, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(contents, "BACKUPS", tmp_path / "the backups")
    contents.BACKUPS.mkdir()
    write()
    for job, said in {"backup": "Saved", "prune": "Deleted 0", "update": "No game here came"}.items():
        done = run(*as_started(folder / f"armybuilder-{job}.service")["args"][1:])
        assert done.status == 0 and said in done.out + done.err
    assert len(list(contents.BACKUPS.iterdir())) == 1


def test_the_services_reach_their_code_and_data_and_only_the_backup_reaches_backups(write, folder, monkeypatch):
    monkeypatch.delenv("ARMYBUILDER_HOME")
    monkeypatch.setattr("sys.base_prefix", "/home/wren/python")
    write()
    site, backup = folder / "armybuilder.service", folder / "armybuilder-backup.service"
    assert values(site, "ReadWritePaths") == ["/var/lib/armybuilder"]
    assert values(backup, "ReadWritePaths") == ["/var/lib/armybuilder", "/var/backups/armybuilder"]
    assert "/home/wren/python" in values(site, "BindReadOnlyPaths")
    settings = folder / "armybuilder.env"
    settings.write_text(settings.read_text().replace("/var/lib/armybuilder", "/home/club"))
    write()
    assert (values(site, "ReadWritePaths"), values(site, "BindPaths")) == ([], ["/home/club"])


def test_running_it_again_keeps_edits(write, folder):
    write()
    settings = folder / "armybuilder.env"
    edited = settings.read_text() + "ARMYBUILDER_PRINT_WORKERS=1\n"
    settings.write_text(edited)
    assert f"Kept your edited {settings}" in write().out and not list(folder.glob("*.new"))
    moved = write("moved.example.test")
    assert settings.read_text() == edited and "armybuilder.env was kept, and is out of date" in moved.err
    assert [path.name for path in folder.glob("*.new")] == ["armybuilder.env.new"]
    for name in ("Caddyfile", "armybuilder.env.new"):
        assert "moved.example.test" in (folder / name).read_text()


def test_a_file_that_it_never_wrote_is_kept(write, folder):
    folder.mkdir()
    (folder / "Caddyfile").write_text("another.example.test")
    assert "Caddyfile.new" in write().err and (folder / "Caddyfile").read_text() == "another.example.test"


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["https://club.example.test/lists"], "no path, such as club.example.test."),
        (["club.example.test:8443"], "Leave out the port"),
        (["club example.test"], "a space"),
        (["club.example.test\n"], "a line break"),
        (["Straße.test"], "xn--strae-oqa.test"),
        (["192.0.2.7"], "an IP address"),
        (["[2001:db8::7]"], "an IP address"),
        (["localhost"], "whole public name"),
        ([""], "whole public name"),
        *(([name], "only letters") for name in ("*.a.test", "a..test", "a-.test", "a.test,b.test", "a" * 64 + ".test")),
        ([DOMAIN, "--port", 443], "from 1024"),
        ([DOMAIN, "-o", "100%"], "because of the '%'"),
    ],
)
def test_what_is_refused(write, tmp_path, arguments, said):
    done = write(*arguments)
    assert done.status == 2 and said in done.err and done.err.count("\n") == 1
    assert not list(tmp_path.iterdir())
