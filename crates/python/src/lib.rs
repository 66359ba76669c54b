//! `gridgame._native`, the compiled part of the Python package.
//!
//! The modules in `python/gridgame` check arguments and bring arrays down to contiguous bytes. What is
//! here calls the libraries. `_native.pyi` has the signatures.

#![cfg(feature = "extension")]

mod check;
mod control;
mod convert;
mod error;
mod files;
mod picture;
mod puzzle;
mod rule;
mod sat;
mod stack;
mod study;
mod universe;

#[pyo3::pymodule]
mod _native {
    use std::ffi::OsString;

    use gridgame_core::limits;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        check::Judging,
        control::Control,
        files::{encode, from_cells, load, save, save_bytes},
        picture::{draw, draw_run},
        puzzle::solve_lists,
        rule::Rule,
        sat::Problem,
        stack::play,
        study::{analyze, family_size, infer, survey},
        universe::Universe,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_export]
    const MAX_TURNS_EXPONENT: u32 = limits::MAX_TURNS_EXPONENT;

    #[pymodule_export]
    const DEFAULT_MAX_TURNS: u64 = gridgame_core::study::DEFAULT_MAX_TURNS;

    #[pyfunction]
    fn memory_budget() -> u64 {
        limits::default_memory_budget()
    }

    #[pyfunction]
    fn command(py: Python<'_>, args: Vec<OsString>) -> u8 {
        py.detach(|| gridgame_cli::run_as_process(args.into_iter()))
    }
}
