import pytest

import bioaxes


@pytest.fixture(scope="session")
def shipped():
    return bioaxes.load("facets-human")


@pytest.fixture
def files(toy):
    return {role: toy[role] for role in ("network", "annotations", "ontology", "genes")}
