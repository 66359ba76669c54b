use std::ops::ControlFlow::Continue;

use gridgame_core::study::{Shard, Survey};
use gridgame_core::{Edges, Grid, Rule, World};
use gridgame_formats::picture::{ContactSheet, PictureError, Style};

use crate::Image;

#[test]
fn each_thumbnail_shows_its_grid_above_a_label_of_its_own() {
    let soup = Grid::random(32, 16, 0.5, 1).unwrap();
    let world = World::new(soup.clone(), Rule::LIFE, Edges::Wrap).unwrap();
    let survey = Survey::new(&world, 3).unwrap().with_grids(true);
    let (mut sheet, mut grids) = (ContactSheet::new(&soup, 4).unwrap(), Vec::new());
    let add = |outcome| {
        sheet.add(&outcome).unwrap();
        grids.extend(outcome.grid);
        Continue(())
    };
    let four_rules = survey.with_shard(Shard::new(3, 128).unwrap());
    four_rules.run(add, |_| Continue(())).unwrap();
    let mut bytes = Vec::new();
    sheet.write_png(&mut bytes).unwrap();

    let image = Image::from_png(&bytes);
    let (across, down) = (image.size().0 / 2 - 6, image.size().1 / 2 - 6);
    let mut labels = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        let (left, top) = (12 + index % 2 * across, 12 + index / 2 * down);
        let row = |y: usize| &image.pixels[(top + y) * image.width + left..][..128];
        let shown = Grid::from_fn(32, 16, |x, y| row(4 * y)[4 * x] == Style::default().alive.0);
        assert_eq!(&shown.unwrap(), grid);
        let label: Vec<_> = (64..down).map(row).collect();
        assert!(!labels.contains(&label));
        labels.push(label);
    }
    assert_eq!(labels.len(), 4);
}

#[test]
fn a_sheet_beyond_the_limits_is_refused() {
    let grid = Grid::new(32, 32).unwrap();
    for capacity in [1 << 18, usize::MAX] {
        let refusal = ContactSheet::new(&grid, capacity);
        assert!(matches!(refusal, Err(PictureError::Size { .. })));
    }
}
