"""Snapshots, and the records in pickles."""
