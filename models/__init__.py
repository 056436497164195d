"""The rules, and the records of campaigns played by them. Knows nothing of Discord."""
