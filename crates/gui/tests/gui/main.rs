//! The application without a display: the session by command, and the real widgets by pointer and key.

mod camera;
mod editing;
mod files;
mod model;
mod process;
mod store;
mod support;
mod time;
mod widgets;
