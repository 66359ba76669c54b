use std::io::sink;
use std::ops::ControlFlow::{Break, Continue};

use gridgame_core::{AdvanceError, Edges, World};
use gridgame_formats::picture::{Animation, Colour, PictureError, write_gif};

use crate::{BLACK, Image, WHITE, life, plain};

fn frames(world: &World, animation: &Animation) -> Vec<Image> {
    let (mut bytes, mut done) = (Vec::new(), 0.0);
    write_gif(world, animation, &plain(Some(1)), &mut bytes, |progress| {
        assert!(progress.fraction() >= done);
        done = progress.fraction();
        Continue(())
    })
    .unwrap();
    assert!(done == 1.0 || animation.turns.is_zero());
    Image::from_gif(&bytes)
}

fn texts(world: &World, animation: &Animation) -> Vec<String> {
    frames(world, animation).iter().map(Image::text).collect()
}

#[test]
fn the_frames_run_from_the_start_to_the_last_turn() {
    let blinker = life("000/111/000", Edges::Dead);
    let (flat, upright) = (".../###/...", ".#./.#./.#.");
    assert_eq!(texts(&blinker, &Animation::new(0)), [flat]);
    assert_eq!(texts(&blinker, &Animation::new(3)), [flat, upright, flat, upright]);

    let mut animation = Animation::new(5);
    animation.turns_per_frame = Some(2.into());
    assert_eq!(texts(&blinker, &animation), [flat, flat, flat, upright]);
    for (turns, count) in [(249, 250), (251, 127), ((1 << 40) - 1, 129)] {
        assert_eq!(frames(&blinker, &Animation::new(turns)).len(), count);
    }
}

#[test]
fn a_whole_period_loops_without_a_seam() {
    let blinker = life("000/111/000", Edges::Dead);
    assert_eq!(texts(&blinker, &Animation::new(2)), [".../###/...", ".#./.#./.#."]);
    assert_eq!(frames(&life("11/11", Edges::Open), &Animation::new(1)).len(), 1);
    // A ship has come back to its shape, but not to its place.
    assert_eq!(frames(&life(".#./..#/###", Edges::Open), &Animation::new(4)).len(), 5);
}

#[test]
fn the_viewport_holds_the_whole_run() {
    let glider = frames(&life(".#./..#/###", Edges::Open), &Animation::new(40));
    assert_eq!(glider[0].size(), (17, 17));
    for frame in glider {
        assert_eq!(frame.pixels.iter().filter(|&&it| it == WHITE).count(), 5);
    }
    // It is largest in the middle of the run, and gone at the end.
    let fading = frames(&life("######", Edges::Open), &Animation::new(12));
    assert!(fading[0].size().1 > 5 && !fading[12].text().contains('#'));
}

#[test]
fn a_trail_fades_to_the_dead_colour() {
    let mut animation = Animation::new(14);
    animation.trail = Some(Colour([255, 0, 0]));
    let frames = frames(&life("1", Edges::Dead), &animation);
    let pixels: Vec<_> = frames.iter().map(|frame| frame.pixels[0]).collect();
    assert!(pixels.is_sorted_by(|a, b| a >= b));
    assert!(matches!(pixels[..], [WHITE, [100..=255, 0, 0], .., BLACK]));
}

#[test]
fn it_can_be_stopped_and_refuses_too_many_frames() {
    let (world, style) = (life("111", Edges::Open), plain(None));
    let mut animation = Animation::new(10_000);
    let stopped = write_gif(&world, &animation, &style, sink(), |_| Break(()));
    assert!(matches!(stopped, Err(PictureError::Advance(AdvanceError::Stopped))));

    animation.turns_per_frame = Some(1.into());
    let refusal = write_gif(&world, &animation, &style, sink(), |_| Continue(()));
    assert!(matches!(refusal, Err(PictureError::Frames { frames }) if frames == 10_001));
}
