import io

import numpy as np
import pandas as pd
import pytest

import bioaxes
from bioaxes.data.genes import AMBIGUOUS, UNKNOWN, Gene, GeneIndex
from bioaxes.errors import InputError
from embedding.literal_embedding import literal_ppmi

GENES = [
    Gene("dl", "1"),
    Gene("Dl", "2"),
    Gene("nan", "3", synonyms=["dl", "shared"]),
    Gene("TP53", "7157", ids=["ENSG00000141510", "P04637"], synonyms=["p53", "shared"]),
    Gene("SEPTIN2", "4735", synonyms=["SEPT2"]),
    Gene("SEPTIN6", "23157", synonyms=["SEP2"]),
    Gene("MARCHF2", "51257"),
    Gene("MTARC2", "54996"),
    Gene("apr-1", "9"),
    Gene("POU5F1", "5460", synonyms=["OCT4"]),
]
INPUTS = {"network": "TP53 MDM2\nMDM2 TERT\n", "annotations": "TP53\tGO:0000003\n"}


@pytest.mark.parametrize(
    ("names", "symbol"),
    [
        (["dl"], "dl"),
        (["Dl"], "Dl"),
        (["nan", "NAN"], "nan"),
        (["7157", "tp53", "P53", "ENSG00000141510.17", "UniProtKB:P04637-2"], "TP53"),
        (["2-Sep", "02-SEP", "Sep-02", "2024-09-02", "9/2/2024", "2.9.24", "2-Sep-24"], "SEPTIN2"),
        (["1-Apr"], "apr-1"),
        (["4-Oct"], "POU5F1"),
        (["DL", "shared", "2-Mar"], AMBIGUOUS),
        (["9-Jan", "TP54", "7158", "MIM:7157"], UNKNOWN),
    ],
)
def test_names_find_their_gene(names, symbol):
    for name in names:
        number, _ = GeneIndex(GENES).find(name)
        assert (GENES[number].symbol if number >= 0 else number) == symbol, name


def test_the_users_ids_are_kept_and_every_repair_is_reported(dataset):
    network = "P04637 mdm2\nmdm2 2-Sep\n2-Sep 2-Mar\nTP53 mystery\nTP53 TERT\nTERT BRCA1\n"
    read = dataset(**INPUTS | {"network": network})
    assert dict(read.genes[["gene", "symbol"]].to_numpy()) == {
        "TP53": "TP53", "mdm2": "MDM2", "2-Sep": "SEPTIN2", "2-Mar": "2-Mar", "mystery": "mystery",
        "TERT": "TERT", "BRCA1": "BRCA1",
    }  # fmt: skip
    assert {entry.reason: entry.examples for entry in read.report.files[0].notes} == {
        "matched in another letter case": ["mdm2 → MDM2"],
        "matched from a spreadsheet's date": ["2-Sep → SEPTIN2"],
        "matched to no gene, as several fit": ["2-Mar"],
        "in no gene table, and kept unchanged": ["2-Mar", "mystery"],
        "joined with another name of the same gene": ["TP53 = P04637"],
    }


def test_neither_row_order_nor_kind_of_id_changes_the_result(toy, write):
    rows = [line.split() for line in toy["network"].read_text().splitlines()]
    symbols = [[f"TOY{int(gene) - 9_000_000}" for gene in reversed(row)] for row in reversed(rows)]
    theirs = bioaxes.run(**toy | {"network": write("symbols.tsv", symbols)}, fresh=True)
    pd.testing.assert_frame_equal(theirs.terms, bioaxes.run(**toy, fresh=True).terms)


@pytest.mark.parametrize(
    "table",
    [
        "Gene stable ID;Gene name;Alias\nG1;abc;x, y\n",
        "#string_protein_id\tpreferred_name\tprotein_size\nG1\tabc\t180\n",
        "Gene stable ID,Protein stable ID,Gene name\nG0,P1,abc\nG0,G1,abc\n",
        "From\tTo\nG1\tabc\n",
        [["entrez", "alias", "symbol", "uniprot", *"klmnopqrs"], [5, "", "abc", "G1", *"-" * 9]],
    ],
)
def test_gene_tables_of_ones_own(dataset, table):
    read = dataset(network="G1 G2\nG2 G3\n", annotations="abc\tGO:0000003\n", genes=table)
    assert read.genes.query("gene == 'G1'")["symbol"].tolist() == ["abc"]
    assert read.report.annotated_genes == 1


@pytest.mark.parametrize(
    "file",
    [
        "# Alliance\n#\nHGNC:11998\tTP53\tGuards, the genome.\n"
        "HGNC:1\tMDM2\tNo description available\n",
        'Description,Gene\n"Guards, the genome.",7157\n',
        [[9606, 7157, "TP53", *"-----", "Guards, the genome.", *"------"]],
    ],
)
def test_descriptions_replace_the_names_of_their_genes(dataset, file):
    read = dataset(**INPUTS, descriptions=file)
    texts = dict(zip(read.genes["symbol"], read.gene_texts, strict=True))
    assert (texts["TP53"], texts["MDM2"]) == ("Guards, the genome.", "MDM2 proto-oncogene")


def npz(**arrays):
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return "vectors.npz", buffer.getvalue()


@pytest.mark.parametrize(
    "file",
    [
        "3 2\nTERT 1.5 -2\n7157 3e0 4\nother 5 6\n",
        "TERT 1.5 -2\ntp53 3 4\n",
        ",0,1\nTERT,1.5,-2\nTP53,3,4\n",
        "gene;0;1\nTERT;1,5;-2\nTP53;3;4\n",
        '"V1" "V2"\n"TERT" 1.5 -2\n"TP53" 3 4\n',
        npz(IDs=["TERT", "TP53"], data=[[1.5, -2], [3, 4]]),
    ],
)
def test_outside_embeddings_are_put_in_the_networks_order(dataset, file):
    read = dataset(**INPUTS, embedding=file)
    vectors = dict(zip(read.genes["symbol"], read.embedding.tolist(), strict=True))
    assert vectors == {"TERT": [1.5, -2], "TP53": [3, 4], "MDM2": [0, 0]}


@pytest.mark.parametrize(
    ("file", "message"),
    [
        ("5 2\nTERT 1 2\nTP53 3 4\n", "announces 5 vectors but has 2"),
        ("TERT 1 3\nMDM2 1\nTP53 3 4\n", "line 2: expected 2 numbers but found 1"),
        ("TERT 1 3\nMDM2 1 NA\nTP53 3 4\n", "line 2: expected a number but found 'NA'"),
        ("x 1 3\ny 3 4\n", "embeds only 0 of the network's 3 genes"),
        (npz(genes=np.array(["TP53"], object), data=[[1, 2]]), "as text, not Python objects"),
        (npz(genes=["TP53"], data=[[1, np.nan]]), "TP53 has a missing or infinite coordinate"),
    ],
)
def test_broken_embeddings_are_explained(dataset, file, message):
    with pytest.raises(InputError, match=message):
        dataset(**INPUTS, embedding=file)


def test_an_outside_embedding_gets_the_pseudoinverse_basis(toy, write):
    own = bioaxes.run(**toy)
    vectors = own.embedding - own.embedding.mean()
    given = write(*npz(genes=own.genes["gene"].tolist(), vectors=vectors))
    atlas = bioaxes.run(**toy, embedding=given)
    literal = literal_ppmi(atlas.dataset.adjacency).T @ np.linalg.pinv(vectors.T)
    np.testing.assert_allclose(atlas.basis, literal, atol=1e-4)
    assert (atlas.settings.method, atlas.summary["supported_axes"]) == ("outside", 8)
