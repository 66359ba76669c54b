//! The application without a display: the session by command, and the real widgets by pointer and key.

mod building;
mod camera;
mod clipboard;
mod drawing;
mod editing;
mod files;
mod fixtures;
mod folders;
mod keys;
mod model;
mod palette;
mod process;
mod rule_files;
mod sharing;
mod states;
mod store;
mod support;
mod tabs;
mod time;
mod widgets;
mod window;
