"""The browser benchmark: `make bench-web`."""
