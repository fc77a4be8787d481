"""Reads a chart as people publish and type it.

``lines`` cuts the text into fields, ``layout`` finds the hands and cells among them, ``meaning``
turns a cell into actions, and ``reader`` puts the chart together.

Every cell that the rules have must be found, with one meaning, so a misread label shows as a gap
or a clash. A spelling that has two likely meanings is refused.
"""
