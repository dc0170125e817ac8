"""The compiled loop behind long lists of pairs."""

from bioaxes.arrays import Array
from bioaxes.parallel import kernel


@kernel
def shared_by_pairs(
    starts: Array,
    ancestors: Array,
    information: Array,
    first: Array,
    second: Array,
    marked: Array,
    shared: Array,
) -> None:
    """Fill in each pair's most informative common ancestor. `marked` starts as zeros."""
    last = -1
    for pair in range(len(first)):
        if first[pair] != last:
            if last >= 0:
                for at in range(starts[last], starts[last + 1]):
                    marked[ancestors[at]] = 0
            last = first[pair]
            for at in range(starts[last], starts[last + 1]):
                marked[ancestors[at]] = information[ancestors[at]]
        best = marked[ancestors[starts[second[pair]]]]
        for at in range(starts[second[pair]] + 1, starts[second[pair] + 1]):
            value = marked[ancestors[at]]
            best = value if value > best else best
        shared[pair] = best
