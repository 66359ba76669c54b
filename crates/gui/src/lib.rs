//! The application of gridgame, for the desktop and for a browser.
//!
//! **This library has no stable API.** It exists so that tests and benchmarks can drive the
//! application, and any release may change it. Build on `gridgame-core` and `gridgame-formats`.
//!
//! Input becomes a [`Command`], which a [`Session`] applies. The session holds all state, hands
//! slow work to workers, and knows no UI toolkit; nor does the [`Camera`]. Only [`App`] and
//! the `ui` module under it know egui, and they can read the session but change it by command alone.

mod camera;
mod command;
mod edit;
mod figure;
mod floating;
mod folder;
mod lattice;
mod library;
mod platform;
mod player;
mod prompt;
mod reading;
mod saved_file;
mod session;
mod snapshot;
mod speed;
mod states;
mod store;
mod symmetry;
mod task;
mod text;
mod thumbnail;
mod timeline;
mod ui;
mod undo;
mod verdict;
#[cfg(target_family = "wasm")]
mod web;

pub use camera::{Camera, Cell, Pixel, Viewport};
pub use command::{ClipboardUse, Command, Page, Purpose, Question, Shape, Soup, Source, Tool};
pub use figure::Figure;
pub use prompt::{Dialog, Notice, Request};
pub use session::Session;
pub use snapshot::Snapshot;
pub use speed::Speed;
pub use store::{Appearance, Theme};
pub use symmetry::Symmetry;
pub use task::Waker;
pub use ui::App;
