use std::process::Command;

/// The exit status, stdout and stderr.
fn run(arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gridgame-gui"));
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(variable);
    }
    let output = command.args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_says_so_in_one_line() {
    let (status, _, error) = run(&[]);
    assert_eq!((status, error.lines().count()), (Some(3), 1), "{error}");
    assert!(error.starts_with("error: no display") && !error.contains(".rs"), "{error}");
}

#[test]
fn help_and_usage_errors_need_no_display() {
    assert!(matches!(run(&["--help"]), (Some(0), help, _) if help.contains("gridgame-gui [FILE]")));
    assert!(matches!(run(&["a", "b"]), (Some(2), _, error) if error.contains("at most one file")));
}
