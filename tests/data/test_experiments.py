"""What each tool's table is taken for."""

import numpy as np
import pandas as pd
import pytest
import xlsxwriter

from bioaxes.data.experiments.comparisons import Choice
from bioaxes.data.experiments.reading import read_experiment
from bioaxes.errors import BioaxesError

ROWS = 300


@pytest.fixture(scope="module")
def made(human):
    """A whole experiment, from which each tool's table is written."""
    rng = np.random.default_rng(0)
    genes = human.genes.sample(ROWS, random_state=0).reset_index()
    z = np.concatenate([rng.normal(6, 0.5, 20), rng.normal(-6, 0.5, 10), rng.normal(0, 0.6, 270)])
    p = np.exp(-(z**2) / 2)
    return pd.DataFrame(
        {"gene": genes["symbol"], "entrez": genes["entrez"], "z": z, "lfc": z / 3, "p": p}
        | {"q": np.minimum(p * 10, 1), "size": rng.uniform(10, 900, ROWS), "chi": z**2}
        | {"low": np.where(z < 0, p, 1), "high": np.where(z > 0, p, 1)}
    )


@pytest.fixture
def read(human, write):
    def read(source, name="table.txt", **choice):
        source = write(name, source) if isinstance(source, str | bytes | list) else source
        return read_experiment(source, human.dataset.gene_index, Choice(**choice)).conditions

    return read


def titled(made, titles):
    pairs = [pair.split("=") for pair in titles.split(",")]
    return made[[own for _, own in pairs]].set_axis([title for title, _ in pairs], axis=1)


DESEQ2 = "=gene,baseMean=size,log2FoldChange=lfc,stat=z,pvalue=p,padj=q"
TOOLS = {
    DESEQ2: "stat",
    "=gene,baseMean=size,log2FoldChange=lfc,stat=chi,pvalue=p,padj=q": "signed −log₁₀ pvalue",
    "GeneID=entrez,logFC=lfc,logCPM=size,F=chi,PValue=p,FDR=q": "signed −log₁₀ PValue",
    "ID=gene,logFC=lfc,AveExpr=size,t=z,P.Value=p,adj.P.Val=q,B=chi": "t",
    "p_val=p,avg_log2FC=lfc,pct.1=p,p_val_adj=q,gene=gene": "signed −log₁₀ p_val",
    "names=gene,scores=z,logfoldchanges=lfc,pvals=p,pvals_adj=q": "scores",
    "Gene=gene,sgRNA=size,day9|beta=lfc,day9|z=z,day9|p-value=p,day9|fdr=q": "day9|z",
    "id=gene,neg|score=low,neg|fdr=low,pos|score=high,pos|fdr=high": (
        "log₁₀ of neg|score over pos|score"
    ),
    "gene=gene,mine=z": "mine",
}


@pytest.mark.parametrize("titles", TOOLS)
def test_a_whole_table_is_ranked_with_up_on_top(read, made, titles):
    table = titled(made, titles)
    for source in table.to_csv(index=False), table:
        (given,) = read(source)
        assert (given.listed, given.measure, given.is_whole) == (None, TOOLS[titles], True)
        assert given.entries.tolist() == made["entrez" if "entrez" in titles else "gene"].tolist()
        assert np.array_equal(np.argsort(given.values), np.argsort(made["z"]))


def test_a_table_gives_one_result_however_it_was_saved(read, made):
    table = titled(made, DESEQ2)
    of_r = table.set_index("").to_csv(sep="\t", index_label=False, quoting=2)
    for text in (
        of_r,
        table.to_csv(index=False, sep=";", decimal=","),
        table.to_csv(index=False, sep="\t", lineterminator="\r\n").encode("utf-16"),
        "Gene,,Test,,,\n" + table.to_csv(index=False),
        "# DESeq2 1.38\nTreated against control\n\n" + table.to_csv(index=False),
        "\ufeff" + table.reset_index().rename(columns={"": "gene"}).to_csv(index=False),
    ):
        (given,) = read(text)
        assert given.entries.tolist() == made["gene"].tolist()
        np.testing.assert_allclose(given.values, made["z"])


def test_a_cut_off_or_a_filter_makes_a_list(read, made):
    table, sides = titled(made, DESEQ2), [1] * 20 + [-1] * 10
    (cut,) = read(table, cutoff=0.05)
    assert (cut.listed.tolist(), cut.is_whole, cut.rule) == (sides + [0] * 270, True, "padj ≤ 0.05")
    (by_size,) = read(table, column="log2foldchange", cutoff=1.2)
    assert np.array_equal(by_size.listed, cut.listed)
    assert read(table, column="log2FoldChange")[0].measure == "log2FoldChange"
    for filtered in table[:30], table[["", "log2FoldChange"]][:30]:
        (given,) = read(filtered.to_csv(index=False))
        assert (given.listed.tolist(), given.is_whole) == (sides, False)
    with pytest.raises(BioaxesError, match=r"no column of numbers called 'lfc'. Choose from baseM"):
        read(table, column="lfc")


