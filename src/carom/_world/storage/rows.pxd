cdef inline Body* saved_body(SavedRow* saved) noexcept nogil:
    return &saved.body

cdef inline Traits* saved_traits(SavedRow* saved) noexcept nogil:
    return &saved.traits

cdef inline Link* link_in(RemovedRow* left) noexcept nogil:
    return &left.link

cdef inline Body* body_in(RemovedRow* left) noexcept nogil:
    return &left.body

cdef inline Traits* traits_in(RemovedRow* left) noexcept nogil:
    return &left.traits

cdef inline Extra* extra_in(RemovedRow* left) noexcept nogil:
    return &left.extra
