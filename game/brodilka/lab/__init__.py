"""Headless runs, scripted players, plots and sweeps."""
