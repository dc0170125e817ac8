import hashlib
import random
from pathlib import Path

import pytest

import bioaxes
from bioaxes.data.downloads import left_out, transfer
from bioaxes.data.taxa import SPECIES
from bioaxes.errors import DownloadError, SettingError
from bioaxes.progress import silent
from mirror import mirror, published_files


@pytest.fixture
def server(toy, monkeypatch):
    monkeypatch.setattr("bioaxes.data.downloads.transfer.PAUSES", (0, 0))
    with mirror(published_files(toy)) as server:
        monkeypatch.setenv("BIOAXES_MIRROR", server.url)
        yield server


@pytest.mark.parametrize("species", SPECIES)
def test_each_species_downloads_and_reads(server, species, home):
    stages = set()
    files = bioaxes.download(species, progress=lambda stage, done: stages.add(stage))
    assert "Downloading go-basic.obo" in stages
    for file in files.values():
        assert (
            hashlib.sha256((home / "downloads" / file.file).read_bytes()).hexdigest() == file.sha256
        )
    report = bioaxes.inspect(species=species)
    assert (report.genes, report.annotated_genes, report.terms, report.taxon) == (
        160,
        112,
        17,
        SPECIES[species],
    )
    assert report.files[0].release == "BioGRID 5.0.250"
    assert bioaxes.inspect(species=species, annotations="reactome").terms == 8


def test_a_downloaded_species_runs_with_its_panel_and_descriptions(server):
    with pytest.raises(SettingError, match="Run: bioaxes download rat"):
        bioaxes.run(species="rat")
    bioaxes.download("rat")
    atlas = bioaxes.run(species="Rat", dimensions=8, draws=1000)
    assert atlas.dataset.taxa["taxon"].tolist() == [511145, 10116, 9606]
    assert set(atlas.genes["description"]) == {"Does things."}
    assert atlas.record.inputs["panel"].release == "gene2go, 2 of the 20 taxa"


def test_files_are_fetched_once_unless_updated_and_a_release_can_be_pinned(server):
    bioaxes.download("rat", skip="panel")
    latest = bioaxes.inspect(species="rat").edges
    server.requests.clear()
    assert (
        bioaxes.download("rat", skip="panel", biogrid="4.2.191")["network"].release
        == "BioGRID 4.2.191"
    )
    assert server.requests == ["BIOGRID-ORGANISM-4.2.191.tab3.zip"]
    assert bioaxes.inspect(species="rat").edges == latest - 1
    bioaxes.download("rat", skip="panel", update=True)
    assert len(server.requests) == 1 + 6


FAULTS = [
    ("go-basic.obo", 503, "answered 503"),
    ("go-basic.obo", "cut", "the connection was cut"),
    ("go-basic.obo", "html", r"no \[Term\] entries"),
    ("RAT-mod.gaf.gz", "html", "a web page"),
    ("RAT-mod.gaf.gz", "cut unannounced", "cut short"),
    ("BIOGRID-ORGANISM-LATEST.tab3.zip", "html", "damaged"),
]


@pytest.mark.parametrize(("name", "fault", "message"), FAULTS)
def test_a_fault_is_retried_and_a_partial_file_never_used(server, home, name, fault, message):
    server.faults[name] = [fault] * 5
    with pytest.raises(DownloadError, match=f"Could not download {name}: .*{message}"):
        bioaxes.download("rat")
    assert not list(home.rglob(name))
    with pytest.raises(SettingError, match="not downloaded yet"):
        bioaxes.inspect(species="rat")
    bioaxes.download("rat")
    assert bioaxes.inspect(species="rat").terms == 17


@pytest.mark.parametrize(
    ("role", "name", "fault", "message"),
    [
        ("descriptions", "GENE-DESCRIPTION-TSV_RGD.tsv.gz", 404, "answered 404"),
        ("reactome", "NCBI2Reactome_All_Levels.txt", "cut unannounced", "middle of a line"),
        ("panel", "gene2go.gz", 503, "answered 503"),
    ],
)
def test_an_optional_file_does_not_block_the_species(server, role, name, fault, message):
    server.faults[name] = [fault] * 3
    assert role not in bioaxes.download("rat")
    (problem,) = left_out("rat")
    assert name in problem
    assert message in problem
    assert bioaxes.inspect(species="rat").genes == 160
    server.faults.clear()
    file = bioaxes.download("rat")[role]
    assert left_out("rat") == []
    server.faults[name] = [fault] * 3
    assert bioaxes.download("rat", update=True)[role] == file


def test_a_broken_transfer_goes_on_where_it_stopped_unless_the_file_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(transfer, "PAUSES", (0, 0))
    monkeypatch.setattr(transfer, "CHUNK", 10)
    files = {"/file": random.Random(0).randbytes(100_000)}

    def fetched(progress=silent):
        return transfer.fetch(f"{server.url}/file", tmp_path / "file", Path.read_bytes, progress)

    with mirror(files) as server:
        server.resumes, server.faults["file"] = True, ["cut"] * 4
        assert fetched() == files["/file"]
        assert server.starts == [0, 75_000, 93_750, 98_430, 99_600]
        server.faults["file"] = ["cut"]
        assert fetched(lambda *_: files.update({"/file": b"new" * 40_000})) == b"new" * 40_000


def test_a_missing_file_is_not_retried_and_the_earlier_download_stays_in_use(server):
    bioaxes.download("rat")
    server.requests.clear()
    with pytest.raises(DownloadError, match="answered 404"):
        bioaxes.download("rat", biogrid="9.9.9")
    assert len(server.requests) == 1
    assert bioaxes.inspect(species="rat").files[0].release == "BioGRID 5.0.250"


def test_offline_it_says_what_to_fetch_and_takes_files_put_there(server, toy, home):
    server.shutdown()
    server.server_close()
    with pytest.raises(DownloadError, match="could not be reached") as caught:
        bioaxes.download("pombe")
    folder = home / "downloads" / "by-hand"
    assert str(folder) in str(caught.value)
    for path, content in published_files(toy).items():
        if server.url + path in str(caught.value):
            (folder / path.rpartition("/")[2]).write_bytes(content)
    bioaxes.download("pombe")
    assert bioaxes.inspect(species="pombe").genes == 160


def test_a_file_that_changed_on_disk_is_noticed_and_fetched_again(server, home):
    file = bioaxes.download("rat")["annotations"].file
    (home / "downloads" / file).write_bytes(b"")
    with pytest.raises(SettingError, match="has changed since it was downloaded"):
        bioaxes.inspect(species="rat")
    bioaxes.download("rat")
    assert bioaxes.inspect(species="rat").terms == 17
