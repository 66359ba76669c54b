//! Pictures and animations. They take a snapshot, so the work goes on meanwhile.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::Universe;
use gridgame_formats::picture::{self, Animation, Style};

use super::Session;
use super::job::Report;
use super::sheet::file_name;
use crate::platform::files::Output;
use crate::task::Link;

impl Session {
    pub(super) fn export(&mut self, path: PathBuf, animation: Option<Animation>) {
        if self.export.is_some() {
            return self.warn("another export is under way: wait for it, or stop it");
        }
        let (now, name) = (Arc::clone(&self.tab.work.now), file_name(&path));
        self.export = Some(self.spawn_job("Exporting", move |link| {
            let outcome =
                export(&now.universe, animation, &path, link).map_err(|error| error.to_string());
            Box::new(move |session| match outcome {
                Ok(()) => session.report(Some(format!("Exported {name}")), &[]),
                Err(report) => session.fail(format!("Cannot export {name}"), report),
            })
        }));
    }
}

fn export(
    universe: &Universe,
    animation: Option<Animation>,
    path: &Path,
    link: &Link<Report>,
) -> Result<(), Box<dyn std::error::Error>> {
    let (mut file, style) = (Output::create(path)?, Style::default());
    match animation {
        None => picture::write_universe_png(universe, &style, &mut file)?,
        Some(animation) => {
            picture::write_universe_gif(universe, &animation, &style, &mut file, |progress| {
                link.post(Report::Progress(progress.fraction()));
                link.flow()
            })?;
        }
    }
    Ok(file.commit()?)
}
