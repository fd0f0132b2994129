//! Kernels for games that split heaps.
