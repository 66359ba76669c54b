//! The cells in view, as textures with one texel for each block.
//!
//! A small picture is made on the spot. A large one is made by a worker, and until it is ready the
//! one before is shown where it belongs, so panning and zooming never wait.

use std::sync::Arc;

use egui::epaint::Vertex;
use egui::{Color32, ColorImage, Context, Mesh, Painter, TextureHandle, TextureOptions, pos2};
use gridgame_core::{Rect, TooLarge};

use super::Screen;
use super::hexagons::Hexagons;
use crate::camera::{Cell, Viewport};
use crate::edit;
use crate::snapshot::Snapshot;
use crate::task::{Task, Waker};
use crate::ui::theme::Palette;

const MOST_CELLS_ON_THE_SPOT: u64 = 1 << 16;

/// All that a picture depends on.
#[derive(Clone)]
pub(super) struct Picture {
    of: Arc<Snapshot>,
    blocks: Rect,
    scale: u32,
    /// By state.
    colours: Arc<[Color32]>,
    /// With two states, the colours of births and deaths.
    tint: Option<[Color32; 2]>,
}

impl Picture {
    /// What is in view of a world whose origin lies on the cell `origin`.
    pub(super) fn new(
        of: &Arc<Snapshot>,
        Viewport { blocks, scale, .. }: Viewport,
        origin: Cell,
        colours: Arc<[Color32]>,
        tint: Option<[Color32; 2]>,
    ) -> Self {
        let mut blocks = moved(blocks, origin, scale, i64::saturating_sub);
        if let Some(grid) = edit::grid(&of.universe) {
            let [width, height] =
                [grid.width, grid.height].map(|side| side.div_ceil(1 << scale.min(63)));
            blocks = blocks.intersection(Rect::new(0, 0, width, height)).unwrap_or_default();
        }
        Self { of: Arc::clone(of), blocks, scale, colours, tint }
    }

    fn is_small(&self) -> bool {
        self.blocks.is_empty()
            || self.scale == 0 && self.blocks.width * self.blocks.height <= MOST_CELLS_ON_THE_SPOT
    }

    /// Cells in state 0 are left clear.
    fn render(&self) -> ColorImage {
        let texels = if self.colours.len() > 2 { self.states() } else { self.shades() };
        match texels.ok().filter(|texels| !texels.is_empty()) {
            Some(texels) => {
                ColorImage::new([self.blocks.width as usize, self.blocks.height as usize], texels)
            }
            None => ColorImage::filled([1, 1], Color32::TRANSPARENT),
        }
    }

    /// From afar a block has the colour of one of its cells, and is the fainter the emptier it is.
    fn states(&self) -> Result<Vec<Color32>, TooLarge> {
        let (universe, mut colours) = (&self.of.universe, self.colours.to_vec());
        colours[0] = Color32::TRANSPARENT;
        let states = universe.draw_states(self.blocks, self.scale)?;
        let texels = states.iter().map(|&state| colours[usize::from(state)]);
        if self.scale == 0 {
            return Ok(texels.collect());
        }
        let shades = universe.draw(self.blocks, self.scale)?;
        let ramp = Palette::ramp(Color32::WHITE, &shades);
        Ok(texels.zip(shades).map(|(colour, shade)| colour * ramp[usize::from(shade)]).collect())
    }

    fn shades(&self) -> Result<Vec<Color32>, TooLarge> {
        let shades = self.of.universe.draw(self.blocks, self.scale)?;
        let before = self
            .tint
            .and(self.of.previous.as_ref())
            .and_then(|previous| previous.draw(self.blocks, self.scale).ok());
        Ok(match before.zip(self.tint) {
            Some((before, [born, died])) => {
                let colours = [[Color32::TRANSPARENT, born], [died, self.colours[1]]];
                before
                    .iter()
                    .zip(&shades)
                    .map(|(&was, &is)| colours[usize::from(was > 0)][usize::from(is > 0)])
                    .collect()
            }
            None => {
                let ramp = Palette::ramp(self.colours[1], &shades);
                shades.iter().map(|&shade| ramp[usize::from(shade)]).collect()
            }
        })
    }
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        let looks = |picture: &Self| (picture.blocks, picture.scale, picture.tint);
        Arc::ptr_eq(&self.of, &other.of)
            && self.colours == other.colours
            && looks(self) == looks(other)
    }
}

