"""What is written over the view during play."""
