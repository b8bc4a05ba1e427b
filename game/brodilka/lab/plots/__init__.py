"""Pictures of headless runs."""
