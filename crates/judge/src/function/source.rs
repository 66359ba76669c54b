//! A submission's file, and messages about it in its own terms.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::outline;
use crate::error::{Error, Result};
use crate::process::text;
use crate::{Language, Verdict};

const MAX_SOURCE_BYTES: u64 = 1 << 20;

/// The name of the user's file within a build's folder. It is replaced by the real one in all messages.
pub(super) const STEM: &str = "gridgame_submission";

/// Put before the first line of Java, and taken out of any message that quotes it.
pub(super) const JAVA_IMPORTS: &str = "import java.util.*; import java.util.function.*; \
                            import java.util.stream.*; import java.util.concurrent.atomic.*; \
                            import java.io.*; import java.math.*; ";

/// A submission.
#[derive(Clone)]
pub(super) struct Source {
    /// Its path, as the user gave it.
    pub(super) name: String,
    pub(super) language: Language,
    pub(super) code: String,
}

impl Source {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let (name, mut bytes) = (path.display().to_string(), Vec::new());
        let read = File::open(path)
            .and_then(|file| file.take(MAX_SOURCE_BYTES + 1).read_to_end(&mut bytes));
        let unreadable = |cause: &str| Error::rejected(Verdict::Unreadable, cause, "");
        if read.map_err(Error::io(format!("read {name}")))? as u64 > MAX_SOURCE_BYTES {
            return Err(unreadable("the file is larger than the limit of 1 MiB"));
        }
        // Web pages indent with no-break spaces, which no compiler takes.
        let code = text(&bytes).replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let language = Language::of_name(path)
            .or_else(|| Language::of_code(&code).filter(|_| !is_other_language(path)));
        match language.filter(|_| !code.contains('\0')) {
            Some(language) => Ok(Self { name, language, code }),
            None => Err(unreadable(
                "the file is no source code in Python, JavaScript, Java, C++ or Rust",
            )),
        }
    }

    /// The name of its copy.
    pub(super) fn file_name(&self) -> String {
        let extension = match self.language {
            Language::Python => "py",
            Language::JavaScript => "js",
            Language::Java => "java",
            Language::Cpp => "cpp",
            Language::Rust => "rs",
        };
        format!("{STEM}.{extension}")
    }

    /// A message about the copy, as one about the user's file.
    pub(super) fn in_own_terms(&self, message: &str) -> String {
        let copy = self.file_name();
        let is_in_path = |symbol: char| !symbol.is_whitespace() && !"(\"'".contains(symbol);
        let mut parts: Vec<_> = message.split(&copy).collect();
        let last = parts.pop().unwrap_or_default();
        let named =
            parts.iter().flat_map(|before| [before.trim_end_matches(is_in_path), &self.name]);
        let message = named.chain([last]).collect::<String>();
        let lines =
            message.lines().filter(|line| !line.starts_with("In file included from harness"));
        // The C++ library names its own file and function before an assertion.
        let lines = lines.map(|line| line.find(": Assertion '").map_or(line, |at| &line[at + 2..]));
        lines
            .collect::<Vec<_>>()
            .join("\n")
            .replace(JAVA_IMPORTS, "")
            .replace(&format!("{STEM}::"), "")
    }

    /// The cause in a sanitizer's report, and the frames of its first stack that are the user's.
    pub(super) fn own_frames(&self, report: &str) -> Option<String> {
        let is_cause = |line: &&str| {
            ["ERROR: ", "runtime error", "Assertion", "what()"].iter().any(|s| line.contains(s))
        };
        let stack = report.split("\n\n").find(|part| part.contains("#0 ")).unwrap_or_default();
        let frames = stack.lines().filter_map(|line| {
            Some(&line[line.find(&self.name)?..]).filter(|_| line.contains(" in "))
        });
        let cause = report.lines().find(is_cause)?;
        let cause = match cause.split_once("Sanitizer: ") {
            Some((_, kind)) => kind.split(" on ").next().unwrap_or(kind),
            None => cause,
        };
        let trace =
            frames.fold(cause.trim().to_owned(), |trace, frame| format!("{trace}\n    at {frame}"));
        trace.contains(&self.name).then_some(trace)
    }
}

/// Code in these looks like one of ours, and would fail with errors that mislead.
fn is_other_language(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    ["cs", "ipynb", "php", "rb", "scala", "ts"]
        .iter()
        .any(|other| extension.eq_ignore_ascii_case(other))
}

impl Language {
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
}
