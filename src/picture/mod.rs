//! Pictures: what they show, and how they become PNG or SVG.
