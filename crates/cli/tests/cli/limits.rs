//! Absurd inputs, in an address space of 1 GB.

use std::io::{BufRead, BufReader};

use crate::process::{Running, shell};
use crate::support::{EXAMPLE, Folder, Outcome};

fn capped(script: &str, folder: &Folder) -> Outcome {
    shell(&format!("ulimit -v 1000000; {script}"), folder)
}

#[test]
fn what_is_too_large_is_refused() {
    let folder = Folder::new();
    folder.write("p.json", EXAMPLE);
    folder.write("header.rle", "x = 1000000000, y = 1000000000\no!");
    folder.write("run.rle", "x = 1, y = 1\n1000000000000000o!");
    folder.write("nested.json", "[".repeat(100_000));
    folder.write("loop.mc", "[M2]\n*$\n4 2 0 0 0\n");
    let levels = (4..100_000).map(|level| format!("{level} {} 0 0 0\n", level - 3));
    folder.write("deep.mc", format!("[M2]\n*$\n{}", levels.collect::<String>()));
    let cases = [
        ("run p.json -k 10^999999999", 3, "limit"),
        ("run p.json --size 1000000x1000000", 3, "too large"),
        ("run --random 0.5 --size 1000000x1000000 -r life -k 1", 3, "too large"),
        ("run --random 0.5 --seed 1 --size 50000x50000 -r life -k 1 --to summary", 3, "too large"),
        ("run header.rle --edges dead -k 1", 3, "too large"),
        ("run run.rle -k 1 --to text", 3, "large"),
        ("run nested.json", 2, ""),
        ("run loop.mc -k 1", 2, "node"),
        ("run deep.mc -k 1", 3, "limit"),
        ("explain p.json --size 5000x5000", 3, "too many"),
    ];
    for (line, status, cause) in cases {
        capped(&format!("gridgame {line}"), &folder).assert_refused(status, cause);
    }
    let header = capped("gridgame run header.rle -k 0 --to text", &folder);
    assert_eq!(header.answer(), "1\n");
}

#[test]
fn a_gzip_of_gigabytes_is_refused() {
    // The lower cap only makes the refusal come sooner in an unoptimised build.
    let script = "head -c 4194304 /dev/zero | tr '\\0' 0 | gzip > bomb.gz
        for n in $(seq 10); do cat bomb.gz bomb.gz > twice; mv twice bomb.gz; done
        ulimit -v 200000; gridgame run bomb.gz -r life -k 1";
    shell(script, &Folder::new()).assert_refused(3, "limit");
}

#[test]
fn a_batch_runs_in_constant_memory() {
    let mut run = Running::start("run --threads 2 --size 30x30", &Folder::new());
    let hundred = format!("{EXAMPLE}{:400}\n", "").repeat(100);
    let mut answers = BufReader::new(run.0.stdout.take().unwrap()).lines();
    let mut peak_after = |hundreds| {
        for _ in 0..hundreds {
            run.send(&hundred);
            assert_eq!(answers.by_ref().take(100).count(), 100);
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", run.0.id())).unwrap();
        let peak = status.split("VmHWM:").nth(1).unwrap().split_whitespace().next();
        peak.unwrap().parse::<u64>().unwrap()
    };
    // In between, 5 MB go in and 18 MB come out.
    let (early, late) = (peak_after(10), peak_after(100));
    assert!(late < early + 2048, "from {early} KiB to {late} KiB");
}
