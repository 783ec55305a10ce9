"""The overlay of polygons, behind fill rules, unions, differences and intersections."""
