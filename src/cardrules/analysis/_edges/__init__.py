"""House edges and effects of removal, for one box off the top of a shoe."""
