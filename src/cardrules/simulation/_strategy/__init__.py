"""The default strategies, and the questions by which the kernel tabulates any strategy."""
