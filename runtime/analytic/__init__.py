"""The method of last resort: theorems turn the givens into equations in coordinates."""
