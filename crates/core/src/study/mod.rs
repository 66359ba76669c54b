//! Questions about a run: what becomes of it, what other rules would do, which rules did this.
