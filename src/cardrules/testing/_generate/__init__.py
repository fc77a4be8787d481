"""Generating rules, tables and calls."""
