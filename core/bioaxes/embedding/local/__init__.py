"""The local method: sparse axes, each a group of genes that interact and share their partners.

`affinity` weighs pairs of genes, `tree` proposes groups at every scale, `groups` refines and
chooses among them, and `factors` turns the chosen ones into X ≈ EBᵀ. It draws no random number
and sees no annotation. Its constants were chosen on the human and mouse networks, whole and
thinned.
"""

MOST_LOCAL_AXES = 1500
