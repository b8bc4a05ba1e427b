"""Casts the rays whose answers the walk map keeps."""
