"""What every other layer stands on: array types, errors, files, the clock, record tables and kernels."""
