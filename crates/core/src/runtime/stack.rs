//! Room for recursions that go down a quadtree.

/// Runs one more level of a recursion, on a fresh piece of stack if little is left.
///
/// A tree may have 4,096 levels, which is too many for a thread's usual 2 MiB in a debug build.
#[inline]
pub(crate) fn deeper<T>(level: impl FnOnce() -> T) -> T {
    // A browser cannot suspend work that has left its stack, so there it is linked with a large one.
    #[cfg(target_family = "wasm")]
    return level();
    #[cfg(not(target_family = "wasm"))]
    stacker::maybe_grow(256 << 10, 4 << 20, level)
}
