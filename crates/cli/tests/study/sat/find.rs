use crate::run;

#[test]
fn the_smallest_ship_of_its_kind_is_the_lightweight_one() {
    let ship = run("find --size 6x6 --period 4 --move -2,0 --fewest", "").text();
    let analysis = run("analyze --json", &ship).json();
    assert_eq!(analysis["apgcode"], "xq4_6frc");
    assert_eq!(analysis["displacement"], serde_json::json!([-2, 0]));
}

#[test]
fn several_results_end_with_how_many_there_are() {
    // The block, the tub, four boats and two ships.
    let answer = run("find --size 3x3 -p 1 -n 20 --to json", "");
    assert_eq!(answer.stderr, "There are exactly 8 still lifes in a box of 3x3.\n");
    assert_eq!(answer.text().lines().count(), 8);
    let tub = run("find --size 3x3 -p 1 -n all --symmetry Full --to text", "").text();
    assert_eq!(tub, "010\n101\n010\n");
}

#[test]
fn none_limits_and_mistakes_are_named() {
    run("find --size 4x4 -p 3 --alive 8", "").proves("no oscillator of period 3 in a box of 4x4");
    run("find --size 20x20 -p 19 --time-limit 1e-9", "").fails(3, "unknown");
    run("find --size 1e6x1e6 -p 1", "").fails(3, "memory limit");
    for (flags, cause) in [
        ("--move 1", "as in 1,1"),
        ("--symmetry diagonal", "square"),
        ("--symmetry flip-y --move 0,2", "along its mirror"),
        ("-r B3/S23:T9,9", "open plane"),
        ("-r wireworld", "needs two states"),
    ] {
        run(&format!("find --size 5x4 -p 4 {flags}"), "").fails(2, cause);
    }
}
