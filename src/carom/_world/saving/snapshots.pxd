from ..step.stepper cimport Stepper
from ..storage cimport saved_rows
from ..storage.saved_rows cimport SavedRows
from ..storage.store cimport Store

cpdef capture(Store store, Stepper stepper)
cpdef restore(Store store, Stepper stepper, SavedRows rows, step)
