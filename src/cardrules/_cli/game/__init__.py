"""The terminal game. It saves each move before showing it, and shows only what a view holds."""
