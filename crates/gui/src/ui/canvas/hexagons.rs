//! Hexagons, each a tinted copy of one small picture, which gives them smooth sides.

use egui::{
    Color32, ColorImage, Context, Mesh, Pos2, Rect, TextureFilter, TextureHandle, TextureOptions,
    Vec2, pos2, vec2,
};

const TEXTURE_SIDE: usize = 256;

/// The picture's side in widths of its hexagon, which leaves room for the tips.
const ROOM: f32 = 1.25;

#[derive(Default)]
pub(super) struct Hexagons(Option<TextureHandle>);

impl Hexagons {
    /// Hexagons of one `width`, each with its centre and its colour.
    pub(super) fn mesh(
        &mut self,
        context: &Context,
        width: f32,
        hexagons: impl Iterator<Item = (Pos2, Color32)>,
    ) -> Mesh {
        let filter = TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Linear));
        let texture =
            self.0.get_or_insert_with(|| context.load_texture("hexagon", picture(), filter));
        let (mut mesh, whole) =
            (Mesh::with_texture(texture.id()), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        for (centre, colour) in hexagons {
            let place = Rect::from_center_size(centre, Vec2::splat(width * ROOM));
            mesh.add_rect_with_uv(place, whole, colour);
        }
        mesh
    }
}

/// The tips of a hexagon, clockwise.
pub(super) fn corners(centre: Pos2, width: f32) -> Vec<Pos2> {
    let angles = (0..6u8).map(|tip| (60.0 * f32::from(tip) + 30.0).to_radians());
    angles.map(|angle| centre + Vec2::angled(angle) * width / 3f32.sqrt()).collect()
}

fn picture() -> ColorImage {
    let middle = TEXTURE_SIDE as f32 / 2.0;
    let texel = |index: usize| {
        let [x, y] =
            [index % TEXTURE_SIDE, index / TEXTURE_SIDE].map(|at| at as f32 + 0.5 - middle);
        let from_centre = x.abs().max(vec2(x.abs(), y.abs()).dot(Vec2::angled(60f32.to_radians())));
        Color32::from_white_alpha(
            ((middle / ROOM - from_centre + 0.5).clamp(0.0, 1.0) * 255.0) as u8,
        )
    };
    ColorImage::new([TEXTURE_SIDE; 2], (0..TEXTURE_SIDE.pow(2)).map(texel).collect())
}
