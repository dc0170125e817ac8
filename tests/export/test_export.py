import io
import json
import re
import struct
import zipfile
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pypdf
import pytest
from click.testing import CliRunner

import bioaxes
from bioaxes.errors import BioaxesError, SettingError
from bioaxes.export.saving import Export
from bioaxes.export.tables import as_graphml, as_tsv, as_xlsx, rows_shown
from bioaxes.figures.text import escape
from bioaxes.store import runs
from bioaxes_dashboard.main import main
from support import needs_chromium

HOSTILE = "</script><img src=x onerror=alert(1)>"


@needs_chromium
def test_svg_pdf_and_png_keep_text_vectors_and_size(human, tmp_path):
    axis = human.axes.query("terms == 4").index[0]
    name = min(human.terms_of(axis)["name"], key=len).split()[-1]

    svg = ElementTree.parse(bioaxes.save(human, "heatmap", tmp_path / "a.svg", axis=axis)).getroot()
    assert not svg.findall(".//{*}image")
    assert name in "".join(svg.itertext())
    shapes = svg.findall(".//{*}g[@class='shape-group']/{*}path")
    assert sum(shape.get("d").count("M") for shape in shapes) == 16

    pdf = bioaxes.save(human, "heatmap", tmp_path / "a.pdf", axis=axis, size="one-column")
    (page,) = pypdf.PdfReader(pdf).pages
    assert not page.images
    assert "supported" in page.extract_text()
    assert page.mediabox.width / 72 * 25.4 == pytest.approx(88, abs=1)

    png = bioaxes.save(human, "conservation", tmp_path / "a.png", width=127, dpi=200).read_bytes()
    assert struct.unpack(">I", png[16:20]) == (1000,)
    assert png.count(b"pHYs") == 1


def test_without_chrome_the_message_says_how_to_get_it(human, tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER_PATH", str(tmp_path / "absent"))
    with pytest.raises(SettingError, match=r"PDF needs Chrome.*kaleido_get_chrome"):
        bioaxes.save(human, "map", tmp_path / "map.pdf")


def test_spreadsheets_get_neither_formulas_nor_dates():
    texts = ["=1+1", "-2+3", "SEPT2", "March1", "oct-1", "2310009E13", "TP53", "SEPTIN2"]
    table = pd.DataFrame({"symbol": texts, "q": [np.nan, *range(7)]})
    lines = as_tsv(table, guard_dates=True).decode().splitlines()[1:]
    assert [line.startswith("'") for line in lines] == [True] * 6 + [False] * 2
    sheet = openpyxl.load_workbook(io.BytesIO(as_xlsx({"genes": table})))["genes"]
    assert [(cell.value, cell.data_type) for cell in sheet["A"][1:]] == [
        (text, "s") for text in texts
    ]
    assert [cell.value for cell in sheet["B"][1:3]] == [None, 0]


def test_the_command_exports_tables_gene_sets_and_graphs(human, tmp_path):
    def export(*words):
        result = CliRunner().invoke(
            main, ["export", "human", *words, "--out", str(tmp_path)], catch_exceptions=False
        )
        return result.output.strip()

    axis = str(human.axes.index[0])
    table = pd.read_csv(export("heatmap", "--axis", axis, "--format", "tsv"), sep="\t", index_col=0)
    np.testing.assert_allclose(table[table.index], human.similarity(int(axis)), atol=1e-5)
    assert (
        len(pd.read_excel(export("genes", "--axis", axis, "--format", "xlsx"), engine="openpyxl"))
        == human.axes["genes"].iloc[0]
    )

    graph = nx.read_graphml(export("network", "--axis", axis, "--format", "graphml"))
    members = human.members_of(int(axis))
    own = [gene for gene, role in graph.nodes(data="role") if role == "member"]
    assert own == members["gene"].tolist()
    among = sum(is_among for *_, is_among in graph.edges(data="among_members"))
    assert among == human.dataset.adjacency[members.index][:, members.index].nnz / 2
    on_axis = {gene for gene, is_own in graph.nodes(data="on_axis") if is_own}
    assert on_axis == {*own, *human.genes_of(int(axis))["gene"]} < {*graph}
    assert graph.graph["support"] == "supported"

    assert export("axes", "--format", "gmt").endswith("human-go-bp_axes.gmt")
    sets = [
        line.split("\t") for line in next(tmp_path.glob("*.gmt")).read_text("utf-8").splitlines()
    ]
    assert len(sets) == len(human.axes)
    assert sets[0][1].startswith("supported, q")
    assert sets[0][2:] == members["symbol"].tolist()

    assert export("heatmap", "--format", "tsv") == "Error: This shows one axis. Give --axis."
    assert export("terms", "--format", "svg") == "Error: 'terms' comes as tsv, xlsx, not svg."


def test_the_report_is_true_to_its_run_and_keeps_notes_as_text(toy, tmp_path):
    run = bioaxes.run(**toy | {"method": "onmtf"}, seed=7).record.id
    bioaxes.annotate(run, name=HOSTILE, note=HOSTILE)
    bioaxes.annotate(run, axis=0, name=HOSTILE, note=HOSTILE)
    path = bioaxes.save(bioaxes.load(run), "report", tmp_path)
    text = path.read_text("utf-8")
    assert re.fullmatch(r"[a-z0-9_-]+\.html", path.name)
    assert "<img src=x" not in text
    for fact in "seed 7", "2,000 permutations", "8 of the 8 axes", "Doria-Belenguer", "SHA-256":
        assert fact in text


@pytest.fixture(scope="module")
def sent(toy, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sender")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIOAXES_HOME", str(folder))
        run = bioaxes.run(**toy).record.id
        bioaxes.annotate(run, axis=1, name="Shared label")
        return bioaxes.save(bioaxes.load(run), "run", folder)


@pytest.fixture
def packed(sent, tmp_path):
    """The files of an exported run, and a way to import them with changes."""
    with zipfile.ZipFile(sent) as archive:
        files = {name: archive.read(name) for name in archive.namelist()}

    def import_with(changes):
        with zipfile.ZipFile(tmp_path / "sent.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in (files | changes).items():
                if content is not None:
                    archive.writestr(name, content)
        return bioaxes.import_run(tmp_path / "sent.zip")

    return files, import_with


def test_a_run_travels_as_one_file_and_replaces_nothing(packed, human, tmp_path):
    files, import_with = packed
    record = json.dumps(json.loads(files["run.json"]) | {"id": "human"})
    atlas = import_with({"run.json": record, "../../escape.txt": "x"})
    assert atlas.axis(1)["label"] == "Shared label"
    assert atlas.record.id.startswith("imported-")
    assert atlas.record.stages == {}
    assert bioaxes.load("human").summary == human.summary
    assert not list(tmp_path.parent.rglob("escape.txt"))
    assert import_with({"run.json": record}).record.id == atlas.record.id


def pickled_array():
    buffer = io.BytesIO()
    np.savez(buffer, sizes=np.array([{}], object))
    return buffer.getvalue()


def inflating_table():
    buffer, text = (
        io.BytesIO(),
        pa.DictionaryArray.from_arrays(np.zeros(10**6, "i4"), ["x" * 10**5]),
    )
    pq.write_table(pa.table({"label": text}), buffer, store_schema=False)
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("axes.parquet", lambda files: None, "not a bioaxes run: axes.parquet is missing"),
        ("axes.parquet", lambda files: b"junk", "damaged"),
        ("axes.parquet", lambda files: inflating_table(), "too large"),
        ("terms.parquet", lambda files: files["genes.parquet"], "damaged"),
        ("heatmaps.npz", lambda files: pickled_array(), "damaged"),
        ("summary.json", lambda files: b"{}", "damaged"),
        ("notes.json", lambda files: b"[", "damaged"),
        ("run.json", lambda files: b'{"format_version": 99}', "newer bioaxes"),
    ],
)
def test_a_bad_archive_is_refused_and_adds_no_run(packed, name, content, message):
    files, import_with = packed
    with pytest.raises(BioaxesError, match=message):
        import_with({name: content(files)})
    assert not any(atlas.record.id.startswith("imported") for atlas in runs.listed())


