//! The census of random soups.
