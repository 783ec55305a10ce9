"""Small values that cross the public interface, and the checks on what users pass in."""
