//! Changing the rule, the shape and the cells.

use std::sync::Arc;

use gridgame_core::{Rect, Rule, World, WorldError};
use gridgame_formats::{Document, Error, Format, Overrides, ReadOptions, RuleSpec};

use super::Session;
use crate::camera::Cell;
use crate::clip::{Clip, Transform};
use crate::command::{Notice, Request, Shape, Soup, Source};
use crate::snapshot::Snapshot;
use crate::timeline::{Change, Timeline};
use crate::{edit, text};

/// No hand draws more cells in a frame. A line this long comes from a view that jumped in mid-stroke.
const LONGEST_STROKE: usize = 1 << 16;

/// The side of a random fill on the open plane, when nothing is selected.
const OPEN_SOUP_SIDE: u64 = 32;

/// The side of the grid that an empty plane becomes.
const DEFAULT_SIDE: usize = 32;

/// More cells than this go to the clipboard as a macrocell, as their RLE would not fit there.
const MOST_CELLS_AS_RLE: u64 = 50_000_000;

/// Cells that hover over the world until they are put down.
#[derive(Clone, Debug)]
pub(crate) struct Floating {
    clip: Clip,
    /// The clip's cells as a world of their own, to be drawn.
    pub(crate) preview: Arc<Snapshot>,
}

impl Floating {
    fn new(clip: Clip, rule: Rule) -> Self {
        Self {
            preview: Arc::new(Snapshot::estimated(World::open(clip.cells.clone(), rule), 0)),
            clip,
        }
    }

    /// Where the cells would land with the pointer on `cell`.
    pub(crate) fn place(&self, world: &World, cell: Cell) -> Rect {
        edit::pushed_inside(world, self.clip.around(cell))
    }

    fn rule(&self) -> Rule {
        self.preview.world.rule()
    }
}

impl Session {
    /// Whether a new rule would be played from the start, and not from the present turn on.
    pub(crate) fn replays_rules(&self) -> bool {
        let timeline = &self.work.timeline;
        self.work.now.world.edges().is_bounded()
            && timeline.change_before(self.destination()).revision == timeline.start().revision
    }

    pub(super) fn set_rule(&mut self, spec: RuleSpec) {
        let (rule, now) = (spec.rule(), Arc::clone(&self.work.now));
        let own = RuleSpec::of(&now.world);
        if let Some(edges) =
            spec.edges().filter(|_| (spec.edges(), spec.size()) != (own.edges(), own.size()))
        {
            return self.reshape(Shape { size: spec.size(), edges }, Some(rule));
        }
        if rule == now.world.rule() {
            return;
        }
        let with_rule = |from: &Snapshot| {
            let mut world = from.world.clone();
            world.set_rule(rule);
            Snapshot { world, population: from.population.clone(), previous: None, ..*from }
        };
        if !self.replays_rules() {
            return self.commit(with_rule(&now));
        }
        self.remember();
        let (turn, start) = (
            self.destination().clone(),
            Change::new(with_rule(&self.work.timeline.start().snapshot)),
        );
        self.linger();
        self.work.now = Arc::clone(&start.snapshot);
        self.work.timeline = Timeline::new(start);
        self.head_for(turn);
    }

    pub(super) fn reshape(&mut self, Shape { size, edges }: Shape, rule: Option<Rule>) {
        let now = Arc::clone(&self.work.now);
        let is_blank_plane = now.world.grid().is_none() && now.population.is_zero();
        let mut overrides = Overrides::default();
        (overrides.rule, overrides.edges) = (rule.map(RuleSpec::from), Some(edges));
        overrides.size = size
            .or(is_blank_plane.then_some((DEFAULT_SIDE, DEFAULT_SIDE)))
            .filter(|_| edges.is_bounded());
        let reshape = move || {
            let mut world = Document::new(now.world.clone()).with(&overrides)?.into_world()?.0;
            world.set_settings(now.world.settings())?;
            Ok::<_, Error>(Snapshot::new(world))
        };
        self.start_job("Resizing", reshape, |session, reshaped| match reshaped {
            Ok(snapshot) => {
                let shape = session.shape();
                session.commit(snapshot);
                session.frame_world_unless(shape);
            }
            Err(error) => session.warn(error),
        });
    }

    pub(super) fn draw(&mut self, path: &[Cell], alive: bool) {
        let now = &self.work.now;
        let (mut world, mut changed) = (now.world.clone(), 0);
        for [x, y] in edit::stroke(path).take(LONGEST_STROKE) {
            // Setting fails where a stroke leaves the grid, and that part is meant to do nothing.
            changed += u64::from(world.get(x, y) != alive && world.set(x, y, alive).is_ok());
        }
        if changed > 0 {
            let population = if alive {
                &now.population + changed
            } else {
                now.population.saturating_sub(&changed.into())
            };
            self.commit(Snapshot {
                world,
                population,
                previous: None,
                world_bytes: now.world_bytes,
            });
            self.in_gesture = true;
        }
    }

    pub(super) fn select(&mut self, rect: Option<Rect>) {
        self.work.selection = rect.and_then(|rect| edit::within(&self.work.now.world, rect));
    }

    pub(super) fn select_all(&mut self) {
        match edit::everything(&self.work.now.world) {
            Ok(rect) => self.select(Some(rect)),
            Err(error) => self.warn(error),
        }
    }

