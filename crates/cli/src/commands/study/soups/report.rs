//! Where a census goes, and in which form.

use std::io::Write;
use std::path::{Path, absolute};

use gridgame_core::study::Census;
use gridgame_formats::picture::{MAX_CENSUS_OBJECTS, write_census_png};
use gridgame_formats::write_census;

use crate::console::{Console, Output};
use crate::error::{Error, Result};
use crate::style::{Palette, Tone};
use crate::words::exact;

pub(super) struct Report<'a> {
    /// That of `-o`.
    path: Option<&'a Path>,
    output: Output<'a>,
    is_json: bool,
    picture: Option<Output<'a>>,
    console: &'a Console<'a>,
}

impl<'a> Report<'a> {
    /// For `-o` and `--json`.
    pub(super) fn open(
        path: Option<&'a Path>,
        is_json: bool,
        console: &'a Console,
    ) -> Result<Self> {
        let path = path.filter(|&path| path != "-");
        let name = path.map(|path| path.to_string_lossy().to_ascii_lowercase());
        let has = |end: &str| name.as_ref().is_some_and(|name| name.ends_with(end));
        let (text, picture) = if has(".png") { (None, path) } else { (path, None) };
        let is_json = is_json || has(".json") || has(".json.gz");
        if let Some(path) = text.filter(|_| has(".svg") || has(".gif") || !is_json && !has(".txt"))
        {
            let cause = format!("the name {} tells no format for a census", path.display());
            return Err(Error::usage(cause).hint("end it in .json, .txt or .png"));
        }
        let picture = picture.map(|path| console.output(Some(path))).transpose()?;
        Ok(Self { path, output: console.output(text)?, is_json, picture, console })
    }

    /// Refuses to put a table or a picture in the place of the checkpoint.
    pub(super) fn spare(&self, checkpoint: &Path) -> Result {
        let is_same = |own: &Path| {
            same_file::is_same_file(own, checkpoint)
                .unwrap_or_else(|_| absolute(own).ok() == absolute(checkpoint).ok())
        };
        if self.path.is_some_and(is_same) && (!self.is_json || self.picture.is_some()) {
            return Err(Error::usage("-o would replace the checkpoint").hint("name another file"));
        }
        Ok(())
    }

    pub(super) fn write(self, census: &Census) -> Result {
        let Self { mut output, is_json, picture, console, .. } = self;
        // First, as the reader of stdout may leave early.
        let drawn = picture.map_or(Ok(()), |picture| draw(census, picture, console));
        if is_json {
            write_census(census, &mut output)?;
        } else {
            let text = format!("{census}\n");
            let (headline, rest) = text.split_once('\n').unwrap_or_default();
            let palette = if output.is_file() { Palette::default() } else { console.palette() };
            write!(output, "{}\n{rest}", palette.paint(Tone::Strong, headline))?;
            if !output.is_file() && console.is_stdout_terminal() && rest.contains(" soup") {
                console.note("`--soup NUMBER` in place of --count writes one of them out");
            }
        }
        output.finish().and(drawn)
    }
}

fn draw(census: &Census, mut output: Output, console: &Console) -> Result {
    write_census_png(census, &mut output)?;
    if census.objects().len() > MAX_CENSUS_OBJECTS {
        let most = exact(MAX_CENSUS_OBJECTS as u64);
        console.note(format!("the picture has only the {most} commonest objects"));
    }
    output.finish()
}
