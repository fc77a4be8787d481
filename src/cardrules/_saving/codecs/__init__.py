"""Codecs: how each value is written as JSON data and read back, in the present format.

Each spells its keys out, so that a change to a class cannot change the format unnoticed.
"""
