//! Kernels for finite subtraction sets.
