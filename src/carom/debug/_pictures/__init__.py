"""A frame's drawing, apart from any target: figures, marks, labels and views."""