def test_conditions_come_from_clusters_columns_sheets_and_files(read, made, write, tmp_path):
    table = titled(made, "names=gene,scores=z,pvals=p")
    long = pd.concat([table.assign(group="B"), table.assign(group="T", scores=-made["z"])])
    wide = pd.DataFrame({"gene": made["gene"], "t_B": made["z"], "t_T": -made["z"], "n": 7})
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        book.add_worksheet("Notes").write_column(0, 0, ["Made on Monday", "By the core facility"])
        for name, own in long.groupby("group"):
            sheet = book.add_worksheet(name)
            for at, title in enumerate(table):
                sheet.write_column(0, at, [title, *own[title]])
    files = [write(f"{name}.csv", own.to_csv(index=False)) for name, own in long.groupby("group")]
    matrix = wide.drop(columns="n").set_axis(["gene", "B", "T"], axis=1)
    texts = [own.to_csv(index=False) for own in (long, wide, matrix)]
    series = dict(matrix.set_index("gene").items())
    for source in *texts, tmp_path / "book.xlsx", tuple(files), series:
        first, second = read(source)
        assert (first.name, second.name, first.listed) == ("B", "T", None)
        np.testing.assert_allclose([first.values, -second.values], [made["z"]] * 2)


def test_a_column_of_classes_does_not_split_a_whole_table(read, made):
    table = titled(made, DESEQ2).assign(group=np.where(made["q"] < 0.05, "changed", "same"))
    assert [len(given.entries) for given in read(table)] == [ROWS]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("lists.gmt", "up\tabout\tTP53\tMDM2\tATM\ndown\t\tEGFR\tKRAS\n"),
        ("lists.txt", "up\tabout\tTP53\tMDM2\tATM\ndown\tna\tEGFR\tKRAS\n"),
        ("lists.csv", "up,down\nTP53,EGFR\nMDM2,KRAS\nATM,\n"),
        ("lists.csv", "gene,list\nTP53,up\nMDM2,up\nATM,up\nEGFR,down\nKRAS,down\n"),
    ],
)
def test_several_lists_stay_apart(read, name, content):
    found = {given.name: given.entries.tolist() for given in read(content, name)}
    assert found == {"up": ["TP53", "MDM2", "ATM"], "down": ["EGFR", "KRAS"]}


@pytest.mark.parametrize(
    "content",
    [
        "symbol,ensembl\nTP53,ENSG00000141510\nMDM2,ENSG00000135679\nATM,ENSG00000149311\n",
        "gene,fold\nTP53,2.5\nMDM2,3.1\nATM,1.2\n",
        "TP53, MDM2\nATM\n",
    ],
)
def test_a_short_table_is_one_plain_list(read, content):
    (given,) = read(content)
    assert (given.entries.tolist(), given.listed.tolist()) == (["TP53", "MDM2", "ATM"], [1] * 3)


def test_saint_gives_a_list_for_each_bait(read):
    preys = [("PSMA1", 0), ("PSMA2", 0.01), ("KRT1", 0.7)]
    rows = [[bait, f"p{gene}", gene, "4|5", q] for bait in ("MYC", "MAX") for gene, q in preys]
    found = read([["Bait", "Prey", "PreyGene", "Spec", "BFDR"], *rows])
    assert [(own.name, own.listed.tolist()) for own in found] == [
        ("MYC", [1, 1, 0]),
        ("MAX", [1, 1, 0]),
    ]


def test_too_many_conditions_are_refused(read):
    with pytest.raises(BioaxesError, match="201 conditions, and the limit is 200"):
        read([[f"set{n}", "", "TP53"] for n in range(201)], "sets.gmt")


def test_a_large_table_of_unknown_columns_is_never_a_list_of_hits(read, human):
    counts = np.random.default_rng(0).poisson(50, (6000, 2))
    table = pd.DataFrame(counts, columns=["a", "b"]).assign(gene=human.genes["symbol"])
    (given,) = read(table.to_csv())
    assert (given.listed, given.measure) == (None, "a")


def test_two_names_of_the_same_genes_are_not_two_lists(read):
    assert len(read("name,ens\nTP53,ENSG00000141510\nMDM2,ENSG00000135679\n")) == 1


def test_numbers_that_cannot_be_read_are_refused(read, made):
    text = titled(made, DESEQ2).to_csv(index=False).replace(",-6.", ",(6.")
    with pytest.raises(BioaxesError, match=r"line 2\d: '\(6.\d+' in stat is not a number"):
        read(text)
