//! The desktop's side.

pub(crate) mod files;
pub(crate) mod worker;
