//! The archive for people who do not build gridgame themselves.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::Compression;
use flate2::write::GzEncoder;

use crate::{process, workspace};

/// Each shell, and where below the archive's root it looks for completions.
const COMPLETIONS: [(&str, &str); 5] = [
    ("bash", "share/bash-completion/completions/gridgame"),
    ("zsh", "share/zsh/site-functions/_gridgame"),
    ("fish", "share/fish/vendor_completions.d/gridgame.fish"),
    ("elvish", "share/elvish/lib/gridgame.elv"),
    ("powershell", "share/powershell/_gridgame.ps1"),
];

/// Files and folders of the workspace, and where below the archive's root they go.
#[rustfmt::skip]
const COPIES: [(&str, &str); 7] = [
    ("crates/gui/assets/gridgame.desktop", "share/applications/gridgame.desktop"),
    ("crates/gui/assets/gridgame.svg", "share/icons/hicolor/scalable/apps/gridgame.svg"),
    ("README.md", "share/doc/gridgame/README.md"),
    ("LICENSE-APACHE", "share/doc/gridgame/LICENSE-APACHE"),
    ("LICENSE-MIT", "share/doc/gridgame/LICENSE-MIT"),
    ("docs", "share/doc/gridgame/docs"),
    ("fixtures", "share/doc/gridgame/fixtures"),
];

/// Pack both programs, man pages, completions, icon, desktop entry and licences into an archive
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Take gridgame and gridgame-gui from this folder [default: fresh release builds]
    #[arg(long, value_name = "FOLDER")]
    programs: Option<PathBuf>,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let stage = tempfile::tempdir()?;
    let place = |name: &str| -> Result<PathBuf> {
        let path = stage.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(&path))?;
        Ok(path)
    };
    for (package, name) in [("gridgame-cli", "gridgame"), ("gridgame-gui", "gridgame-gui")] {
        let program = match &options.programs {
            Some(folder) => folder.join(format!("{name}{EXE_SUFFIX}")),
            None => workspace::build_release(package)?,
        };
        copy(&program, &place(&format!("bin/{name}{EXE_SUFFIX}"))?)?;
    }
    let gridgame = || Command::new(stage.path().join("bin/gridgame"));
    process::output(gridgame().arg("man").arg(place("share/man/man1")?))?;
    for (shell, name) in COMPLETIONS {
        fs::write(place(name)?, process::output(gridgame().args(["completions", shell]))?)?;
    }
    for (source, name) in COPIES {
        copy(&workspace::root().join(source), &place(name)?)?;
    }
    println!("wrote {}", pack(stage.path())?.display());
    Ok(())
}

fn copy(source: &Path, target: &Path) -> Result<()> {
    if source.is_dir() {
        fs::create_dir(target)?;
        for entry in fs::read_dir(source)? {
            let name = entry?.file_name();
            copy(&source.join(&name), &target.join(&name))?;
        }
    } else {
        fs::copy(source, target).with_context(|| format!("cannot copy {}", source.display()))?;
    }
    Ok(())
}

fn pack(stage: &Path) -> Result<PathBuf> {
    let name = format!("gridgame-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let folder = workspace::root().join("target/dist");
    fs::create_dir_all(&folder)?;
    let path = folder.join(format!("{name}.tar.gz"));
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::best()));
    // No owner and no times of this machine.
    archive.mode(tar::HeaderMode::Deterministic);
    archive.append_dir_all(name, stage)?;
    archive.into_inner()?.finish()?;
    Ok(path)
}
