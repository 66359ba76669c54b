//! Painting thumbnails.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Pos2, Rect, StrokeKind, TextureHandle, TextureOptions, Ui, pos2};

use super::theme::Palette;
use super::widgets;
use crate::thumbnail::Thumbnail;

/// Textures in white, to be tinted by the theme. Each lasts about as long as its thumbnail.
#[derive(Default)]
pub(super) struct Thumbnails(HashMap<usize, (Weak<Thumbnail>, TextureHandle)>);

impl Thumbnails {
    /// With `is_framed`, the ground is that of the picture alone, and not all of `room`.
    pub(super) fn paint(
        &mut self,
        ui: &Ui,
        thumbnail: &Arc<Thumbnail>,
        room: Rect,
        is_framed: bool,
    ) {
        let address = Arc::as_ptr(thumbnail).addr();
        if !self.0.contains_key(&address) {
            self.0.retain(|_, (thumbnail, _)| thumbnail.strong_count() > 0);
        }
        let (_, texture) = self.0.entry(address).or_insert_with(|| {
            let Thumbnail { size, shades } = &**thumbnail;
            let ramp = Palette::ramp(Color32::WHITE, shades);
            // Brighter than on the canvas, as a small picture has little to go by.
            let ramp =
                ramp.map(|own| Color32::from_white_alpha((u16::from(own.a()) * 255).isqrt() as u8));
            let texels = shades.iter().map(|&shade| ramp[usize::from(shade)]).collect();
            let is_coarse = size[0].max(size[1]) <= 40;
            let filter = if is_coarse { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
            let texture =
                ui.ctx().load_texture("thumbnail", ColorImage::new(*size, texels), filter);
            (Arc::downgrade(thumbnail), texture)
        });
        let (natural, palette) = (texture.resolution_vec2(), widgets::palette(ui));
        let scale = (room.size() / natural).min_elem();
        // Whole pixels keep the cells of a small pattern even.
        let scale = if is_framed || scale < 2.0 { scale } else { scale.floor().min(8.0) };
        let picture = Rect::from_center_size(room.center(), natural * scale);
        let (ground, border) = (if is_framed { picture } else { room }, (1.0, palette.border));
        ui.painter().rect(ground, 0, palette.dead, border, StrokeKind::Outside);
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(texture.id(), picture, whole, palette.alive);
    }
}
