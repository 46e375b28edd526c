import json
import shutil
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pikepdf
import pypdfium2
import pytest

from armybuilder.hosting.middleware import Unavailable
from armybuilder.paths import PRINT_STYLES_DIR, TEMPLATES_DIR
from armybuilder.printing import output, workers
from armybuilder.printing.paper.job import Options
from armybuilder.printing.paper.renderer import AssetFetcher
from armybuilder.printing.plan import plan
from armybuilder.printing.subjects import roster_subject
from tests.helpers import ROOT, SC, army, imported, words

pytestmark = [pytest.mark.django_db, pytest.mark.database_free]


@pytest.fixture
def pool(monkeypatch, settings, tmp_path):
    settings.PRINT_CACHE_DIR = tmp_path / "cache"
    own = workers.Pool(1)
    monkeypatch.setattr(output, "pool", lambda: own)
    yield own
    own.close()


def job(*lines):
    return plan("cards", roster_subject(army(SC, *lines)), Options())


def test_a_worker_that_dies_mid_job_is_replaced(pool):
    pool.warm()
    first = pool.idle.queue[0].process
    steps = output.printing(job(*(f'Marine "{n}"' for n in range(20))))
    next(steps)
    first.kill()
    list(steps)
    assert pool.idle.queue[0].process.pid != first.pid
    assert output.is_cached(job(*(f'Marine "{n}"' for n in range(20))))


def test_leaving_a_print_keeps_the_warm_worker_and_what_it_laid_out(pool, settings):
    output.pdf_of(job("Marine"))
    first = pool.idle.queue[0].process
    steps = output.printing(job("Ghost"))
    next(steps)
    steps.close()
    assert pool.idle.get(timeout=30).process is first
    pool.idle.put(None)
    first.kill()
    assert len(pieces(settings)) == 3


def pieces(settings):
    return {path.name for path in (settings.PRINT_CACHE_DIR / "pieces").iterdir()}


def pictures(pdf):
    return [page.render().to_pil().tobytes() for page in pypdfium2.PdfDocument(pdf)]


def test_one_players_print_serves_the_next_and_looks_as_if_made_afresh(pool, settings, tmp_path):
    for lines in (["Marine", "Ghost"], ['Thor "Åsa"', "Raven"]):
        output.pdf_of(job(*lines))
    before, wanted = pieces(settings), job("Raven", "Marine", 'Thor "Åsa"', "Ghost")
    from_kept = output.pdf_of(wanted)
    assert pieces(settings) - before == set()
    settings.PRINT_CACHE_DIR = tmp_path / "another"
    assert pictures(output.pdf_of(wanted)) == pictures(from_kept)


def test_a_pack_of_kept_parts_looks_as_if_made_afresh(pool, settings, tmp_path):
    def pack(*lines):
        return output.pdf_of(plan("pack", roster_subject(army(SC, *lines)), Options(parts=("roster,cards,tokens",))))

    pack("Marine", "Ghost", "Thor")
    before = pieces(settings)
    from_kept = pack("2x Thor", "Marine", "Ghost")
    assert len(pieces(settings) - before) == 2  # its roster sheet and tokens
    settings.PRINT_CACHE_DIR = tmp_path / "another"
    assert pictures(pack("2x Thor", "Marine", "Ghost")) == pictures(from_kept)


@pytest.mark.parametrize("moment", ["between prints", "during a print"])
def test_a_worker_that_loses_its_fonts_prints_nothing_without_them(pool, settings, tmp_path, moment):
    settings.PRINT_CACHE_DIR = tmp_path / "another"
    wanted = plan("cards", roster_subject(army(SC, 'Ghost "Åsa"')), Options(theme="fantasy"))
    right = pictures(output.pdf_of(wanted))
    (worker,) = pool.idle.queue
    settings.PRINT_CACHE_DIR = tmp_path / "cache"
    steps = output.printing(wanted)
    if moment == "during a print":
        next(steps)
    (fonts,) = worker.scratch.folder.iterdir()
    assert settings.HOME in fonts.parents
    shutil.rmtree(fonts)
    list(steps)
    assert pictures(output.pdf_of(wanted)) == right
    assert pool.idle.queue[0] is not worker and not worker.scratch.folder.exists()


def test_a_killed_servers_files_are_cleared_and_a_living_ones_stay(settings, tmp_path):
    settings.HOME = tmp_path
    left = tmp_path / "print-workers" / "0123"
    (left / "fonts").mkdir(parents=True)
    left.with_suffix(".lock").touch()
    first, second = workers.Worker(), workers.Worker()
    second.stop()
    remaining = {path.stem for path in left.parent.iterdir()}
    first.stop()
    assert remaining == {first.scratch.folder.name} and not any(left.parent.iterdir())


