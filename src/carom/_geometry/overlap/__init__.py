"""Do two bodies share a point?"""
