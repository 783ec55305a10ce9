"""A world's colliders, and the logs of their changes. Only this package writes them."""
