"""The data that the compiler hands to the runtime: terms, theorems, plans and problems."""
