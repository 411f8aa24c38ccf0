"""The numbers that set the runtime's behaviour, by subject, each with its reason."""
