//! Running with few threads or little memory to be had.

use crate::process::shell;
use crate::support::Folder;

const SOUP: &str = "--random 0.5 --seed 1";

#[test]
fn work_goes_on_with_the_threads_that_the_system_grants() {
    let folder = Folder::new();
    let calls = [
        "run -r life --size 2048x2048 -k 50 --to summary",
        "run -r life --size 1500x1500 -k 50 --to summary --edges open",
        "survey --size 100x100 -k 20 --csv",
    ];
    // Threads take all the address space; the third or fourth stack is refused; every one is.
    let limits = [
        "ulimit -v 150000",
        "ulimit -v 2000000; export RUST_MIN_STACK=500000000",
        "export RUST_MIN_STACK=1000000000000000",
    ];
    for call in calls {
        let alone = shell(&format!("gridgame {call} {SOUP} --threads 1"), &folder).answer();
        for limit in limits {
            let shared = shell(&format!("{limit}; gridgame {call} {SOUP} --threads 8"), &folder);
            assert_eq!(shared.answer(), alone, "{limit}; {call}");
        }
    }
}

#[test]
fn what_the_address_space_cannot_hold_is_refused_by_the_limit() {
    let folder = Folder::new();
    for call in [
        "run --size 8000x8000 -k 0 --to mc",
        "run --size 8000x8000 -k 1 --edges open --checkpoint c --to summary",
        "run --size 9000x9000 -k 2 --edges open --to summary",
        "render --size 4000x4000 --fit 8000 -o a.png",
        "render --size 4000x4000 --fit 4000 -k 1 -o a.gif",
    ] {
        let script = format!("ulimit -v 70000; gridgame {call} {SOUP} -r life");
        shell(&script, &folder).assert_refused(3, "limit of");
        assert_eq!(folder.names(), [""; 0], "{call}");
    }
}

#[test]
fn an_analysis_keeps_to_its_memory() {
    let peak = |flags: &str| -> u64 {
        let script = format!(
            "\"$0\" analyze {SOUP} -r life --edges open {flags} >/dev/null &
            while grep VmHWM /proc/$!/status; do :; done | tail -n 1; wait $!"
        );
        shell(&script, &Folder::new()).answer().split_whitespace().nth(1).unwrap().parse().unwrap()
    };
    let (idle, busy) =
        (peak("--size 100x100 --max-memory 2M"), peak("--size 1500x1500 --max-memory 10M"));
    assert!(busy < idle + (10 << 10), "{busy} KiB, of which {idle} are the program's own");
}
