//! Opening, saving and exporting, and asking before work is lost.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use gridgame_core::{Count, Grid, Pattern, Rule, Settings, World};
use gridgame_formats::picture::{self, Animation, Style};
use gridgame_formats::{Details, Document, Error, Format, OutputFile, ReadOptions, printable};

use super::Session;
use super::chore::Report;
use super::time::Motion;
use crate::command::{Dialog, Notice, Purpose, Request, Shape, Source};
use crate::library::{self, EXAMPLES, Entry};
use crate::snapshot::Snapshot;
use crate::store::Draft;
use crate::task::Link;
use crate::timeline::{Change, Revision};
use crate::undo::{History, Work};

/// A grid of up to this many cells is offered to be saved as a puzzle, a larger one as RLE.
const LARGEST_PUZZLE: u64 = 1 << 14;

/// What is known about the work besides its cells.
#[derive(Debug)]
pub(crate) struct Sheet {
    pub(crate) title: String,
    /// Its `turns` and `expected` are as they were read.
    pub(crate) details: Details,
    /// The turn that the puzzle asks for.
    pub(crate) k: Option<Count>,
    file: Option<(PathBuf, Format)>,
    opened: Revision,
    /// The revision that nothing would be lost of.
    saved: Option<Revision>,
}

impl Sheet {
    pub(super) fn blank(revision: Revision) -> Self {
        Self {
            title: String::new(),
            details: Details::default(),
            k: None,
            file: None,
            opened: revision,
            saved: Some(revision),
        }
    }
}

/// New work, ready to take the place of the old.
#[derive(Debug)]
pub(super) struct Opened {
    start: Change,
    sheet: Sheet,
    notes: Vec<String>,
}

#[derive(Debug)]
pub(super) enum Pending {
    Quit,
    Replace(Box<Opened>),
}

impl Opened {
    /// A document without a rule gets `rule`.
    fn new(document: Document, rule: Rule, settings: Settings) -> Result<Self, Error> {
        let mut world = document.world_or(rule);
        world.set_settings(settings)?;
        let has_rule = document.rule().is_some();
        let Document {
            details, mut notes, ..
        } = document;
        if !has_rule {
            notes.push(format!("it names no rule, so {rule} stays"));
        }
        let start = Change::new(Snapshot::new(world));
        let sheet = Sheet {
            title: printable(details.name.as_deref().unwrap_or("Untitled")).into_owned(),
            k: details.turns.as_ref().map(|turns| start.turn() + turns),
            details,
            ..Sheet::blank(start.revision)
        };
        Ok(Self {
            start,
            sheet,
            notes,
        })
    }

    fn read(
        source: Source,
        orphan: Option<PathBuf>,
        rule: Rule,
        settings: Settings,
    ) -> Result<Self, String> {
        let open = |document: Result<Document, Error>| {
            document
                .and_then(|document| Self::new(document, rule, settings))
                .map_err(|error| error.report())
        };
        let missing = || "there is no such thing".to_owned();
        match source {
            Source::New(shape, rule) => open(empty(shape, rule)),
            Source::Text(text) => open(Document::parse(text.as_bytes(), &ReadOptions::default())),
            Source::Example(index) => open(Ok(EXAMPLES.get(index).ok_or_else(missing)?.clone())),
            Source::Pattern(name) => open(Entry::named(name).ok_or_else(missing)?.document()),
            Source::File(path) => {
                let document = Document::open(&path).map_err(|error| error.report())?;
                let format = Some(document.format).filter(|format| format.is_writable());
                let mut opened = open(Ok(document))?;
                opened.sheet.title = file_name(&path);
                opened.sheet.file = format.map(|format| (absolute(path), format));
                Ok(opened)
            }
            Source::Recovered => {
                let Draft { title, document } =
                    Draft::read(&orphan.ok_or_else(missing)?).map_err(|error| error.to_string())?;
                let mut opened = open(Ok(document))?;
                (opened.sheet.title, opened.sheet.saved) = (printable(&title).into_owned(), None);
                opened.notes.clear();
                Ok(opened)
            }
        }
    }
}

fn empty(Shape { size, edges }: Shape, rule: Rule) -> Result<Document, Error> {
    Ok(Document::new(match size.filter(|_| edges.is_bounded()) {
        Some((width, height)) => World::new(Grid::new(width, height)?, rule, edges)?,
        None => World::open(Pattern::new(), rule),
    }))
}

