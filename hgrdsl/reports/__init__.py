"""Text, pictures and pages for people to read."""
