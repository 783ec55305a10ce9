// The buffer that _packing.py writes and the other scripts here read. It is records of 8 numbers:
//   header  two records: end of the scene, end of the panel that follows it, background, fitted to a view,
//           clip x, y, width, height; then the radius of a dot
//   label   -1, x, y, size, align, colour, index of the text, unused
//   mark    place of the figure, x, y, scaled cosine and sine, fill, stroke, line width
// The figures come after the records. Each is its length, the x, y and radius of a circle around it, a serial number,
// and then for each path a role (area, hole, line or dot), a node count and the nodes.
// A node is x, y, radius, start, sweep. A colour is 0xRRGGBBAA, or 0 for none.
{
  RECORD: 8, FIRST: 16, NODE: 5, FIGURE_HEAD: 5, LINE: 2, DOT: 3,
  /** Returns a colour as a little-endian pixel of an ImageData, without its alpha. */
  rgbOf: (color) => (color >>> 24) | ((color >> 8) & 0xff00) | ((color & 0xff00) << 8),
}
