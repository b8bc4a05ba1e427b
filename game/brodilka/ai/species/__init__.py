"""Species files as the flat tables that the brain reads."""