def test_the_rows_shown_are_found_in_the_whole_table():
    table = pd.DataFrame({"name": ["a", "b", "b"], "axis": [1, None, 2], "p": [0.11, 0.22, 0.33]})
    shown = pd.DataFrame({"name": ["B", "A"], "axis": [None, 1], "p": [0.2, 0.1]})
    assert rows_shown(table, shown)["p"].tolist() == [0.22, 0.11]
    assert rows_shown(table, shown[:0]).empty
    assert rows_shown(table, shown[["name"]])["name"].tolist() == ["B", "A"]


def test_a_figure_for_print_has_no_faded_cells_and_the_heading_and_height_asked_for():
    paper = bioaxes.load("human-paper")
    axis = int(paper.axes["terms"].idxmax())
    term = paper.terms_of(axis)["term"].iloc[0]

    def layout(**options):
        return Export(paper, "heatmap", {"axis": axis} | options).chart().spec["layout"]

    assert layout(highlight=term)["shapes"] == layout()["shapes"]
    named = [len(layout(height=height)["yaxis"]["tickvals"]) for height in (160, 300, 450)]
    assert named[0] < named[1] < named[2]
    assert [len(layout(heading=h)["annotations"]) for h in ("both", "title", "none")] == [2, 1, 0]


def test_a_genes_exports_name_it_and_ignore_a_width_that_they_do_not_use(human):
    export = Export(human, "gene-terms", {"gene": "672", "width": 7})
    assert "BRCA1" in export.file_name
    assert export.content().splitlines()[1].endswith(b"BRCA1")


def test_control_characters_stay_out_of_xml():
    graph = nx.Graph([("a\x01", "b\x1b")])
    assert set(nx.read_graphml(io.BytesIO(as_graphml(graph)))) == {"a", "b"}
    assert escape("a\x01<b>") == "a&lt;b&gt;"
