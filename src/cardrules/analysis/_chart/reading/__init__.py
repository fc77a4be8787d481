"""Reading a chart as people publish and type it.

``lines`` cuts the text into fields. ``layout`` finds the hands and cells among them, by the
spellings in ``labels``. ``meaning`` turns a cell into plays, by the spellings in ``plays``, and
``reader`` puts the chart together.

Tolerance is safe because of two rules. Every cell that the rules have must be found, with one
meaning, so a misread label or a line wrongly taken for a note shows as a gap or a clash. And
whatever another reader might take otherwise goes into ``Assumptions``, to be warned of.
"""