    pub(super) fn clear(&mut self) {
        self.edit_selection("Clearing", |world, rect| {
            world.erase(rect);
            Ok(rect)
        });
    }

    pub(super) fn clear_outside(&mut self) {
        self.edit_selection("Clearing", |world, rect| {
            edit::clear_outside(world, rect).map(|()| rect)
        });
    }

    pub(super) fn fill(&mut self, soup: Soup) {
        let selection = self.work.selection;
        let [x, y] = self
            .camera()
            .viewport()
            .cell_at(self.camera().middle())
            .unwrap_or_default()
            .map(|middle| middle.saturating_sub_unsigned(OPEN_SOUP_SIDE / 2));
        let grid = self.shape();
        let rect = selection.or(grid).unwrap_or(Rect::new(x, y, OPEN_SOUP_SIDE, OPEN_SOUP_SIDE));
        self.edit("Filling", move |world| edit::fill(world, rect, soup).map(|()| selection));
    }

    pub(super) fn transform(&mut self, how: Transform) {
        let Some(floating) = self.floating.clone() else {
            return self
                .edit_selection("Turning", move |world, rect| edit::transform(world, rect, how));
        };
        let turn =
            move || floating.clip.transformed(how).map(|clip| Floating::new(clip, floating.rule()));
        self.start_job("Turning", turn, |session, turned| match turned {
            Ok(floating) => session.floating = Some(floating),
            Err(error) => session.warn(error),
        });
    }

    /// Fills the clipboard, and calls `then` if that went well.
    pub(super) fn copy(&mut self, then: fn(&mut Self)) {
        let (now, selection) = (Arc::clone(&self.work.now), self.work.selection);
        let copy = move || {
            let rect = selection.map_or_else(|| edit::everything(&now.world), Ok)?;
            let clip = World::open(Clip::of(&now.world, rect)?.cells, now.world.rule());
            let format =
                if clip.population() > MOST_CELLS_AS_RLE { Format::Macrocell } else { Format::Rle };
            let (population, mut bytes) = (clip.population(), Vec::new());
            Document::new(clip).write(format, &mut bytes)?;
            Ok::<_, Error>((population, String::from_utf8_lossy(&bytes).into_owned()))
        };
        self.start_job("Copying", copy, move |session, copied| match copied {
            Ok((population, written)) => {
                session.requests.push(Request::WriteClipboard(written));
                let cells = population
                    .to_u64()
                    .map_or_else(|| "the cells".into(), |count| text::counted(count, "live cell"));
                session.notice = Some(Notice::Info(format!("Copied {cells}")));
                then(session);
            }
            Err(error) => session.warn(error),
        });
    }

    pub(super) fn paste(&mut self, text: String) {
        let rule = self.work.now.world.rule();
        let read = move || {
            let document = Document::parse(text.as_bytes(), &ReadOptions::default())?;
            let world = document.world_or(rule);
            let clip = Clip::of(&world, edit::everything(&world)?)?;
            Ok::<_, Error>((Floating::new(clip, world.rule()), document.notes, text))
        };
        self.start_job("Pasting", read, |session, read| match read {
            Ok((floating, notes, text)) => session.float(floating, notes, text),
            Err(error) => session.fail("Cannot paste the clipboard".into(), error.report()),
        });
    }

    fn float(&mut self, floating: Floating, mut notes: Vec<String>, text: String) {
        let (now, Clip { width, height, .. }) = (&self.work.now, &floating.clip);
        if now
            .world
            .grid()
            .is_some_and(|grid| grid.rect().width < *width || grid.rect().height < *height)
        {
            return self.open(Source::Text(text));
        }
        if floating.preview.population.is_zero() {
            return self.warn("the clipboard has no live cells");
        }
        if floating.rule() != now.world.rule() && !now.population.is_zero() {
            notes.push(format!("these cells were made for the rule {}", floating.rule()));
        }
        self.report(None, &notes);
        self.floating = Some(floating);
    }

    /// An empty world takes on the rule of what is pasted into it.
    pub(super) fn place(&mut self, cell: Cell) {
        let Some(floating) = self.floating.take() else {
            return;
        };
        let place = floating.place(&self.work.now.world, cell);
        let (selection, is_empty) = (self.work.selection, self.work.now.population.is_zero());
        self.edit("Pasting", move |world| {
            if is_empty {
                world.set_rule(floating.rule());
            }
            edit::put(world, &floating.clip.cells, place).map(|()| selection)
        });
    }

    fn edit_selection(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut World, Rect) -> Result<Rect, WorldError> + Send + 'static,
    ) {
        if let Some(rect) = self.work.selection {
            self.edit(label, move |world| edit(world, rect).map(Some));
        }
    }

    /// `edit` works on a copy, so a failure leaves nothing half done. It returns the new selection.
    fn edit(
        &mut self,
        label: &'static str,
        edit: impl FnOnce(&mut World) -> Result<Option<Rect>, WorldError> + Send + 'static,
    ) {
        let mut world = self.work.now.world.clone();
        let work = move || edit(&mut world).map(|selection| (Snapshot::new(world), selection));
        self.start_job(label, work, |session, edited| match edited {
            Ok((snapshot, selection)) => {
                session.commit(snapshot);
                session.select(selection);
            }
            Err(error) => session.warn(error),
        });
    }
}
