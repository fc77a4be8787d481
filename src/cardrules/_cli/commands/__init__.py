"""The commands: ``cardrules NAME`` runs ``NAME_command`` in ``NAME.py``, imported only then."""
