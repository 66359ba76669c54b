//! `analyze`, `survey`, `infer` and `render`, as a user meets them.

mod analyze;
mod infer;
mod render;
mod sat;
mod soups;
mod survey;

use serde_json::Value;
use tempfile::TempDir;

const EXAMPLE: &str = r#"{"grid": [[0,1,1,0],[1,1,0,0]], "rule": "B35/S35", "k": 2}"#;
const GLIDER: &str = "bo$2bo$3o!";

/// A scratch folder. In a command, `@name` stands for a file in it.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = TempDir::new().unwrap();
        for (name, text) in files {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        Self(folder)
    }

    fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, command: &str, stdin: &str) -> Answer {
        let args = command.split(' ').map(|word| match word.strip_prefix('@') {
            Some(name) => self.0.path().join(name),
            None => word.into(),
        });
        let (mut stdout, mut stderr) = (Vec::new(), Vec::new());
        let status = gridgame_cli::run(args, stdin.as_bytes(), &mut stdout, &mut stderr);
        let [stdout, stderr] = [stdout, stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Answer { status, stdout, stderr }
    }
}

fn run(command: &str, stdin: &str) -> Answer {
    Folder::with(&[]).run(command, stdin)
}

struct Answer {
    status: u8,
    stdout: String,
    stderr: String,
}

impl Answer {
    #[track_caller]
    fn text(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    fn fails(self, status: u8, cause: &str) {
        assert_eq!((self.status, &*self.stdout), (status, ""), "{}", self.stderr);
        let error = self.stderr.lines().find(|line| line.starts_with("error"));
        assert!(error.is_some_and(|line| line.contains(cause)), "{}", self.stderr);
    }
}
