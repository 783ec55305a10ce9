cdef inline Geometry* allocate(
    Block block, Py_ssize_t arc_count, Py_ssize_t piece_count, Py_ssize_t node_count, Py_ssize_t seed_count
) except NULL nogil:
    cdef size_t size = sizeof(Geometry) + arc_count * sizeof(Arc) + piece_count * sizeof(Piece) + node_count * sizeof(Node)
    cdef Geometry* geometry = <Geometry*>memory.room(block, size + seed_count * 16, 1)
    geometry.pieces = <Piece*>(geometry + 1)
    geometry.arcs = <Arc*>(geometry.pieces + piece_count)
    geometry.nodes = <Node*>(geometry.arcs + arc_count)
    geometry.seeds = <double complex*>(geometry.nodes + node_count)
    return geometry

cdef inline void prefetch(Geometry* geometry) noexcept nogil:
    cdef int line
    for line in range(1, 6):
        memory.prefetch(<char*>geometry + 64 * line)

cdef inline Geometry* geometry_in(Block block) noexcept nogil:
    return <Geometry*>block.data
