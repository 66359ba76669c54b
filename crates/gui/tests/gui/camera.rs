use gridgame_core::{BigInt, Bounds, Count, Rect};
use gridgame_gui::Camera;

fn fitted(rect: Rect) -> Camera {
    let mut camera = Camera::default();
    camera.resize([1000.0, 600.0], 1.0);
    camera.fit(&rect.into());
    camera
}

#[test]
fn fitting_shows_everything_and_fills_much_of_the_screen() {
    for side in [7, 100, 563, 4096, 16_384, 1 << 40] {
        let rect = Rect::new(-3, 1 << 50, side, side);
        let [[left, top], [right, bottom]] = fitted(rect).viewport().place(rect);
        assert!(left >= 0.0 && top >= 0.0 && right <= 1000.0 && bottom <= 600.0, "{side}");
        assert!(bottom - top > 270.0, "{side}");
    }
}

#[test]
fn zooming_keeps_the_cell_under_the_pointer() {
    let (mut camera, pointer) = (fitted(Rect::new(0, 0, 50, 50)), [617.5, 123.5]);
    let cell = camera.viewport().cell_at(pointer);
    for doublings in [0.5, 2.0, -1.3, -0.4, -20.0, 21.0] {
        camera.zoom(doublings, pointer);
        if camera.viewport().scale == 0 {
            assert_eq!(camera.viewport().cell_at(pointer), cell, "{doublings}");
        }
    }
    assert_eq!(camera.viewport().scale, 0);
}

#[test]
fn the_view_is_as_exact_far_out_as_at_the_origin() {
    let far = (1 << 62) + 12_345;
    let [mut near, mut distant] = [0, far].map(|x| fitted(Rect::new(x, -x, 30, 30)));
    for camera in [&mut near, &mut distant] {
        camera.pan([13.25, -7.0]);
        camera.zoom(1.5, [200.0, 100.0]);
    }
    assert_eq!(near.viewport().corner, distant.viewport().corner);
    for pixel in 0..600 {
        let [x, y] = near.viewport().cell_at([pixel.into(); 2]).unwrap();
        assert_eq!(distant.viewport().cell_at([pixel.into(); 2]), Some([x + far, y - far]));
    }
}

#[test]
fn cells_lie_on_whole_pixels_at_any_density() {
    let mut camera = fitted(Rect::new(0, 0, 37, 23));
    camera.resize([1503.0, 901.0], 1.5);
    camera.zoom(0.37, [11.3, 700.9]);
    let corners = camera.viewport().place(Rect::new(3, 4, 5, 6));
    assert!(corners.as_flattened().iter().all(|place| place.fract() == 0.0), "{corners:?}");
}

#[test]
fn a_pattern_beyond_64_bits_is_shown_from_afar() {
    let (start, side) = (BigInt::from(1) << 98u32, Count::from(3));
    let mut camera = Camera::default();
    camera.fit(&Bounds { x: start.clone(), y: start.clone(), width: side.clone(), height: side });
    let viewport = camera.viewport();
    let block = i64::try_from(start >> viewport.scale).unwrap();
    assert!(viewport.blocks.contains(block, block), "{viewport:?}");
    assert_eq!(viewport.cell_at([1.0, 1.0]), None);
}

#[test]
fn hexagons_touch_their_six_neighbours_and_are_found_under_the_pointer() {
    let mut camera = Camera::default();
    camera.set_lattice(gridgame_core::Lattice::Hexagonal);
    let room = Rect::new(1 << 50, -7, 12, 9);
    camera.fit(&room.into());
    let (viewport, cell @ [x, y]) = (camera.viewport(), [room.x + 3, 0]);
    let [across, down] = viewport.centre_of(cell);
    for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1)] {
        let [far_x, far_y] = viewport.centre_of([x + dx, y + dy]);
        assert!(((far_x - across).hypot(far_y - down) / viewport.block - 1.0).abs() < 0.01);
        let towards =
            |share: f64| [across + (far_x - across) * share, down + (far_y - down) * share];
        assert_eq!(viewport.cell_at(towards(0.45)), Some(cell));
        assert_eq!(viewport.cell_at(towards(0.55)), Some([x + dx, y + dy]));
    }
    for corner in
        viewport.place(room).map(|[x, _]| viewport.place(room).map(|[_, y]| [x, y])).concat()
    {
        let [x, y] = viewport.on_screen(corner);
        assert!((0.0..=800.0).contains(&x) && (0.0..=600.0).contains(&y));
    }
    for pixel in [[0.0, 0.0], [799.0, 0.0], [0.0, 599.0], [799.0, 599.0]] {
        let [x, y] = viewport.cell_at(pixel).unwrap();
        assert!(viewport.blocks.contains(x, y));
    }
    camera.pan([30.0, -50.0]);
    let [x, y] = camera.viewport().centre_of(cell);
    assert!((x - across - 30.0).hypot(y - down + 50.0) < 1.5);
}
