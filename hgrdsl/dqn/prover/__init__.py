"""The part of the learnt policy that guides the prover: its auxiliary points, and its theorems."""
