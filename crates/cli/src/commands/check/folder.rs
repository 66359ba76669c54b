//! Finding the submissions in a class's folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use gridgame_judge::Language;

use super::cases::files_in;
use crate::console::Console;
use crate::error::{Error, Result};

/// What students hand in and the judge cannot read. Each gets a row, so that nobody goes missing.
const OTHER_FORMS: [&str; 17] = [
    "c", "cs", "go", "kt", "php", "rb", "scala", "swift", "ts", "ipynb", "docx", "pdf", "zip",
    "gz", "tar", "rar", "7z",
];

/// The submissions in a folder and below it. A note names each other file.
pub(super) fn submissions(folder: &Path, console: &Console) -> Result<Vec<PathBuf>> {
    // Editors, archivers and interpreters leave these behind.
    let is_ignored = |path: &PathBuf| {
        let names = path.strip_prefix(folder).unwrap_or(path).iter();
        let mut names = names.map(|name| name.to_string_lossy());
        names.any(|name| name.starts_with('.') || ["__MACOSX", "__pycache__"].contains(&&*name))
    };
    let files: Vec<_> = files_in(folder)?.into_iter().filter(|path| !is_ignored(path)).collect();
    let solutions: Vec<_> = files.iter().filter(|path| has_function(path)).collect();
    // In a student's own folder, whatever lies beside the solution is no second attempt.
    let is_aside = |path: &Path| {
        path.parent() != Some(folder) && solutions.iter().any(|own| own.parent() == path.parent())
    };
    let is_attempt = |path: &Path| {
        let extension = path.extension().unwrap_or_default();
        Language::of_name(path).is_some()
            || OTHER_FORMS.iter().any(|form| extension.eq_ignore_ascii_case(form))
    };
    let (submissions, others): (Vec<_>, Vec<_>) = files.iter().cloned().partition(|path| {
        solutions.contains(&path) || is_attempt(path) && !is_aside(path) && !is_special(path)
    });
    if submissions.is_empty() {
        return Err(Error::usage(format!("{} holds no submission", folder.display()))
            .hint("a submission is a file of Python, JavaScript, Java, C++ or Rust"));
    }
    for other in others {
        console.note(format!("skipped {}, which is no solution", other.display()));
    }
    Ok(submissions)
}

/// Opening a pipe or a device might wait for ever.
fn is_special(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file())
}

fn has_function(path: &Path) -> bool {
    let is_plain = path.extension().is_none_or(|extension| extension.eq_ignore_ascii_case("txt"));
    if is_special(path) || !is_plain && Language::of_name(path).is_none() {
        return false;
    }
    let mut start = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(1 << 16).read_to_end(&mut start));
    let code = String::from_utf8_lossy(&start);
    match is_plain {
        true => Language::of_code(&code).is_some(),
        false => code.to_lowercase().replace('_', "").contains("gridgame"),
    }
}
