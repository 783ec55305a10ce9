"""What the Tiled and LDtk readers share: the `Level` that they return, their limits, and checked access to files."""
