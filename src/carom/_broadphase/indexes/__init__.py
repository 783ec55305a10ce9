"""Structures that last from frame to frame, and find the proxies in a region."""
