"""Who is alive: rows, ids, genomes, birth and removal."""
