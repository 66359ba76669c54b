//! Readers, writers and pictures for Grid Game puzzles and Life patterns.
//!
//! Bytes become a [`Document`], whose format is recognised by content. A document gives a
//! [`World`](gridgame_core::World) to run, and either can be written in any [`Format`]. With
//! [`ReadOptions::rules`] it may have any rule, and gives a [`Universe`](gridgame_core::Universe).
//!
//! ```
//! use gridgame_formats::{Document, Format, ReadOptions, write_answer};
//!
//! let glider = Document::parse(b"x = 3, y = 3\nbo$2bo$3o!", &ReadOptions::default())?;
//! let (mut world, details) = glider.into_world()?;
//! world.advance(1)?;
//!
//! let mut answer = Vec::new();
//! write_answer(&world, &details, Format::Json, &mut answer)?;
//! assert_eq!(answer, b"[[1,0,1],[0,1,1],[0,1,0]]\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod automaton_spec;
mod census;
mod checkpoint;
mod codec;
mod document;
mod error;
mod fixtures;
mod format;
mod input;
mod output;
mod overrides;
pub mod picture;
mod planes;
mod rule_file;
mod rule_folders;
mod rule_lookup;
mod rule_spec;
mod suffix;
mod text;

pub use automaton_spec::AutomatonSpec;
pub use census::{read_census, write_census};
pub use checkpoint::CheckpointCodec;
pub use codec::{is_link, json_schema, write_answer, write_universe};
pub use document::{Details, Document};
pub use error::{Error, ErrorKind, Place, Remedy};
pub use fixtures::fixtures;
pub use format::Format;
pub use input::{Batch, BatchItem, Input, ReadOptions, zip_patterns};
pub use output::OutputFile;
pub use overrides::Overrides;
pub use rule_folders::{RuleFolders, golly_patterns};
pub use rule_spec::RuleSpec;
pub use text::printable;
