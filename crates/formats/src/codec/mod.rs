//! One reader and writer for each format, and what they share.

pub(crate) mod apgcode;
mod builder;
mod cells;
mod comments;
mod context;
mod dense;
mod drawing;
mod heading;
mod history;
pub(crate) mod json;
pub(crate) mod judge;
pub(crate) mod life;
pub(crate) mod link;
mod literal;
mod losses;
mod macrocell;
pub(crate) mod mcell;
pub(crate) mod npy;
pub(crate) mod pbm;
pub(crate) mod remarks;
pub(crate) mod rle;
pub(crate) mod role;
mod rows;
mod rule_list;
pub(crate) mod rule_text;
mod spelling;
mod stated;
pub(crate) mod statement;
pub(crate) mod states;
mod summary;
mod symbols;
pub(crate) mod table;
mod write;

pub(crate) use context::Context;
pub use json::json_schema;
pub use link::is_link;
use write::{Out, Subject};
pub use write::{write_answer, write_universe};

use crate::error::{Error, Result};
use crate::{Document, Format};

pub(crate) fn read(format: Format, text: &str, context: &Context<'_>) -> Result<Document> {
    let mut document = match format {
        Format::Json | Format::Puzzle if json::opens_object(text) => json::read(text, context),
        Format::Json | Format::Puzzle => {
            json::bare_grid(text, context).map_or_else(|| statement::read(text, context), Ok)
        }
        Format::Statement => statement::read(text, context),
        Format::Judge => judge::read(text, context),
        Format::Text | Format::Csv => table::read(text, context),
        Format::Apgcode => apgcode::read(text, context),
        Format::Rle => rle::read(text, context),
        Format::Cells => cells::read(text, context),
        Format::Life105 | Format::Life106 => life::read(text, context),
        Format::Macrocell => macrocell::read(text, context),
        Format::MCell => mcell::read(text, context),
        Format::Npy | Format::Pbm => read_bytes(format, text.as_bytes(), context),
        Format::Link => link::read(text, |cells, format| read(format, cells, context)),
        Format::Summary => Err(Error::input("a summary holds no cells, so it cannot be read")),
    }?;
    document.format = format;
    Ok(document)
}

/// Reads a format that is not text, or need not be.
pub(crate) fn read_bytes(format: Format, bytes: &[u8], context: &Context<'_>) -> Result<Document> {
    if format == Format::Npy { npy::read(bytes, context) } else { pbm::read(bytes, context) }
}
