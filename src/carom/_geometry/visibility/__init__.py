"""What can be seen from one point."""
