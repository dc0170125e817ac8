import pytest

from bioaxes.data.networks import read_interactions
from bioaxes.data.report import FileReport
from bioaxes.data.settings import ReadSettings
from bioaxes.errors import InputError

ENDS = [("TP53", "MDM2"), ("TP53", "ATM"), ("ATM", "MDM2"), ("ATM", "CHEK2")]


def edges(title, values):
    rows = [[*ends, value] for ends, value in zip(ENDS, values, strict=True)]
    return [["gene1", "gene2", title], *rows] if title else rows


@pytest.fixture
def read(write):
    """Return a network's weights, or None, and its report."""

    def read(content, name="n.tsv", **settings):
        report = FileReport(role="network", file=name)
        pairs = read_interactions(write(name, content), ReadSettings(**settings), report).pairs
        assert len(pairs) + sum(d.count for d in report.dropped if d.unit == "rows") == report.rows
        return pairs["weight"].tolist() if "weight" in pairs else None, report

    return read


def unused(report):
    return [name for note in report.notes if "not used" in note.reason for name in note.examples]


@pytest.mark.parametrize(
    "title",
    [
        "Weight",
        "score",
        "combined_score",
        "confidence",
        "Pearson r",
        "value",
        "Freq",
        "MIscore",
        "",
    ],
)
def test_weights_are_read_and_their_column_is_named(read, title):
    weights, report = read(edges(title, [0.5, 2, 0.25, "1e-1"]))
    assert weights == [0.5, 2, 0.25, 0.1]
    assert report.format.endswith(f"weights from column {title or 3}")


@pytest.mark.parametrize(
    ("title", "values"),
    [
        *((title, [0.5, 0.2, 0.1, 0.7]) for title in ("p.value", "FDR", "distance", "log2FC")),
        *((title, [3, 9, 4, 1]) for title in ("PubMed", "count", "rank_score")),
        ("", [10075675, 21988832, 10075675, 9380510]),
        ("", ["1e-9", 0.003, 0.04, "2e-30"]),
        ("score", ["-", "-", 0.3, "-"]),
    ],
)
def test_other_numbers_are_not_weights_and_are_named(read, title, values):
    weights, report = read(edges(title, values))
    assert (weights, unused(report)) == (None, [title or "3"])


def test_rows_without_a_positive_weight_are_no_edges(read):
    weights, report = read(edges("correlation", ["0,8", "−0,9", 0, "NA"]))
    assert weights == [0.8]
    assert {entry.reason: entry.count for entry in report.dropped} == {
        "a negative weight": 1,
        "a weight of 0": 1,
        "a missing or unreadable weight": 1,
    }


def test_a_listed_edge_without_a_weight_gets_the_median(read):
    weights, report = read(edges("score", [1, "high", 2, 9]))
    assert weights == [1, 2, 2, 9]
    assert report.notes[-1].examples == ["TP53 ATM"]


def test_the_weights_can_be_chosen_or_left_out(read):
    rows = edges("count", [3, 9, 4, 1])
    assert read(rows, columns="1,2,count")[0] == [3, 9, 4, 1]
    assert read(edges("score", [1, -1, 2, 3]), columns="1,2,none")[0] is None
    with pytest.raises(InputError, match=r"no column of numbers 'x'.*: count, none"):
        read(rows, columns="1,2,x")


@pytest.mark.parametrize("row", ["{} {} {{'weight': {}}}\n", "{}\t{}\t{}\t1e-5\n"])
def test_weights_without_a_header_as_programs_write_them(read, row):
    text = "".join(row.format(*edge) for edge in edges("", [0.5, -0.7, 0.25, 1]))
    assert read(text)[0] == [0.5, 0.25, 1]


def test_string_scores_are_weights_up_to_one(read):
    assert read("protein1 protein2 combined_score\n1.A 1.B 900\n1.A 1.C 400\n")[0] == [0.9, 0.4]
    assert read("node1,node2,combined_score\nA,B,0.9\nA,C,0.4\n")[0] == [0.9, 0.4]


def test_graphml_weights(read):
    text = """<graphml><key id="d0" for="edge" attr.name="Weight" attr.type="double"/>
    <key id="d1" for="edge" attr.name="pvalue" attr.type="double"/><graph>
    <edge source="A" target="B"><data key="d0">0.5</data><data key="d1">0.01</data></edge>
    <edge source="A" target="C"><data key="d0">-0.5</data></edge></graph></graphml>"""
    weights, report = read(text, "n.graphml")
    assert (weights, unused(report)) == ([0.5], ["pvalue"])
