//! Ways to call the command line.

use std::path::Path;

/// The published example, with k = 2.
pub(crate) const EXAMPLE: &str = r#"{"grid": [[0,1,1,0],[1,1,0,0]], "rules": ["dead","dead","dead","alive","dead","alive","dead","dead","dead"], "k": 2}"#;
pub(crate) const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n";
/// The flags of a run that never repeats, and so never ends.
pub(crate) const ENDLESS: &str =
    "run --random 0.5 --seed 1 --size 200x200 --edges wrap --rule B34/S34 -k 10^30";

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) status: u8,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Outcome {
    #[track_caller]
    pub(crate) fn answer(self) -> String {
        assert_eq!(self.status, 0, "{self:#?}");
        self.stdout
    }

    /// Holds that nothing was answered, and that the error's first line says `cause`.
    #[track_caller]
    pub(crate) fn assert_refused(&self, status: u8, cause: &str) {
        let error = self.stderr.lines().next();
        let named = error.is_some_and(|line| line.starts_with("error: ") && line.contains(cause));
        assert!(
            named && self.status == status && self.stdout.is_empty(),
            "wanted {status} and {cause:?}: {self:#?}"
        );
    }
}

/// Runs in this process. `line` is split at blanks, and `more` follows it as it is.
pub(crate) fn gridgame_with(line: &str, more: &[&str], stdin: &str) -> Outcome {
    let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
    let args = line.split_whitespace().chain(more.iter().copied());
    Outcome {
        status: gridgame_cli::run(args, stdin.as_bytes(), &mut stdout, &mut stderr),
        stdout: String::from_utf8(stdout).unwrap(),
        stderr: String::from_utf8(stderr).unwrap(),
    }
}

pub(crate) fn gridgame(line: &str, stdin: &str) -> Outcome {
    gridgame_with(line, &[], stdin)
}

/// A folder that is removed afterwards.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn root(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn path(&self, name: &str) -> String {
        self.root().join(name).to_str().unwrap().to_owned()
    }

    /// Gives the path.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        std::fs::write(self.path(name), content).unwrap();
        self.path(name)
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let name = |entry: std::io::Result<std::fs::DirEntry>| {
            entry.unwrap().file_name().into_string().unwrap()
        };
        let mut names: Vec<_> = self.root().read_dir().unwrap().map(name).collect();
        names.sort();
        names
    }
}
