"""Rebuilding a table."""
