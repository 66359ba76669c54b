//! Results as `--json` gives them, and as the Python package does.

mod sat;
mod study;

pub use sat::*;
pub use study::*;
