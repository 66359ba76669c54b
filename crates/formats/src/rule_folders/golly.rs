//! Where an installed Golly keeps its rules and patterns.

use std::path::PathBuf;
use std::{env, fs};

/// The folders that exist, in Golly's own order: the user's rules, then the supplied ones.
pub(super) fn rule_folders() -> Vec<PathBuf> {
    folders("Rules")
}

/// The folder of patterns that came with Golly, if that is installed in a usual place.
pub fn golly_patterns() -> Option<PathBuf> {
    folders("Patterns").into_iter().next()
}

fn folders(name: &str) -> Vec<PathBuf> {
    let home = |path: &str| env::home_dir().map(|home| home.join(path));
    let variable = |name: &str| env::var_os(name).map(PathBuf::from);
    let fixed = |path: &str| Some(PathBuf::from(path));
    let (own, programs) = if cfg!(windows) {
        let own = variable("APPDATA").map(|data| data.join("Golly"));
        (own, [variable("ProgramFiles"), variable("ProgramFiles(x86)")])
    } else if cfg!(target_os = "macos") {
        (home("Library/Application Support/Golly"), [home("Applications"), fixed("/Applications")])
    } else {
        (home(".golly"), [fixed("/usr/local/share"), fixed("/usr/share")])
    };
    let golly = own.into_iter().chain(programs.into_iter().flatten().flat_map(installations));
    golly.map(|folder| folder.join(name)).filter(|folder| folder.is_dir()).collect()
}

/// Golly's download unpacks to a folder such as `golly-4.3-mac`. Later versions come first.
fn installations(programs: PathBuf) -> Vec<PathBuf> {
    let entries = fs::read_dir(programs).into_iter().flatten().flatten();
    let is_golly = |entry: &fs::DirEntry| {
        entry.file_name().to_string_lossy().to_lowercase().starts_with("golly")
    };
    let mut folders: Vec<_> = entries.filter(is_golly).map(|entry| entry.path()).collect();
    folders.sort_by(|a, b| b.cmp(a));
    folders
}
