"""Options, files and output that commands share. Users' text is always printed as plain text."""