fn file_name(path: &Path) -> String {
    printable(
        &path
            .file_name()
            .unwrap_or(path.as_os_str())
            .to_string_lossy(),
    )
    .into_owned()
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

impl Session {
    /// The name of the work.
    pub fn title(&self) -> &str {
        &self.sheet.title
    }

    /// Whether there are changes that closing would lose.
    pub fn is_modified(&self) -> bool {
        self.sheet.saved != Some(self.work.timeline.revision())
    }

    /// The turn at which the puzzle expects a certain grid.
    pub(crate) fn expected_turn(&self) -> Option<Count> {
        let Details {
            turns, expected, ..
        } = &self.sheet.details;
        Some(self.work.timeline.start().turn() + turns.as_ref().filter(|_| expected.is_some())?)
    }

    /// Whether the grid is the expected one, if it is at the turn for that.
    pub fn matches_expected(&self) -> Option<bool> {
        let (shown, expected) = (self.shown(), self.sheet.details.expected.as_ref()?);
        (self.expected_turn()? == *shown.turn()).then(|| library::shows(&shown.world, expected))
    }

    /// A path to offer in a file dialog.
    pub(crate) fn suggested_path(&self, purpose: &Purpose) -> PathBuf {
        let file = self.sheet.file.as_ref().map(|(path, _)| path);
        let folder = file
            .or(self.preferences.recent.first())
            .and_then(|path| path.parent());
        let folder = folder.map_or_else(|| absolute(".".into()), Path::to_owned);
        let is_small = |grid: &Grid| grid.rect().width * grid.rect().height <= LARGEST_PUZZLE;
        let extension = match (purpose, file) {
            (Purpose::Open, _) => return folder.join(""),
            (Purpose::Save, Some(path)) => return path.clone(),
            (Purpose::Save, None) if self.work.now.world.grid().is_some_and(is_small) => "json",
            (Purpose::Save, None) => "rle",
            (Purpose::Png, _) => "png",
            (Purpose::Gif { .. }, _) => "gif",
        };
        let stem = self.title().split('.').next().unwrap_or_default();
        folder.join(format!(
            "{}.{extension}",
            stem.replace(|letter: char| !letter.is_alphanumeric(), "-")
                .to_lowercase()
        ))
    }

    pub(super) fn begin_with(&mut self, document: Document) {
        if let Ok(opened) = Opened::new(document, Rule::LIFE, self.settings) {
            self.replace_with(opened);
        }
    }

    pub(super) fn open(&mut self, source: Source) {
        let title = match &source {
            Source::File(path) => format!("Cannot open {}", file_name(path)),
            Source::Text(_) => "Cannot open the clipboard".into(),
            Source::Recovered => "Cannot restore the work".into(),
            _ => "Cannot make this world".into(),
        };
        let (orphan, rule, settings) = (
            self.orphan_path(),
            self.work.now.world.rule(),
            self.settings,
        );
        let read = move || Opened::read(source, orphan, rule, settings);
        self.start_chore("Opening", read, |session, opened| match opened {
            Ok(opened) => session.leave_for(Pending::Replace(Box::new(opened))),
            Err(report) => session.fail(title, report),
        });
    }

    pub(super) fn leave_for(&mut self, next: Pending) {
        self.pending = Some(next);
        if self.is_modified() {
            self.halt();
            self.dialog = Some(Dialog::Unsaved);
        } else {
            self.proceed();
        }
    }

    pub(super) fn discard(&mut self) {
        match self.dialog.take() {
            Some(Dialog::Recover(_)) => self.discard_orphan(),
            _ => self.proceed(),
        }
    }

    fn proceed(&mut self) {
        match self.pending.take() {
            Some(Pending::Replace(opened)) => self.replace_with(*opened),
            Some(Pending::Quit) => {
                self.stop();
                self.end_autosave();
                self.requests.push(Request::Close);
            }
            None => {}
        }
    }

    fn replace_with(
        &mut self,
        Opened {
            start,
            sheet,
            notes,
        }: Opened,
    ) {
        self.motion = Motion::default();
        if sheet.saved.is_none() {
            self.adopt_orphan(start.revision);
        }
        if let Some((path, _)) = &sheet.file {
            self.preferences.note_recent(path);
        }
        self.work = Work::new(start);
        (self.sheet, self.history, self.floating) = (sheet, History::default(), None);
        self.view.fit(&self.work.now.world);
        self.report(None, &notes);
        self.start_study(self.study.as_ref().map(|study| study.question));
    }

    pub(super) fn choose(&mut self, purpose: Purpose) {
        self.dialog = None;
        self.requests.push(Request::ChooseFile(purpose));
    }

    pub(super) fn use_file(&mut self, purpose: Purpose, path: PathBuf) {
        self.dialog = None;
        match purpose {
            Purpose::Open => self.open(Source::File(path)),
            Purpose::Save => match Format::from_path(&path).filter(|format| format.is_writable()) {
                Some(format) => self.save_as(absolute(path), format),
                // Every reader goes by content, so any name will do for the format that holds most.
                None => self.save_as(absolute(path), Format::Rle),
            },
            Purpose::Png => self.export(path, None),
            Purpose::Gif {
                turns,
                frames_per_second,
            } => {
                let mut animation = Animation::new(turns);
                animation.frames_per_second = frames_per_second;
                self.export(path, Some(animation));
            }
        }
    }

    pub(super) fn save(&mut self) {
        self.dialog = None;
        match self.sheet.file.clone() {
            Some((path, format)) => self.save_as(path, format),
            None => self.choose(Purpose::Save),
        }
    }

    /// A pattern is saved as it stands. A puzzle is a question, so it keeps the grid that the run
    /// began with.
    fn save_as(&mut self, path: PathBuf, format: Format) {
        let Work { timeline, now, .. } = &self.work;
        let change = timeline.change_before(now.turn());
        let is_puzzle = matches!(
            format,
            Format::Json | Format::Puzzle | Format::Statement | Format::Judge
        );
        let snapshot = if is_puzzle { &change.snapshot } else { now };
        let mut document = self.document(snapshot);
        if is_puzzle {
            document
                .details
                .turns
                .get_or_insert_with(|| now.turn().saturating_sub(snapshot.turn()));
        }
        let (name, revision) = (file_name(&path), change.revision);
        let saved = format!(
            "Saved {name} at turn {}",
            crate::text::number(snapshot.turn())
        );
        let save = move || document.save(&path, format).map(|notes| (path, notes));
        self.start_chore("Saving", save, move |session, outcome| match outcome {
            Ok((path, notes)) => {
                session.preferences.note_recent(&path);
                (session.sheet.title, session.sheet.file) = (name, Some((path, format)));
                session.sheet.saved = Some(revision);
                session.report(Some(saved), &notes);
                session.proceed();
            }
            Err(error) => session.fail(format!("Cannot save {name}"), error.report()),
        });
    }

    /// A turn with the details that still hold for it.
    pub(super) fn document(&self, snapshot: &Snapshot) -> Document {
        let mut document = Document::new(snapshot.world.clone());
        document.details = self.sheet.details.clone();
        document.details.turns = self
            .sheet
            .k
            .as_ref()
            .and_then(|k| k.checked_sub(snapshot.turn()));
        let is_as_opened = self.work.timeline.revision() == self.sheet.opened;
        if !is_as_opened || self.sheet.k != self.expected_turn() || document.details.turns.is_none()
        {
            document.details.expected = None;
        }
        document
    }

    fn export(&mut self, path: PathBuf, animation: Option<Animation>) {
        let (now, name) = (Arc::clone(&self.work.now), file_name(&path));
        self.export = Some(self.spawn_chore("Exporting", move |link| {
            let outcome =
                export(&now.world, animation, &path, link).map_err(|error| error.to_string());
            Box::new(move |session| match outcome {
                Ok(()) => session.report(Some(format!("Exported {name}")), &[]),
                Err(report) => session.fail(format!("Cannot export {name}"), report),
            })
        }));
    }

    pub(super) fn fail(&mut self, title: String, report: String) {
        (self.dialog, self.pending) = (Some(Dialog::Error { title, report }), None);
    }

    /// Tells what was done, and what a reader or writer had to say about it.
    pub(super) fn report(&mut self, done: Option<String>, notes: &[String]) {
        let notes = notes.iter().map(|note| crate::text::capitalised(note));
        self.notice = match notes.len() {
            0 => done.map(Notice::Info),
            _ => Some(Notice::Warning(
                done.into_iter().chain(notes).collect::<Vec<_>>().join("\n"),
            )),
        };
    }
}

fn export(
    world: &World,
    animation: Option<Animation>,
    path: &Path,
    link: &Link<Report>,
) -> Result<(), Box<dyn std::error::Error>> {
    let (mut file, style) = (OutputFile::create(path)?, Style::default());
    match animation {
        None => picture::write_png(world, &style, &mut file)?,
        Some(animation) => picture::write_gif(world, &animation, &style, &mut file, |progress| {
            link.post(Report::Progress(progress.fraction()));
            link.flow()
        })?,
    }
    Ok(file.commit()?)
}
