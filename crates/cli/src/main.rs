//! The `gridgame` command.

fn main() -> std::process::ExitCode {
    gridgame_cli::main()
}
