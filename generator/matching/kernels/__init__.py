"""Compiled all-pairs kernels. This is the only package that imports Numba.

Each `compute_*_totals` kernel computes one batch of the distance matrix, and takes:

    points: All series, concatenated.
    spans: The [start, end) of each series in `points`.
    column_indices: Consecutive indices into `spans`; at most as many as a vector has lanes.
    row_indices: Indices into `spans`, each greater than `column_indices[0]`.
    stop_flag: A one-element array. The kernel returns early once it is true.

It returns the total path costs, with shape (len(row_indices), len(column_indices)). Only entries
whose column index is less than their row index are computed.
"""
