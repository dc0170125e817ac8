import numpy as np
import pytest
from scipy.stats import hypergeom

import bioaxes
from bioaxes.axes.saddlepoint import log_p_of_sums
from bioaxes.data.gene_lists import read_gene_list
from bioaxes.errors import BioaxesError
from bioaxes.store.gene_lists import reference, referred

GENES = ["TP53", "MDM2", "SEPTIN2", "EGFR", "BRCA1"]


def named(atlas, pattern):
    symbols = atlas.genes["symbol"]
    return symbols[symbols.str.fullmatch(pattern)].tolist()


@pytest.mark.parametrize(
    ("pattern", "term"),
    [
        (r"RP[LS]\d+[AX]?", "cytoplasmic translation"),
        (r"PSM[ABCD]\d+", "proteasome assembly"),
        (r"SNRP[A-G]\d?|SF3[AB]\d|PRPF\d+|LSM[2-8]", "mRNA splicing, via spliceosome"),
    ],
)
def test_a_complex_finds_the_axis_of_its_function_first(human, pattern, term):
    genes = named(human, pattern)
    first = bioaxes.enrich(human, genes).hits.iloc[0]
    assert term in human.terms_of(first["axis"])["name"].tolist()
    assert first["genes"] == len(behind := set(first["symbols"].split())) > len(genes) / 2
    assert behind <= set(genes)


@pytest.mark.parametrize(("size", "pool"), [(30, None), (500, None), (200, 600)])
def test_random_lists_reach_five_percent_that_often(human, size, pool):
    rng, p = np.random.default_rng(size), []
    ids = human.genes.nlargest(pool or len(human.genes), "partners")["gene"].to_numpy()
    for _ in range(12):
        genes = rng.choice(ids, size, replace=False)
        p.append(bioaxes.enrich(human, genes, background=ids if pool else None).axes["p"])
    assert np.mean(np.less(p, 0.05)) == pytest.approx(0.05, abs=0.012)
    assert np.mean(np.less(p, 0.001)) < 0.003


def test_the_saddlepoint_agrees_with_the_exact_tail_and_with_drawing():
    shared = np.array([4, 8, 20, 39, 40])
    log_p = log_p_of_sums(np.tile([1900, 100], (len(shared), 1)), shared, 40)
    np.testing.assert_allclose(log_p, hypergeom.logsf(shared - 1, 2000, 100, 40), rtol=0.01)

    rng = np.random.default_rng(0)
    scores = np.minimum(rng.geometric(0.25, 300), 30)
    sums = rng.permuted(np.tile(scores, (20_000, 1)), axis=1)[:, :25].sum(axis=1)
    cuts = np.quantile(sums, [0.8, 0.95, 0.99]).astype(int)
    p = np.exp(log_p_of_sums(np.tile(np.bincount(scores), (3, 1)), cuts, 25))
    np.testing.assert_allclose(p, (sums >= cuts[:, None]).mean(axis=1), rtol=0.15)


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


def test_a_wrapped_list_is_no_table_and_mitochondrial_genes_are_found(human, write):
    wrapped = write("genes.txt", "TP53, MT-CO1, XIST\nMDM2, MT-CYB, MALAT1\nMT-COX2\n")
    found = read_gene_list(wrapped, human.dataset.gene_index)
    assert human.genes["symbol"][found.rows].tolist() == ["TP53", "COX1", "MDM2", "CYTB", "COX2"]
    assert found.unrecognised == ["XIST", "MALAT1"]


def test_every_name_is_accounted_for(human):
    found = bioaxes.enrich(human, "TP53 p53 nonesuch NA MDM2", background=GENES[1:])
    assert (found.genes.unrecognised, found.drawn_from) == (["nonesuch"], 5)
    report = found.genes.report
    assert report.rows == len(found.genes.rows) + sum(entry.count for entry in report.dropped)
    assert found.background.report.notes[0].reason == "added from the list"


def test_a_symbol_never_passes_for_another_genes_synonym(human):
    synonyms = human.genes["synonyms"].str.split("|").explode()
    others = synonyms[synonyms != human.genes["symbol"][synonyms.index]]
    assert not others.isin(human.genes["symbol"]).any()


@pytest.mark.parametrize(
    ("genes", "background", "message"),
    [
        ("YAL001C YBR002W", None, r"No gene of the list is in this network \(YAL001C"),
        ("", None, "it is empty"),
        ("results/up/genes.txt", None, "a file's name"),
        (GENES, GENES, "the whole background"),
    ],
)
def test_lists_that_cannot_be_tested_say_why(human, genes, background, message):
    with pytest.raises(BioaxesError, match=message):
        bioaxes.enrich(human, genes, background=background)


def test_a_text_in_an_address_never_names_a_file(write):
    path = str(write("secret.txt", "TP53"))
    assert referred(path) == path
    with pytest.raises(BioaxesError, match="no longer kept"):
        referred(f"upload:{'0' * 64}:{path}")
