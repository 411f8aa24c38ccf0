"""Tests compiled theorems: the counterexample search, examples and near misses."""
