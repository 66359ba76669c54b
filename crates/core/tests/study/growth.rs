//! Guns, puffers and rakes.
