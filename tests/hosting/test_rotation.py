"""Dated backups in a folder, of which only the newest are kept."""

import errno
import zipfile

import pytest

from armybuilder.hosting import backups, rotation

pytestmark = [pytest.mark.database_free, pytest.mark.django_db]


def names(folder):
    return {path.name for path in folder.iterdir()}


def earlier(folder, *years):
    paths = [folder / f"armybuilder-{year}0101-030000-{rotation._site_mark()}.zip" for year in years]
    for path in paths:
        path.write_text("earlier")
    return [path.name for path in paths]


def test_only_this_sites_oldest_go(run, tmp_path, settings):
    settings.SITE_URL = "https://another.example.org"
    others = earlier(tmp_path, 2000)
    settings.SITE_URL = ""
    first, second, third, renamed = earlier(tmp_path, 2001, 2002, 2003, 1999)
    others.append((tmp_path / renamed).rename(tmp_path / f"{renamed}.kept").name)
    (tmp_path / f".unfinished-{rotation._site_mark()}" / "of-a-killed-run").mkdir(parents=True)
    done = run("backup", "--into", tmp_path, "--keep", 2)
    (new,) = names(tmp_path) - {third, *others}
    assert names(tmp_path) == {new, third, *others} and first in done.err and second in done.err
    assert "manifest.json" in zipfile.ZipFile(tmp_path / new).namelist()
    assert (tmp_path / new).stat().st_mode & 0o777 == 0o600


def test_nothing_goes_without_keep_and_the_new_one_outlasts_a_wrong_clock(run, tmp_path):
    both = earlier(tmp_path, 2001, 2999)
    run("backup", "--into", tmp_path)
    assert names(tmp_path) > set(both)
    run("backup", "--into", tmp_path, "--keep", 1)
    (left,) = tmp_path.iterdir()
    assert zipfile.is_zipfile(left)


def test_nothing_goes_after_a_failure(run, tmp_path, monkeypatch):
    def full_disk(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = earlier(tmp_path, 2001, 2002)
    monkeypatch.setattr(backups, "_write_table", full_disk)
    done = run("backup", "--into", tmp_path, "--keep", 1)
    assert (done.status, done.err) == (2, f"Cannot use {tmp_path}: No space left on device.\n")
    assert names(tmp_path) == set(before)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["--into", ".", "--keep", 0], "1 or more"),
        (["--into", "unmounted"], "does not exist"),
        (["--into", ""], "needs a folder"),
        (["-o", "all.zip", "--keep", 3], "goes with --into"),
    ],
)
def test_what_is_refused(run, tmp_path, arguments, said):
    done = run("backup", *arguments)
    assert done.status == 2 and said in done.err and not names(tmp_path)
