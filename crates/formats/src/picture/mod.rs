//! Pictures of a world: PNG, SVG and GIF.
