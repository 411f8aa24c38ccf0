"""The closure's proofs: traced back from the goal, checked exactly, and told as chains."""
