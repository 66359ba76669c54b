//! Putting a source file and its language's harness together in a temporary folder.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::glue;
use super::source::{STEM, Source};
use crate::error::{Error, Result};
use crate::process::{self, Ending, Stop};
use crate::{Language, Verdict};

pub(super) const DOES_NOT_COMPILE: &str = "the code does not compile, or cannot be called";

const COMPILING_TIME: Duration = Duration::from_secs(60);

/// A harness that is ready to run.
pub(super) struct Build {
    folder: TempDir,
    program: PathBuf,
    arguments: Vec<OsString>,
    pub(super) is_for_tracing: bool,
}

impl Build {
    pub(super) fn new(source: &Source, stop: Stop) -> Result<Self> {
        let mut build = Self::empty()?;
        match source.language {
            Language::Python => build.interpret(
                source,
                &["python3", "python", "py"],
                "harness.py",
                include_str!("../../harness/harness.py"),
            ),
            Language::JavaScript => build.interpret(
                source,
                &["node", "nodejs"],
                "harness.cjs",
                include_str!("../../harness/harness.cjs"),
            ),
            Language::Java => build.java(source, stop),
            Language::Cpp => {
                build.cpp(source, &["-O1", "-fsanitize-undefined-trap-on-error"], stop)
            }
            Language::Rust => build.rust(source, stop),
        }?;
        Ok(build)
    }

    /// A build that says where it crashes, for C++, which otherwise does not. It takes twice as long.
    pub(super) fn for_tracing(source: &Source, stop: Stop) -> Option<Self> {
        let mut build = (source.language == Language::Cpp).then(Self::empty)?.ok()?;
        build.is_for_tracing = true;
        build.cpp(source, &["-g", "-fsanitize=address"], stop).ok().map(|()| build)
    }

    fn empty() -> Result<Self> {
        let folder =
            TempDir::with_prefix("gridgame-").map_err(Error::io("make a temporary folder"))?;
        let program = folder.path().join(format!("harness{}", std::env::consts::EXE_SUFFIX));
        Ok(Self { folder, program, arguments: Vec::new(), is_for_tracing: false })
    }

    pub(super) fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).current_dir(&self.folder);
        command
            .env("ASAN_OPTIONS", "handle_abort=1:handle_sigill=1:detect_leaks=0")
            .env("RUST_BACKTRACE", "0");
        command
    }

    fn write(&self, name: &str, content: &str) -> Result<()> {
        let path = self.folder.path().join(name);
        let written = std::fs::create_dir_all(path.parent().unwrap_or(&path))
            .and_then(|()| std::fs::write(&path, content));
        written.map_err(Error::io("write a temporary file"))
    }

    fn compile(&self, mut compiler: Command, source: &Source, stop: Stop) -> Result<()> {
        // A compiler that is killed leaves its own temporary files behind.
        compiler.current_dir(&self.folder).env("TMPDIR", self.folder.path());
        let deadline = Some(Instant::now() + COMPILING_TIME);
        let (cause, output) = match process::run(compiler, String::new(), deadline, stop)? {
            Ending::Exited { status, .. } if status.success() => return Ok(()),
            Ending::Exited { stdout, stderr, .. } => (DOES_NOT_COMPILE, stdout + &stderr),
            Ending::Flooded { stdout } => (DOES_NOT_COMPILE, stdout),
            Ending::TimedOut => ("the compiler takes more than a minute", String::new()),
        };
        Err(Error::rejected(Verdict::CompileError, cause, &source.in_own_terms(&output)))
    }

    fn interpret(
        &mut self,
        source: &Source,
        programs: &[&'static str],
        name: &str,
        harness: &str,
    ) -> Result<()> {
        self.program = source.language.tool(programs)?;
        self.arguments = vec![name.into(), source.file_name().into()];
        self.write(name, harness)?;
        self.write(&source.file_name(), &source.code)
    }

    fn java(&mut self, source: &Source, stop: Stop) -> Result<()> {
        let mut javac = source.language.command(&["javac"])?;
        self.program = source.language.tool(&["java"])?;
        // It starts soonest with the simplest compiler and collector.
        self.arguments = [
            "-Xmx1g",
            "-XX:+UseSerialGC",
            "-XX:-UsePerfData",
            "-XX:-OmitStackTraceInFastThrow",
            "-cp",
            "classes",
            "GridgameHarness",
        ]
        .map(OsString::from)
        .into();
        self.write("GridgameHarness.java", include_str!("../../harness/GridgameHarness.java"))?;
        self.write(&source.file_name(), &glue::java(&source.code))?;
        javac.args([
            "-J-XX:TieredStopAtLevel=1",
            "-J-XX:+UseSerialGC",
            "-encoding",
            "UTF-8",
            "-nowarn",
            "-proc:none",
        ]);
        javac.args([
            "-Xmaxerrs",
            "5",
            "-d",
            "classes",
            "GridgameHarness.java",
            &source.file_name(),
        ]);
        self.compile(javac, source, stop)
    }

    fn cpp(&self, source: &Source, flags: &[&str], stop: Stop) -> Result<()> {
        let mut compiler = source.language.command(&["g++", "clang++", "c++"])?;
        self.write("harness.hpp", include_str!("../../harness/harness.hpp"))?;
        self.write("harness.cpp", &glue::cpp(source)?)?;
        // The harness has included the usual headers. GCC's own takes seconds, and Clang has none.
        self.write("include/bits/stdc++.h", "")?;
        self.write(&source.file_name(), &source.code)?;
        compiler.args(["-std=c++2a", "-w", "-fmax-errors=3", "-fno-access-control", "-Iinclude"]);
        compiler.args(["-D_GLIBCXX_ASSERTIONS", "-fsanitize=return"]).args(flags);
        compiler.args(["harness.cpp", "-o"]).arg(&self.program);
        self.compile(compiler, source, stop)
    }

    fn rust(&self, source: &Source, stop: Stop) -> Result<()> {
        let mut rustc = source.language.command(&["rustc"])?;
        self.write("harness.rs", include_str!("../../harness/harness.rs"))?;
        self.write(&source.file_name(), &glue::rust(&source.code)?)?;
        let root = format!(
            "mod harness;\nmod {STEM};\nuse {STEM}::*;\nfn main() {{ gridgame_serve() }}\n"
        );
        self.write("main.rs", &root)?;
        rustc.args(["--edition=2021", "-Copt-level=1", "--cap-lints=allow", "main.rs", "-o"]);
        rustc.arg(&self.program);
        self.compile(rustc, source, stop)
    }
}

impl Language {
    /// The first of `programs` that is on the `PATH`.
    fn tool(self, programs: &[&'static str]) -> Result<PathBuf> {
        let found = programs.iter().find_map(|program| which::which(program).ok());
        found.ok_or(Error::Toolchain { language: self, program: programs[0] })
    }

    fn command(self, programs: &[&'static str]) -> Result<Command> {
        self.tool(programs).map(Command::new)
    }
}
