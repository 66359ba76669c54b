//! The browser's side.

pub(crate) mod files;
pub(crate) mod page;
pub(crate) mod worker;
