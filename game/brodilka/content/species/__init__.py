"""The formats of species, their traits and their parts."""
