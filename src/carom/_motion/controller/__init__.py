"""The parts of one move. Each is a function of the solids, the settings and the path so far."""
