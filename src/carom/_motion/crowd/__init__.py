"""The controller over the rows of a batch, and the separation of its members."""
