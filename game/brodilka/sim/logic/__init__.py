"""What there is to do in a level."""
