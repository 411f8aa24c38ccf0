"""Writes the certificate of a proof, and the ledger that it is checked against."""
