//! The application as a static site.

mod serve;
mod toolchain;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use wasm_bindgen_cli_support::Bindgen;

use crate::workspace;

const TARGET: &str = "wasm32-unknown-unknown";

/// The stack has room for the deepest quadtree.
const RUSTFLAGS: &str = "-Ctarget-feature=+simd128 -Clink-arg=-zstack-size=4194304";

/// Files of the workspace that the site has as they are.
const COPIES: [&str; 6] = [
    "crates/gui/web/index.html",
    "crates/gui/web/main.js",
    "crates/gui/web/page.js",
    "crates/gui/assets/gridgame.svg",
    "LICENSE-APACHE",
    "LICENSE-MIT",
];

/// Build the application for browsers, as a static site in target/web
#[derive(Debug, clap::Args)]
pub(crate) struct Options {
    /// Then serve it on the loopback address
    #[arg(long)]
    serve: bool,
    /// The port to serve on; 0 takes any that is free
    #[arg(long, default_value_t = 8080, requires = "serve")]
    port: u16,
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let site = build()?;
    println!("wrote {}", site.display());
    if options.serve { serve::serve(&site, options.port) } else { Ok(()) }
}

/// Returns the site's folder.
pub(crate) fn build() -> Result<PathBuf> {
    let (module, site) = (compile()?, workspace::root().join("target/web"));
    if site.exists() {
        fs::remove_dir_all(&site)?;
    }
    let mut bindings = Bindgen::new();
    bindings.input_path(module).out_name("gridgame").web(true)?.typescript(true);
    bindings.omit_default_module_path(false).remove_name_section(true).generate(&site)?;
    for path in COPIES.map(Path::new) {
        fs::copy(workspace::root().join(path), site.join(path.file_name().unwrap_or_default()))
            .with_context(|| format!("cannot copy {}", path.display()))?;
    }
    Ok(site)
}

fn compile() -> Result<PathBuf> {
    let mut build = workspace::cargo("rustc");
    build.args(["--locked", "--package", "gridgame-gui", "--lib", "--crate-type", "cdylib"]);
    build.args(["--profile", "wasm", "--target", TARGET]).env("RUSTFLAGS", RUSTFLAGS);
    toolchain::provide_standard_library(&mut build)?;
    let module = |message: &serde_json::Value| {
        let files = message["filenames"].as_array()?.iter().filter_map(|file| file.as_str());
        files.map(PathBuf::from).find(|file| file.extension().is_some_and(|it| it == "wasm"))
    };
    workspace::artifact(&mut build, module)
}
