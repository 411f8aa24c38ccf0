"""Methods for polynomial equations that elimination alone cannot solve."""