fn moved(blocks: Rect, cells: Cell, scale: u32, by: fn(i64, i64) -> i64) -> Rect {
    let [x, y] = cells.map(|cells| cells >> scale.min(63));
    Rect { x: by(blocks.x, x), y: by(blocks.y, y), ..blocks }
}

#[derive(Default)]
pub(super) struct Raster {
    shown: Option<(Picture, Arc<ColorImage>)>,
    /// The image in parts that the graphics driver can hold, each with its first texel.
    textures: Vec<([usize; 2], TextureHandle)>,
    worker: Option<Task<(Picture, ColorImage)>>,
}

impl Raster {
    pub(super) fn update(&mut self, context: &Context, waker: &Waker, wanted: Picture) {
        if let Some((picture, image)) = Task::poll(&mut self.worker).report {
            self.show(context, picture, image.into());
        }
        if self.shown.as_ref().is_none_or(|(shown, _)| *shown != wanted) {
            if wanted.is_small() {
                let image = wanted.render();
                self.show(context, wanted, image.into());
            } else if self.worker.is_none() {
                self.worker = Some(Task::compute(waker, move || (wanted.clone(), wanted.render())));
            }
        }
    }

    /// The picture's origin lies on the cell `origin`.
    pub(super) fn paint(
        &self,
        painter: &Painter,
        screen: &Screen,
        origin: Cell,
        hexagons: &mut Hexagons,
    ) {
        let Some((Picture { blocks, scale, .. }, image)) = &self.shown else {
            return;
        };
        let blocks = moved(*blocks, origin, *scale, i64::saturating_add);
        if screen.shows_hexagons() && *scale == 0 {
            let texels = screen.cells(Some(blocks)).filter_map(|([x, y], centre)| {
                let index = y.abs_diff(blocks.y) * blocks.width + x.abs_diff(blocks.x);
                Some((centre, *image.pixels().get(index as usize)?))
            });
            let live = texels.filter(|&(_, colour)| colour != Color32::TRANSPARENT);
            painter.add(hexagons.mesh(painter.ctx(), screen.cell_side() - 1.0, live));
            return;
        }
        for ([left, top], texture) in &self.textures {
            let [x, y] = [(blocks.x, left), (blocks.y, top)]
                .map(|(first, &at)| first.saturating_add(at as i64));
            let [width, height] = texture.resolution().map(|side| side as u64);
            let corners = screen
                .corners(screen.viewport.place_blocks(Rect::new(x, y, width, height), *scale));
            let texels = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
            let vertices = corners.into_iter().zip(texels).map(|(pos, uv)| Vertex {
                pos,
                uv,
                color: Color32::WHITE,
            });
            let (vertices, indices) = (vertices.collect(), vec![0, 1, 2, 0, 2, 3]);
            painter.add(Mesh { vertices, indices, texture_id: texture.id() });
        }
    }

    fn show(&mut self, context: &Context, picture: Picture, image: Arc<ColorImage>) {
        let (side, [width, height]) =
            (context.input(|input| input.max_texture_side), image.resolution());
        let mut spare = std::mem::take(&mut self.textures).into_iter();
        for top in (0..height).step_by(side) {
            for left in (0..width).step_by(side) {
                let part = match [side.min(width - left), side.min(height - top)] {
                    size if size == image.resolution() => Arc::clone(&image),
                    size => image.region_by_pixels([left, top], size).into(),
                };
                let texture = match spare.next() {
                    Some((_, mut texture)) => {
                        texture.set(part, TextureOptions::NEAREST);
                        texture
                    }
                    None => context.load_texture("cells", part, TextureOptions::NEAREST),
                };
                self.textures.push(([left, top], texture));
            }
        }
        (self.shown, self.worker) = (Some((picture, image)), None);
    }
}
