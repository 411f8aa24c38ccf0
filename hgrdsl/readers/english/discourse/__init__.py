"""What has been spoken of so far, and what has been said of it."""
