"""The process, and how things look in Discord."""
