use gridgame_core::{Count, Edges, Grid, Rect, Rule, World};
use gridgame_formats::picture::{Colour, PictureError, Style, write_png, write_svg};

use crate::{BLACK, Image, WHITE, life, plain};

fn png(world: &World, style: &Style) -> Image {
    let mut bytes = Vec::new();
    write_png(world, style, &mut bytes).unwrap();
    let image = Image::from_png(&bytes);
    assert_eq!(image.size(), style.picture_size(world).unwrap());
    image
}

fn svg(world: &World, style: &Style) -> String {
    let mut bytes = Vec::new();
    write_svg(world, style, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

#[test]
fn every_cell_is_a_square_of_pixels() {
    let world = life("011/100", Edges::Dead);
    assert_eq!(png(&world, &plain(Some(1))).text(), ".##/#..");
    assert_eq!(png(&world, &plain(Some(2))).text(), "..####/..####/##..../##....");
    assert_eq!(png(&world, &plain(None)).size(), (120, 80));
}

#[test]
fn grid_lines_frame_the_cells_and_take_no_room() {
    let mut style = plain(Some(4));
    style.grid_lines = Some(true);
    let text = png(&life("01", Edges::Dead), &style).text();
    assert_eq!(text, "++++++++/+...+##+/+...+##+/++++++++");
}

#[test]
fn the_open_plane_gets_a_margin_or_the_viewport() {
    let (world, mut style) = (life("11", Edges::Open), plain(Some(1)));
    assert_eq!(png(&world, &style).text(), "....../....../..##../....../......");
    style.viewport = Some(Rect::new(-1, 0, 2, 2));
    assert_eq!(png(&world, &style).text(), ".#/..");
}

#[test]
fn nothing_at_all_is_still_a_picture() {
    assert_eq!(png(&life("", Edges::Dead), &plain(Some(1))).text(), ".");
    assert_eq!(png(&life("0", Edges::Open), &plain(Some(1))).size(), (4, 4));
}

#[test]
fn a_large_grid_is_shaded_by_density() {
    let alive = |x, y| x < 64 || x < 128 && y % 2 == 0 || (x, y) == (150, 9);
    let grid = Grid::from_fn(256, 64, alive).unwrap();
    let mut style = plain(None);
    style.fit = 4;
    let image = png(&World::new(grid, Rule::LIFE, Edges::Dead).unwrap(), &style);
    let [full, half, one, none] = image.pixels[..] else {
        panic!("the picture is {:?}", image.size());
    };
    assert_eq!((full, none), (WHITE, BLACK));
    assert!(full > half && half > one && one[0] > 60, "{half:?} {one:?}");
}

#[test]
fn ships_beyond_64_bit_coordinates_are_drawn() {
    let mut world =
        life("###....../#......../.#......./.......#./........#/......###", Edges::Open);
    world.advance(Count::power_of_two(200)).unwrap();
    let image = png(&world, &plain(None));
    assert_eq!(image.pixels.iter().filter(|&&it| it != BLACK).count(), 2);
}

#[test]
fn a_picture_beyond_the_limits_is_refused_before_a_byte_is_written() {
    let world = life("01/10", Edges::Open);
    let mut vast = plain(Some(1));
    vast.viewport = Some(Rect::new(0, 0, u64::MAX, u64::MAX));
    for style in [plain(Some(u32::MAX)), plain(Some(1366)), vast] {
        let mut bytes = Vec::new();
        let png = write_png(&world, &style, &mut bytes);
        let svg = write_svg(&world, &style, &mut bytes);
        assert!(matches!(png, Err(PictureError::Size { .. })));
        assert!(matches!(svg, Err(PictureError::Size { .. })));
        assert!(bytes.is_empty());
    }
}

#[test]
fn an_svg_has_a_rectangle_for_each_run() {
    let expected = r##"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="4" stroke="none" viewBox="0 0 4 2" shape-rendering="crispEdges">
<rect width="4" height="2" fill="#000000"/>
<path fill="#ffffff" d="
M1 0h2v1h-2z
M0 1h1v1h-1zM3 1h1v1h-1z
"/>
</svg>
"##;
    assert_eq!(svg(&life("0110/1001", Edges::Dead), &plain(Some(2))), expected);
}

#[test]
fn a_title_cannot_become_markup() {
    let mut style = plain(None);
    style.title = Some("</title><script>a&b</script>\u{0}\u{ffff}".to_owned());
    let svg = svg(&life("1", Edges::Dead), &style);
    assert!(svg.contains("<title>&lt;/title&gt;&lt;script&gt;a&amp;b&lt;/script&gt;"));
    assert!(!svg.contains(['\u{0}', '\u{ffff}']));
}

#[test]
fn colours_are_read_as_people_type_them() {
    for text in ["#ffa500", "FFA500", "Orange"] {
        assert_eq!(text.parse(), Ok(Colour([255, 165, 0])));
    }
    assert_eq!("#fc3".parse::<Colour>().unwrap().to_string(), "#ffcc33");
    for text in ["", "#ffcc3", "+12345", "é€€", "red\" onload=\""] {
        assert!(text.parse::<Colour>().is_err(), "{text}");
    }
}
