"""What every question is asked about: convex pieces, placed in the world."""
