//! Kernels for infinite subtraction sets.
