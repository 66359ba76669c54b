//! What `reverse` and `find` found.
