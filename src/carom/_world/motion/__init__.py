"""The character controller: what one body does among solids. It moves a copy of the body, never the collider."""
