//! The pictures of sequences and tables.
