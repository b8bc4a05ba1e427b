"""Schemas and loaders for levels, species, parts and meshes."""
