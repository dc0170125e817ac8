from bioaxes.similarity.metrics import by_method
from bioaxes.similarity.running import train_similarity
from similarity.paper import annotations, pairs_file
from support import needs_reference


@needs_reference
def test_two_epochs_on_the_papers_yeast_interactions_beat_every_other_method():
    run = train_similarity(annotations=annotations(), pairs=pairs_file("ppi"), folds=6, epochs=2)
    assert (run.summary["genes"], run.summary["pairs"]) == (4591, 50_134)
    f1 = by_method(run.scores)["f1"]
    assert f1.index[0] == "deepSimDEF"
    assert f1["deepSimDEF"] >= 0.9
    # The controls, as measured independently on ten folds: 0.820 and 0.845.
    assert abs(f1["Ridge control"] - 0.82) < 0.03
    assert abs(f1["Jaccard control"] - 0.845) < 0.03
