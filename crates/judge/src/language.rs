//! The languages whose functions can be judged.

use std::fmt;
use std::path::Path;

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
