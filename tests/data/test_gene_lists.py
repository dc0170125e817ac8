"""Which parts of a list are genes, and which genes they are."""

import pytest

import bioaxes
from bioaxes.data.gene_lists import read_gene_list
from bioaxes.errors import BioaxesError
from bioaxes.store.gene_lists import reference, referred

GENES = ["TP53", "MDM2", "SEPTIN2", "EGFR", "BRCA1"]
THREE = ["TP53", "MDM2", "CHEK2"]


@pytest.fixture
def read(human, write):
    """Read a text as it is, as a file and as the dashboard passes it on, all with one result."""

    def read(text):
        sources = text, write("list.txt", text), referred(reference(text))
        lists = [read_gene_list(source, human.dataset.gene_index) for source in sources]
        symbols = [human.genes["symbol"][found.rows].tolist() for found in lists]
        assert symbols[0] == symbols[1] == symbols[2]
        entries = bioaxes.enrich(human, text).entries
        assert entries["symbol"][entries["used"] & entries["in_network"]].tolist() == symbols[0]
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


@pytest.mark.parametrize(
    "content",
    [
        "TP53\nMDM2\nSEPTIN2\nEGFR\nBRCA1\n",
        "Genes from the screen\n\nSymbol\r\ntp53\r\nMdm2\r\n2-Sep\r\n\r\nEGFR\r\nBRCA1",
        "TP53, MDM2; SEPTIN2\nEGFR BRCA1",
        "TP53,MDM2,SEPTIN2\nEGFR,BRCA1,TP53\n",
        "7157.0\n4193\nENSG00000168385.12\nP00533\nBRCA1\n",
        "7157,4193,4735,1956,672",
        "rank,gene,reads\n" + "".join(f"{n},{g},{9 + n}\n" for n, g in enumerate(GENES, 1)),
        "rank\tentrez\n1\t7157\n2\t4193\n3\t4735\n4\t1956\n5\t672\n",
        '"","x"\n"1","7157"\n"2","4193"\n"3","4735"\n"4","1956"\n"5","672"\n',
        ",0\n0,7157\n1,4193\n2,4735\n3,1956\n4,672\n",
        "7157\t12\n4193\t3\n4735\t40\n1956\t7\n672\t11\n",
        '[1] "TP53" "MDM2" "SEPTIN2"\n[4] "EGFR" "BRCA1"',
        "['TP53', 'MDM2', 'SEPTIN2', 'EGFR', 'BRCA1']",
        "Prey\tHit\n" + "".join(f"{gene}\tyes\n" for gene in GENES),
        "Proteins\tLFQ\nTP53;MDM2\t1.5\nSEPTIN2/EGFR\t2.5\nsp|P38398|BRCA1_HUMAN\t1e5\n",
        "count\tentrez\n1230\t7157\n55\t4193\n983\t4735\n207\t1956\n1017\t672\n",
        "entrez_id,ctrl,treated\n7157,207,983\n4193,55,60\n4735,70,90\n1956,25,47\n672,59,71\n",
        "Genes up in MYC KO\n" + "\n".join(GENES),
        "Upregulated in MYC KO cells\ngene\n" + "\n".join(GENES),
        "symbol,description\n" + "".join(f"{g},binds CDK{n}\n" for n, g in enumerate(GENES, 1)),
        "".join(f"{gene};0,0{n}\n" for n, gene in enumerate(GENES)),
    ],
)
def test_a_list_is_read_however_it_was_saved_or_pasted(human, write, content):
    for source in write("genes.txt", content), referred(reference(content)):
        found = read_gene_list(source, human.dataset.gene_index)
        assert human.genes["symbol"][found.rows].tolist() == GENES
        assert found.unrecognised == []
        entries = bioaxes.enrich(human, source).entries
        assert entries["symbol"][entries["used"]].tolist() == GENES


def test_a_wrapped_list_is_no_table_and_mitochondrial_genes_are_found(human, write):
    wrapped = write("genes.txt", "TP53, MT-CO1, XIST\nMDM2, MT-CYB, MALAT1\nMT-COX2\n")
    found = read_gene_list(wrapped, human.dataset.gene_index)
    assert human.genes["symbol"][found.rows].tolist() == ["TP53", "COX1", "MDM2", "CYTB", "COX2"]
    assert found.unrecognised == ["XIST", "MALAT1"]


def test_a_symbol_never_passes_for_another_genes_synonym(human):
    synonyms = human.genes["synonyms"].str.split("|").explode()
    others = synonyms[synonyms != human.genes["symbol"][synonyms.index]]
    assert not others.isin(human.genes["symbol"]).any()


def test_a_text_in_an_address_never_names_a_file(write):
    path = str(write("secret.txt", "TP53"))
    assert referred(path) == path
    with pytest.raises(BioaxesError, match="no longer kept"):
        referred(f"upload:{'0' * 64}:{path}")
