"""What is particular to Geometry3K: its folders, and repairs of the errors in its annotations."""
