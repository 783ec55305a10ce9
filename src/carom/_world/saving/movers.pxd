cimport cython
from ..._values cimport convert
from ..motion cimport character as characters, state as states
from ..motion.character cimport Character
from ..storage cimport contact_rows
from ..storage.store cimport Store

@cython.locals(character=Character)
cdef dict write(Store store)
cdef int read(Store store, dict moves, stored) except -1
