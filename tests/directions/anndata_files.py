"""Writing .h5ad part by part, since anndata 0.12 reads but cannot write pandas 3's strings."""

import numpy as np
import pandas as pd


def write_h5ad(path, samples, genes, labels, **parts):
    import h5py
    from anndata.io import write_elem

    obs, var = (pd.DataFrame(index=pd.Index(list(own), dtype=object)) for own in (samples, genes))
    for name, values in labels.items():
        obs[name] = pd.Categorical(values, pd.Index(np.unique(values).tolist(), dtype=object))
    with h5py.File(path, "w") as file:
        for name, part in (parts | {"obs": obs, "var": var}).items():
            write_elem(file, name, part)
