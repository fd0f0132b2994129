//! Two-player games that are not played on heaps.
