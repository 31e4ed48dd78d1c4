"""Practice sets, fair marking and a terminal tutor for correlation and regression."""
