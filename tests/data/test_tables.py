"""One edge list, saved in every ordinary way."""

import gzip
import io
import zipfile
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bioaxes.data import files
from bioaxes.errors import InputError

EDGES = [["TP53", "MDM2"], ["MDM2", "Ubé"], ["Ubé", "nan"], ["nan", "TP53"], ["TP53", "0042"]]


def saved(separator="\t", header="gene_a{}gene_b\n", row="{a}{s}{b}\n"):
    rows = (row.format(a=a, b=b, s=separator, n=n) for n, (a, b) in enumerate(EDGES))
    return header.replace("{}", separator) + "".join(rows)


def zipped(**members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def workbook(*sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


WAYS = {
    "tabs": saved(),
    "commas": saved(","),
    "semicolons": saved(";"),
    "bars": saved("|"),
    "spaces": saved("   "),
    "no header": saved(header=""),
    "commented header": saved(header="#Source{}Target\n"),
    "BOM": saved(",").encode("utf-8-sig"),
    "UTF-16": saved().encode("utf-16"),
    "Windows-1252": saved().encode("cp1252"),
    "CRLF": saved().replace("\n", "\r\n"),
    "CR": saved().replace("\n", "\r"),
    "quotes": saved(
        ",",
        '"a gene","another"\n'.replace("a gene", "from").replace("another", "to"),
        '"{a}","{b}"\n',
    ),
    "padding": saved(" , ", row=" {a}{s}{b} \n"),
    "blank rows": saved(";", row="\n{a};{b}\n;\n  \n"),
    "title": "My network\n\n" + saved(),
    "title with a comma": "Screen 2, March\n,\n" + saved(","),
    "title of words": "Hits of the screen\n" + saved(" ", header=""),
    "comments": "# made, by; hand\n" + saved(row="{a}{s}{b}\n# note\n"),
    "weights": saved(header="", row="{a}{s}{b}{s}0.{n}5\n"),
    "decimal commas": saved(";", header="", row="{a};{b};0,{n}5\n"),
    "row numbers": saved(",", ",x,y\n".replace("x,y", "protein1,protein2"), "{n},{a},{b}\n"),
    "a kind between": saved(header="", row="{a}{s}binds{s}{b}\n"),
    "empty columns": saved(",", "", ",{a},{b},,\n"),
    "notes over two lines": saved(",", "bait,prey,note\n", '{a},{b},"seen, and\nseen again"\n'),
    "R's row names": saved(" ", '"from" "to"\n', '"1{n}" "{a}" "{b}"\n'),
    "R's own column names": saved("\t", "V1\tV2\n", "7{n}\t{a}\t{b}\n"),
    "two files joined": saved().replace("nan\tTP53", "gene_a\tgene_b\nnan\tTP53"),
    "spectral counts": saved(",", "Bait gene,Prey gene,Rep1,Rep2\n", "{a},{b},1{n},1{n}\n"),
    "gzip": gzip.compress(saved().encode()),
    "zip": zipped(**{"edges.tsv": saved(), "__MACOSX/._edges.tsv": "x"}),
}


@pytest.mark.parametrize("way", WAYS)
def test_each_way_to_save_gives_the_clean_result(pairs, way):
    assert pairs("edges.txt", WAYS[way]) == (EDGES, None, {})


def test_a_spreadsheet_gives_its_longest_sheet_and_keeps_ids_and_dates_recognisable(pairs):
    rows = [["Table S1"], [], ["Gene A", "Gene B"], [7157, 4193], [4193, date(2024, 9, 2)]]
    found, _, dropped = pairs("edges.xlsx", workbook([["Read me"]], rows))
    assert found == [["7157", "4193"], ["4193", "2024-09-02"]]
    assert dropped == {"not the longest sheet": 1}


def test_number_formats_are_undone_or_else_refused(pairs):
    text = "7157.0\t4,193\n7\u00a0015\t100.287.102\n"
    assert pairs("edges.tsv", text)[0] == [["7157", "4193"], ["7015", "100287102"]]
    with pytest.raises(InputError, match=r"line 3: '1.00287E\+08' is a decimal number, not a gene"):
        pairs("edges.tsv", text + "1\t1.00287E+08\n")


def test_genes_named_like_a_header_are_kept(pairs):
    assert len(pairs("edges.txt", "gene1 gene2\ngene2 gene3\ngene3 gene1\n")[0]) == 3


def test_a_missing_gene_is_no_hub(pairs):
    found, _, dropped = pairs("edges.txt", "A\tB\nA\t-\n#N/A\tC\nB\t\nC\tA\nC\n")
    assert (found, dropped) == ([["A", "B"], ["C", "A"]], {"a gene is missing": 4})


def test_counts_are_not_taken_for_genes(pairs):
    with pytest.raises(InputError, match="--columns 1,2"):
        pairs("edges.txt", [[f"B{n % 2}", f"P{n}", n % 9 + 2, n % 8 + 2] for n in range(30)])


def test_further_columns_filter_an_edge_list(pairs):
    rows = [["Query", "Partner", "Interaction type", "Weight", "Taxid A", "Taxid B"]]
    rows += [["A", "B", "physical", 1, 9606, 9606], ["B", "C", "Dosage Rescue", 1, 9606, 9606]]
    rows += [["C", "A", "physical", 0.0, 9606, 9606], ["A", "C", "physical", 1, 9606, 10090]]
    found, taxon, dropped = pairs("edges.txt", rows, columns="query,partner")
    assert (found, taxon, sum(dropped.values())) == ([["A", "B"]], 9606, 3)


def test_ambiguous_columns_are_named_and_can_be_chosen(pairs):
    text = "symbol_a,symbol_b,entrez_a,entrez_b\nA,B,1,2\nB,C,2,3\n"
    with pytest.raises(
        InputError, match="--columns symbol_a,symbol_b or --columns entrez_a,entrez_b"
    ):
        pairs("edges.csv", text)
    for choice in "Entrez A, entrez_b", "3,4":
        assert pairs("edges.csv", text, columns=choice)[0] == [["1", "2"], ["2", "3"]]
    with pytest.raises(InputError, match="no two columns 'x,y'"):
        pairs("edges.csv", text, columns="x,y")


def test_rows_and_line_numbers_survive_block_borders(pairs, monkeypatch):
    monkeypatch.setattr(files, "MAX_LINE", 200)
    text = "".join(f'g{n},g{n + 1},"one\ntwo"\n' for n in range(300))
    assert pairs("edges.csv", "bait,prey,note\n" + text)[0] == [
        [f"g{n}", f"g{n + 1}"] for n in range(300)
    ]
    with pytest.raises(InputError, match="line 602: a quotation mark is never closed"):
        pairs("edges.csv", "bait,prey,note\n" + text + 'a,"b\nc,d\n')


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("e.gz", gzip.compress(saved().encode())[:-9], "damaged or cut short"),
        ("e.zip", zipped(a="1", b="2"), r"holds 2 files \(a, b\)"),
        ("e.zip", zipped(a=b"A\tB\n" * 15_000_000), "unpacks past the limit"),
        ("e.gz", gzip.compress((b"A" * 99 + b"\tB\n") * 600_000), "unpacks past the limit"),
        ("e.xlsx", zipped(a=b" " * 60_000_000), "unpacks past the limit"),
        ("e.xlsx", b"not a workbook", "cannot be opened as a spreadsheet"),
        ("e.txt", "<!DOCTYPE html><p>Sign in</p>", "a web page, not data"),
        ("e.txt", "gene_a\tgene_b\n", "a header but no data rows"),
        ("e.txt", "A\tGO:0000001\nB\tGO:0000001\n", "Were two files swapped"),
        ("e.graphml", "<graphml>\n<graph></graphml>", "line 2: this is not well-formed"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_broken_files_are_explained(pairs, name, content, message):
    with pytest.raises(InputError, match=message):
        pairs(name, content)


CELLS = st.sampled_from(
    ["A", "b", "7", "0.5", "", "-", '"', "#", "gene", "term", "GO:0000003", "é", " "]
)


@settings(max_examples=60, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
@given(
    rows=st.lists(st.lists(CELLS, max_size=5), max_size=6),
    separator=st.sampled_from("\t,; "),
    role=st.sampled_from(
        ["network", "annotations", "genes", "descriptions", "embedding", "panel", "orthologs"]
    ),
    suffix=st.sampled_from(["txt", "sif", "gmt"]),
)
def test_any_table_gives_a_result_or_a_clear_error(dataset, rows, separator, role, suffix):
    inputs = {
        "network": "A\tb\nb\t7\n",
        "annotations": "A\tGO:0000003\n",
        "genes": "symbol\tentrez\nA\t1\n",
    }
    inputs[role] = f"odd.{suffix}", "\n".join(map(separator.join, rows))
    with suppress(InputError):
        assert dataset(**inputs).report.genes >= 3
