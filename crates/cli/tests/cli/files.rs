//! Nothing is lost: `-o` under errors, full disks and kills.

use rustix::process::Signal;

use crate::process::{Running, shell, wait_until};
use crate::support::{ENDLESS, EXAMPLE, Folder};

const ANSWER: &str = "[[1,1,0,0],[0,1,1,0]]\n";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("p.json", EXAMPLE);
    folder.write("out.txt", "old");
    folder
}

#[test]
fn the_output_may_name_the_input() {
    let folder = folder();
    shell("gridgame run p.json -k 1 -o p.json", &folder).answer();
    assert_eq!(folder.read("p.json"), ANSWER);

    folder.write("many.jsonl", format!("{EXAMPLE}\n").repeat(9000));
    shell("gridgame run many.jsonl -k 1 -o many.jsonl", &folder).answer();
    assert!(folder.read("many.jsonl") == ANSWER.repeat(9000));
}

#[test]
fn a_batch_with_a_bad_line_does_not_replace_itself() {
    let (folder, batch) = (folder(), format!("{EXAMPLE}\n[[7]]\n"));
    folder.write("b.jsonl", &batch);
    for line in ["gridgame run b.jsonl -o ./b.jsonl", "gridgame convert -o b.jsonl < b.jsonl"] {
        assert_eq!(shell(line, &folder).status, 2);
        assert_eq!(folder.read("b.jsonl"), batch);
    }
    assert_eq!(shell("gridgame run b.jsonl -k 1 -o answers.jsonl", &folder).status, 2);
    assert!(folder.read("answers.jsonl").starts_with(ANSWER));
}

#[test]
fn a_kill_in_mid_write_leaves_the_old_file() {
    let folder = folder();
    let run = Running::start(&format!("{ENDLESS} --every 100 -o out.txt"), &folder);
    wait_until(|| folder.names().len() == 3);
    run.signal(Signal::KILL);
    assert_eq!(run.finish().status, 255);
    assert_eq!(folder.read("out.txt"), "old");
}

#[test]
fn a_failed_write_leaves_the_old_file_and_nothing_else() {
    let folder = folder();
    let script = format!("ulimit -f 8; gridgame {ENDLESS} --every 1 -o out.txt");
    shell(&script, &folder).assert_refused(3, "out.txt");
    shell("echo 012 | gridgame run -o out.txt", &folder).assert_refused(2, "2");
    assert_eq!(folder.read("out.txt"), "old");
    assert_eq!(folder.names(), ["out.txt", "p.json"]);
}

#[test]
fn a_limit_on_file_size_is_an_error_wherever_it_is_met() {
    let folder = folder();
    let lines = [
        format!("{ENDLESS} --checkpoint c"),
        "render p.json -o p.gif".into(),
        "survey p.json -o rules.csv".into(),
        "exercise -o package".into(),
        "run p.json >> out.txt".into(),
    ];
    for line in lines {
        shell(&format!("ulimit -f 0; gridgame {line}"), &folder).assert_refused(3, "too large");
        assert_eq!(folder.names(), ["out.txt", "p.json"], "{line}");
    }
}

#[test]
fn an_unwritable_file_is_found_before_the_run() {
    for flag in ["-o", "--checkpoint"] {
        let outcome = shell(&format!("gridgame {ENDLESS} {flag} missing/file"), &folder());
        outcome.assert_refused(3, "missing/file");
    }
}

#[test]
fn links_pipes_and_devices_are_written_through() {
    let folder = folder();
    let run = "gridgame run p.json -k 1 --to json -o";
    let linked = format!("ln -s out.txt link; {run} link; test -L link && cat out.txt");
    let piped = format!("mkfifo fifo; {run} fifo & cat fifo; test -p fifo");
    for script in [linked, piped, format!("{run} /dev/stdout"), format!("{run} -")] {
        assert_eq!(shell(&script, &folder).answer(), ANSWER, "{script}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_device_is_an_error() {
    for output in ["-o /dev/full", "> /dev/full"] {
        shell(&format!("gridgame run p.json {output}"), &folder())
            .assert_refused(3, "No space left");
    }
}
