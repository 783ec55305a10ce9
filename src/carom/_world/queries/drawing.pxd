cpdef list in_view(Store store, double min_x, double min_y, double max_x, double max_y)
cpdef list cells(Store store)
