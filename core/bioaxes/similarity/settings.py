"""The Similarity lens's inputs, parameters and views."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from bioaxes.data.settings import ASPECTS, ReadSettings, Sources
from bioaxes.semantics.measure_names import TERM_MEASURES
from bioaxes.settings import Settings

SHIPPED_RUN = "similarity-human"
MODEL = "deepsimdef"
SET_MEASURES = {"simgic": "simGIC", "simui": "simUI"}
MEASURES = {MODEL: "deepSimDEF"} | TERM_MEASURES | SET_MEASURES
COMBINATIONS = {"bma": "BMA", "pooled": "pooled", "weighted": "weighted"}
COMBINATIONS |= {"max": "MAX", "avg": "AVG"}
FOR_PAIRS, FOR_RANKING = "bma", "weighted"
"""The default combinations. BMA is the usual figure, but ranks barely annotated genes first."""
RIDGE, JACCARD = "Ridge control", "Jaccard control"
METRICS = {
    "f1": "F1",
    "auroc": "AUROC",
    "f1_matched": "F1, degree-matched",
    "auroc_matched": "AUROC, degree-matched",
    "pearson": "Pearson r",
    "spearman": "Spearman ρ",
}
ASPECT_NAMES = {aspect: name.replace("_", " ") for aspect, name in ASPECTS.items()}
ANNOTATION_ROLES = "annotations", "annotations_2", "annotations_3"

TermMeasureName = Literal["resnik", "lin", "jiang", "grasm", "aic", "wang", "simdef"]
MeasureName = Literal["deepsimdef", TermMeasureName, "simgic", "simui"]
Combination = Literal["bma", "pooled", "weighted", "max", "avg"]
Aspect = Literal["all", "BP", "MF", "CC"]
WithOrWithout = Literal["with", "without"]


def _of(model: type[Settings], name: str) -> Any:
    return model.model_fields[name]


class _AnyCase(Settings):
    @field_validator("aspect", "measure", "combine", "iea", mode="before", check_fields=False)
    @classmethod
    def _any_case(cls, value: Any) -> str | None:
        if value is None:
            return None
        text = str(value).strip()
        return text.upper() if text.upper() in ASPECTS else text.lower()


class AnnotationSources(Settings):
    """The files that say what genes do."""

    species: str | None = _of(Sources, "species")
    annotations: Path | None = Field(
        None,
        title="Annotations",
        description="gene2go, GAF, a table of genes and terms, or lines of 'ID symbol term …'.",
    )
    annotations_2: Path | None = Field(
        None, title="More annotations", description="A second file, such as another aspect's."
    )
    annotations_3: Path | None = Field(None, title="Yet more", description="A third file.")
    ontology: Path | None = _of(Sources, "ontology")
    genes: Path | None = _of(Sources, "genes")
    bigrams: Path | None = Field(
        None,
        title="Bigram counts",
        description="Two words and a count in each row, as from MEDLINE, in place of GO's own.",
    )

    @field_validator("species")
    @classmethod
    def _known_species(cls, name: str | None) -> str | None:
        return Sources.checked({"species": name}).species


class SimilaritySources(AnnotationSources):
    pairs: Path | None = Field(
        None,
        title="Gene pairs",
        description="Two genes in each row, with a label (1 or 0) or a number to predict.",
    )
    network: Path | None = Field(
        None,
        title="Network",
        description="In place of pairs: a network whose edges are to be told from non-edges.",
    )


class AnnotationSettings(_AnyCase):
    """What to keep of the annotations."""

    iea: WithOrWithout = Field(
        "with", title="Electronic annotations", description="With or without the IEA evidence code."
    )
    evidence: str = Field(
        "all", title="Evidence codes", description=_of(ReadSettings, "evidence").description
    )
    relations: Literal["is_a,part_of", "is_a"] = Field(
        "is_a,part_of", title="Relations", description="The links that lead to a term's ancestors."
    )
    taxon: int | None = _of(ReadSettings, "taxon")
    columns: str | None = _of(ReadSettings, "columns")

    @model_validator(mode="after")
    def _readable(self) -> "AnnotationSettings":
        self.reading()
        return self

    def reading(self) -> ReadSettings:
        return ReadSettings.take(self.model_dump(exclude={"aspect"}))


class SimilaritySettings(AnnotationSettings):
    aspect: Aspect = Field(
        "all", title="Aspects", description="One aspect gives a single-channel network."
    )
    target: str | None = Field(
        None,
        title="Value column",
        description="The pairs' column to predict, by name or number; by default the first.",
    )
    negatives: Literal["uniform", "matched", "both"] | None = Field(
        None,
        title="Negatives to train on",
        description="Uniform (or the file's own), degree-matched, or half of each. By default the "
        "file's own if it has any, and otherwise both.",
    )
    vectors: Literal["pretrained", "random"] = Field(
        "pretrained", title="Term vectors", description="What the network's term vectors start as."
    )
    overlaps: WithOrWithout = Field(
        "with",
        title="Overlap inputs",
        description="Whether the network also sees how much the genes' terms overlap.",
    )
    folds: int = Field(
        10,
        ge=2,
        le=20,
        title="Folds",
        description="Blocks of genes. Training holds out one; evaluation, each in turn.",
    )
    epochs: int = Field(
        60, ge=1, le=1000, title="Most epochs", description="Training stops here, if not earlier."
    )
    seed: int = Field(0, ge=0, lt=2**32, title="Seed", description="For the folds and training.")
    min_score: int = _of(ReadSettings, "min_score")
    interactions: Literal["physical", "all"] = _of(ReadSettings, "interactions")


class Goal(Settings):
    goal: Literal["train", "evaluate", "prepare"] = Field(
        "train",
        title="What to do",
        description="Evaluation trains one model for each fold, and keeps the first.",
    )


class Method(_AnyCase):
    """How to score two genes."""

    measure: MeasureName | None = Field(
        None, description="By default the run's model if it has one, and otherwise lin."
    )
    combine: Combination | None = Field(
        None,
        description="How a term measure's scores become the genes': the mean of each gene's "
        "average best match (bma), of all their best matches (pooled), or of these by the terms' "
        "information (weighted); the maximum; or the average. By default bma, and weighted for a "
        "ranking.",
    )
    aspect: Aspect = Field("all", description="One aspect of GO, or the mean of all.")
    iea: WithOrWithout = Field("with", description="With or without electronic annotations.")


class SimilarityView(Method):
    gene: str = Field("", description="The gene to show.")
    other: str = Field("", description="The gene to compare it with.")
    genes: str = Field("", description="The genes of a heatmap, separated by commas or spaces.")
    term: str = Field("", description="The term to show, by ID or name.")
    axis: int | None = Field(None, ge=0, description="The axis whose genes to compare.")
    atlas: str = Field("human", description="The run that has this axis.")
    metric: str = Field("", description="The metric to draw, as in scores.tsv.")
    pairs: str = Field("", description="A file with two genes in each row, to score.")
    measures: str = Field("", description="The measures to score them by, separated by commas.")
    columns: str = Field("", title="Gene columns", description="Their two columns of genes.")

    @property
    def method(self) -> dict[str, Any]:
        return self.model_dump(include=set(Method.model_fields))
