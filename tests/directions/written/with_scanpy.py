"""Write the .h5ad files, by the steps of scanpy's tutorials. Made with scanpy 1.11.5.

counts.csv.gz has 120 of the shipped blood cells (Zheng et al. 2017). Run this in its folder.
"""

import pandas as pd
import scanpy as sc
from scipy import sparse

cells = sc.AnnData(pd.read_csv("counts.csv.gz", index_col=0).T.astype("float32"))
cells.X = sparse.csr_matrix(cells.X)
sc.pp.calculate_qc_metrics(cells, percent_top=None, inplace=True)
counts = cells.X.copy()
sc.pp.normalize_total(cells)
sc.pp.log1p(cells)
sc.pp.highly_variable_genes(cells, n_top_genes=60)
sc.pp.pca(cells, 10)
sc.pp.neighbors(cells)
sc.tl.umap(cells)
is_b = cells[:, "CD79A"].X.toarray()[:, 0] > 0
cells.obs["cell_type"] = pd.Series("B", cells.obs_names).where(is_b)
cells.obs.loc[cells[:, "CD3D"].X.toarray()[:, 0] > 0, "cell_type"] = "T"

older = cells.copy()  # Logarithms in raw, and scaled variable genes in X.
older.raw = older
older = older[:, older.var["highly_variable"]].copy()
sc.pp.scale(older, max_value=10)
older.write_h5ad("scanpy_raw.h5ad", compression="gzip")

cells.layers["counts"] = counts  # The counts in a layer, and a map under a name of its own.
cells = cells[:, cells.var["highly_variable"]].copy()
cells.obsm["X_umap.harmony"] = cells.obsm.pop("X_umap")
cells.write_h5ad("scanpy_layer.h5ad", compression="gzip")
