"""Text for people to read. Nothing here knows about dice."""
