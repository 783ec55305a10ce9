"""Storage, the three-stage pair search, queries, events, batches and snapshots."""
