# Write the tables that Seurat's users export. Made with Seurat 5.5.1. Run this in its folder.
library(Seurat)
counts <- as.matrix(read.csv("counts.csv.gz", row.names = 1, check.names = FALSE))
cells <- NormalizeData(CreateSeuratObject(as(counts, "dgCMatrix")))
cells <- RunPCA(ScaleData(FindVariableFeatures(cells, nfeatures = 100)), npcs = 10)
cells <- FindClusters(FindNeighbors(cells, dims = 1:10))
cells <- RunUMAP(cells, dims = 1:10, reduction.name = "umap.harmony")
# data.frame turns the barcodes' hyphens into points.
write.table(data.frame(GetAssayData(cells, layer = "data")), gzfile("seurat_data.txt.gz"))
write.csv(Embeddings(cells, "umap.harmony"), "seurat_umap.csv")
write.csv(cbind(cells[[]], Embeddings(cells, "umap.harmony")), "seurat_meta.csv")
