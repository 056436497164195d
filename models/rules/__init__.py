"""Plain functions and typed data: no database, clock or global random."""
