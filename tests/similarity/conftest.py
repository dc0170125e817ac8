import pytest

import bioaxes
from bioaxes.similarity.running import evaluate_similarity


@pytest.fixture(scope="session")
def shipped():
    return bioaxes.load("similarity-human")


@pytest.fixture(scope="session")
def toy_files(toy):
    return {role: toy[role] for role in ("annotations", "ontology", "genes")}


@pytest.fixture(scope="session")
def evaluated(toy, toy_files, tmp_path_factory):
    """Two folds on the made-up organism's network, and what the job reported."""

    class Progress(list):
        def __call__(self, stage, done):
            self.append((stage, done))

        measured = __call__

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BIOAXES_HOME", str(tmp_path_factory.mktemp("home")))
        options = {"network": toy["network"], "folds": 2, "epochs": 6, "progress": Progress()}
        return evaluate_similarity(**toy_files, **options), options["progress"]
