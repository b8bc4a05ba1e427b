"""Studies of whole populations over generations, each beside controls."""
