"""The reference implementation, one module per step. `site_src/js/method/` mirrors it.

Both implementations sum in the same order and compute scores without trigonometric functions, so
their floating-point rounding is identical.
"""
