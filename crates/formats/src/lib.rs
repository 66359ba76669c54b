//! Readers, writers and pictures.

pub mod picture;
