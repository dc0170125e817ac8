"""Which parts of a list are genes, and which genes they are."""

import pytest

from bioaxes.data.gene_lists import read_gene_list
from bioaxes.store.gene_lists import reference, referred

THREE = ["TP53", "MDM2", "CHEK2"]


@pytest.fixture
def read(human, write):
    """Read a text as it is, as a file and as the dashboard passes it on, all with one result."""

    def read(text):
        sources = text, write("list.txt", text), referred(reference(text))
        lists = [read_gene_list(source, human.dataset.gene_index) for source in sources]
        symbols = [human.genes["symbol"][found.rows].tolist() for found in lists]
        assert symbols[0] == symbols[1] == symbols[2]
        report = lists[0].report
        assert report.rows == len(symbols[0]) + sum(
            entry.count for entry in report.dropped if entry.unit == "names"
        )
        return symbols[0], {entry.reason: entry.examples for entry in report.dropped + report.notes}

    return read


@pytest.mark.parametrize(
    "text",
    [
        "TP53\t2\nMDM2\t-1.5\nCHEK2\t9\n",
        "TP53 207 MDM2 983 CHEK2 1017",
        "TP53 12 9 10 MDM2 2 1 9 CHEK2 13 14 15",
        "TP53\n2\nMDM2\nCHEK2",
        "1. TP53\n2. MDM2\n3. CHEK2",
        "1. TP53 2. MDM2 3. CHEK2",
        "TP53 (12), MDM2 (9), CHEK2 (2)",
        "TP53|7157\nMDM2|4193\nCHEK2|11200\n",
        "TP53 (7157)\nMDM2 (4193)\nCHEK2 (11200)\n",
        "TP53..7157. 4193|MDM2 ENSG00000183765.22_CHEK2",
        "TP53,1.0\nMDM2,1.0\nCHEK2,2.0\n",
        "TP53|MDM2|CHEK2",
        "TP53, MDM2 and CHEK2.",
        "We found that TP53 was set in 207 cells with “MDM2” (and CHEK2).",
        "TP53, 4193, CHEK2",
        "Bait\tPrey\tPreyGene\tSpec\n"
        + "".join(f"MYC\tp{g}\t{g}\t1{n}|9|2\n" for n, g in enumerate(THREE)),
        "".join(f"{gene}\t1{n}|9|2\n" for n, gene in enumerate(THREE)),
    ],
)
def test_numbers_words_and_second_names_add_no_gene(read, text):
    assert read(text)[0] == THREE


def test_a_family_is_spelled_out(read):
    assert read("BRCA1/2, CDKN2A/B AKT1/2/3")[0] == [
        "BRCA1", "BRCA2", "CDKN2A", "CDKN2B", "AKT1", "AKT2", "AKT3"
    ]  # fmt: skip


def test_a_gene_outside_the_run_is_not_taken_for_another(read):
    symbols, account = read("PSMA1\nSPP2\nFCRLB\nMS4A10\nSpp2\n6694\nnonesuch")
    assert symbols == ["PSMA1"]
    assert account["a gene that is not in this run"] == ["SPP2", "FCRLB", "MS4A10", "Spp2", "6694"]
    assert account["not recognised"] == ["nonesuch"]


def test_each_match_is_reported_as_what_it_is(read):
    assert read("ENSG00000141510\nENSG00000135679\nP38398") == (["TP53", "MDM2", "BRCA1"], {})
    assert read("mdm2 Her2 p53")[1] == {
        "matched in another letter case": ["mdm2 → MDM2"],
        "matched by a synonym": ["Her2 → ERBB2", "p53 → TP53"],
    }
