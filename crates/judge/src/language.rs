//! The languages, and their toolchains.

use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::outline;
use crate::error::{Error, Result};

/// A language whose functions can be judged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Python 3.
    Python,
    /// JavaScript, on Node.js.
    JavaScript,
    /// Java, with a JDK.
    Java,
    /// C++, with GCC or Clang.
    Cpp,
    /// Rust.
    Rust,
}

impl Language {
    /// The language that a file's extension names.
    pub fn of_name(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "py" | "py3" => Some(Self::Python),
            "js" | "mjs" | "cjs" => Some(Self::JavaScript),
            "java" => Some(Self::Java),
            "cpp" | "cc" | "cxx" | "c++" | "hpp" => Some(Self::Cpp),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }

    /// The language in which `code` defines the function, by the look of that line.
    pub fn of_code(code: &str) -> Option<Self> {
        code.lines().filter(|line| outline::mentions_function(line)).find_map(|line| {
            let line = line.trim_start();
            let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
            match () {
                () if line.starts_with("def ") => Some(Self::Python),
                () if line.starts_with("fn ") || line.starts_with("pub fn ") => Some(Self::Rust),
                () if !has(&["("]) => None,
                () if has(&["vector<", "vector <"]) => Some(Self::Cpp),
                () if has(&["int[][]", "int [][]", "List<"]) => Some(Self::Java),
                () if has(&["function", "=>"]) => Some(Self::JavaScript),
                () => None,
            }
        })
    }

    /// How to get its toolchain.
    pub const fn how_to_install(self) -> &'static str {
        match self {
            Self::Python => {
                "get it from python.org, or with `apt install python3` or `brew install python`"
            }
            Self::JavaScript => {
                "get it from nodejs.org, or with `apt install nodejs` or `brew install node`"
            }
            Self::Java => {
                "get a JDK from adoptium.net, or with `apt install default-jdk` or `brew install openjdk`"
            }
            Self::Cpp => {
                "get it with `apt install g++` or `xcode-select --install`, or from msys2.org"
            }
            Self::Rust => "get it from rustup.rs",
        }
    }

    /// The first of `programs` that is on the `PATH`.
    pub(super) fn tool(self, programs: &[&'static str]) -> Result<PathBuf> {
        let found = programs.iter().find_map(|program| which::which(program).ok());
        found.ok_or(Error::Toolchain { language: self, program: programs[0] })
    }

    pub(super) fn command(self, programs: &[&'static str]) -> Result<Command> {
        self.tool(programs).map(Command::new)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Python => "Python",
            Self::JavaScript => "JavaScript",
            Self::Java => "Java",
            Self::Cpp => "C++",
            Self::Rust => "Rust",
        })
    }
}
