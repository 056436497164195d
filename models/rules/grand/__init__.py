"""The Grand Campaign."""