def test_a_printer_with_nowhere_for_its_files_says_so(pool, settings, tmp_path):
    settings.HOME = tmp_path
    (tmp_path / "print-workers").touch()
    with pytest.raises(Unavailable, match="cannot keep its files: File exists"):
        output.pdf_of(job("Marine"))


def test_a_worker_is_replaced_after_a_large_print(pool, monkeypatch):
    monkeypatch.setattr(workers, "_LARGE_JOB", 2)
    output.pdf_of(job("Marine"))
    first = pool.idle.queue[0].process
    output.pdf_of(job("Marine", "Ghost"))
    assert first.poll() is not None


def test_a_deck_embeds_its_fonts_once(pool):
    with pikepdf.open(BytesIO(output.pdf_of(job("Marine", "Ghost", "Thor", "Raven")))) as pdf:
        fonts = sum(isinstance(each, pikepdf.Dictionary) and "/FontFile2" in each for each in pdf.objects)
    assert fonts == 3  # regular, bold and the theme's


def test_a_server_shares_a_print_between_its_workers(monkeypatch, settings, tmp_path):
    settings.PRINT_CACHE_DIR, own = tmp_path, workers.Pool(2)
    monkeypatch.setattr(output, "pool", lambda: own)
    own.warm()
    try:
        output.pdf_of(job("Marine"))
        shared = output.pdf_of(job("Ghost", "Thor", "Raven"))
        assert all(worker.jobs for worker in own.idle.queue)
    finally:
        own.close()
    text = pypdfium2.PdfDocument(shared)[0].get_textpage().get_text_range()
    assert text.index("Ghost") < text.index("Thor") < text.index("Raven")


def test_a_job_past_its_time_is_stopped(pool, settings):
    settings.PRINT_SECONDS = 0.01
    with pytest.raises(Unavailable, match="time limit"):
        output.pdf_of(job("Marine"))
    settings.PRINT_SECONDS = 120
    assert output.pdf_of(job("Marine")).startswith(b"%PDF")


def test_the_cache_goes_by_content_and_keeps_to_its_size(pool, settings):
    first = output.pdf_of(job("Marine"))
    assert (output.pdf_of(job("Marine")), pool.idle.queue[0].jobs) == (first, 1)
    settings.PRINT_CACHE_BYTES = len(first) * 2.6
    for name in ("Ghost", "Thor", "Raven"):
        output.pdf_of(job(name))
    assert [output.is_cached(job(name)) for name in ("Marine", "Ghost", "Thor", "Raven")] == [False, False, True, True]


def test_without_pango_the_site_says_what_to_install(pool, client, monkeypatch, tmp_path):
    (tmp_path / "weasyprint.py").write_text("print('noise'); raise OSError('cannot load library libpango')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    response = client.get(imported(client, SC, "Marine") + "print/download.pdf")
    assert response.status_code == 503
    assert ("brew install pango" if sys.platform == "darwin" else "pango") in words(response).partition("with:")[2]


def test_the_renderer_fetches_only_our_assets(tmp_path):
    (tmp_path / "private.txt").write_text("mine")
    fetcher = AssetFetcher({"abc": b"picture"})
    assert fetcher.fetch("asset:picture/abc").read() == b"picture"
    for url in ((tmp_path / "private.txt").as_uri(), "data:text/plain,x", "asset:font/../../x", "asset:picture/other"):
        with pytest.raises(ValueError, match="Not one of our assets"):
            fetcher.fetch(url)


def test_progress_streams_and_paper_is_remembered(pool, client):
    path = imported(client, SC, "Marine") + "print/"
    *steps, last = (json.loads(line) for line in client.get(f"{path}progress?paper=letter").streaming_content)
    assert len({step["done"] for step in steps}) > 5 and last["pages"] == 4
    assert client.get(path).context["order"].form["paper"].value() == "letter"
    assert client.get(f"{path}page-1.png").content.startswith(b"\x89PNG")
    assert client.get(f"{path}page-99.png").status_code == 404


def test_the_caches_version_covers_every_file_that_a_worker_uses():
    script = "import sys, armybuilder.printing.paper.document; "
    script += "print(*(getattr(module, '__file__', '') for module in list(sys.modules.values())), sep='\\n')"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).splitlines()
    ours = {path for path in map(Path, loaded) if {ROOT / "armybuilder", ROOT / "catalog"} & set(path.parents)}
    assert ROOT / "catalog/rules/numbers.py" in ours
    assert {*ours, *PRINT_STYLES_DIR.rglob("*.css"), *(TEMPLATES_DIR / "print").iterdir()} <= set(output._own_files())
