from ..storage.saved_rows cimport SavedRows

cpdef capture(Store store, Stepper stepper)
cpdef restore(Store store, Stepper stepper, SavedRows rows, step)
