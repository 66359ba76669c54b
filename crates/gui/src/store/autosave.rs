//! A copy of a tab's work, which outlives a crash.
//!
//! Each tab has a folder for its autosave, and locks a file in it. That lock is free once the
//! process or the page has gone, which is how a later session tells an abandoned autosave from the work of
//! a window that is still open.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use gridgame_core::Count;
use web_time::{Instant, SystemTime, UNIX_EPOCH};

use super::{Draft, Header, StoreError};
use crate::platform::files::{self, Lock, Output};
use crate::platform::worker::{Worker, lock};
use crate::saved_file::SavedFile;
use crate::task::{Task, Waker};
use crate::timeline::Revision;

/// The least pause between two writes. A slow write earns a longer one.
const PAUSE: Duration = Duration::from_secs(2);

/// All that tells one draft of a tab from another.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Stage {
    pub(crate) revision: Revision,
    pub(crate) is_saved: bool,
    /// `None` while it moves, so that a run is not written again and again.
    pub(crate) turn: Option<Count>,
    pub(crate) k: Option<Count>,
    pub(crate) file: Option<SavedFile>,
    pub(crate) place: usize,
    pub(crate) is_in_front: bool,
}

/// A tab's folder, and the lock that says that it is ours.
#[derive(Debug)]
struct Slot {
    folder: PathBuf,
    lock: Lock,
}

impl Slot {
    fn claim(folder: PathBuf) -> io::Result<Self> {
        files::create_dir_all(&folder)?;
        Ok(Self { lock: Lock::claim(&folder.join("lock"))?, folder })
    }

    fn file(&self) -> PathBuf {
        self.folder.join("work.autosave")
    }

    fn remove(self) {
        if self.lock.is_held() {
            // At worst, the work is offered once more.
            let _ = files::remove_file(self.file());
            drop(self.lock);
            let _ = files::remove_dir_all(self.folder);
        }
    }
}

/// Fails once its task is cancelled, so that quitting does not wait for a huge file.
struct Cancellable<'a> {
    file: &'a mut dyn Write,
    is_cancelled: &'a dyn Fn() -> bool,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.is_cancelled)() {
            return Err(io::Error::other("cancelled"));
        }
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Keeps one tab's autosave in step with its work.
#[derive(Debug)]
pub(crate) struct Autosave {
    folder: PathBuf,
    slot: Arc<Mutex<Option<Slot>>>,
    /// What the file holds, or is about to.
    holds: Option<Stage>,
    /// Whether there is a file, or is about to be.
    is_in_use: bool,
    writer: Option<Task<StoreError>>,
    remover: Option<Worker>,
    /// Whether the last write that was heard of failed.
    has_failed: bool,
    /// Why a flush failed, until the user is told.
    untold: Option<StoreError>,
}

impl Autosave {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let (slot, holds, writer, remover, untold) = Default::default();
        Self { folder, slot, holds, is_in_use: false, writer, remover, has_failed: false, untold }
    }

    /// Sees to it that the file holds this stage soon. Returns why the last write failed.
    pub(crate) fn keep(
        &mut self,
        waker: &Waker,
        stage: Stage,
        draft: impl FnOnce() -> Draft,
    ) -> Option<StoreError> {
        let failure = Task::poll(&mut self.writer).report.or(self.untold.take());
        self.has_failed |= failure.is_some();
        if self.writer.is_none() && self.holds.as_ref() != Some(&stage) {
            (self.holds, self.is_in_use, self.has_failed) = (Some(stage), true, false);
            let (slot, folder, draft) = (Arc::clone(&self.slot), self.fresh_folder(), draft());
            self.writer = Some(Task::spawn(waker, move |link| {
                let began = Instant::now();
                if let Err(failure) = write(&slot, folder, &draft, &|| link.is_cancelled()) {
                    link.post(failure);
                }
                let _ = link.sleep_until(Instant::now() + PAUSE.max(10 * began.elapsed()));
            }));
        }
        failure
    }

    /// Writes the file now, for the next session. Returns whether it then holds the work.
    pub(crate) fn flush(&mut self, stage: Stage, draft: impl FnOnce() -> Draft) -> bool {
        // The tab in front may have run on since, and another page may have taken the slot.
        let may_be_stale = self.writer.take().is_some()
            || stage.is_in_front
            || lock(&self.slot).as_ref().is_some_and(|slot| !slot.lock.is_held());
        // What has failed would only take long to fail again.
        if self.holds.as_ref() != Some(&stage) || may_be_stale && !self.has_failed {
            self.untold = write(&self.slot, self.fresh_folder(), &draft(), &|| false).err();
            (self.holds, self.is_in_use, self.has_failed) =
                (Some(stage), true, self.untold.is_some());
        }
        !self.has_failed
    }

    /// Removes the file, as nothing is left to lose.
    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.is_in_use) {
            (self.holds, self.writer) = (None, None);
            // A long write may have the slot, and the window must not wait for that.
            let (slot, earlier) = (std::mem::take(&mut self.slot), self.remover.take());
            let remove = move || {
                if let Some(slot) = lock(&slot).take() {
                    slot.remove();
                }
            };
            let in_background = remove.clone();
            let remover = Worker::spawn(move || {
                earlier.into_iter().for_each(Worker::join);
                in_background();
            });
            self.remover = remover.inspect_err(|_| remove()).ok();
        }
    }

    /// Removes the file before the process ends.
    pub(crate) fn close(mut self) {
        self.clear();
        self.remover.into_iter().for_each(Worker::join);
    }

    fn fresh_folder(&self) -> PathBuf {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (owner, number) = (files::owner(), MADE.fetch_add(1, Ordering::Relaxed));
        self.folder.join(format!("{}-{owner}-{number}", now.as_nanos()))
    }
}

/// The slot is not locked while the draft is written, as a page that closes cannot wait for that.
fn write(
    slot: &Mutex<Option<Slot>>,
    fresh_folder: PathBuf,
    draft: &Draft,
    is_cancelled: &dyn Fn() -> bool,
) -> Result<(), StoreError> {
    let mut file = match &mut *lock(slot) {
        _ if is_cancelled() => return Ok(()),
        Some(slot) if slot.lock.is_held() => Output::create(slot.file())?,
        lacking => Output::create(lacking.insert(Slot::claim(fresh_folder)?).file())?,
    };
    draft.write(Cancellable { file: &mut file, is_cancelled })?;
    let _slot = lock(slot);
    if !is_cancelled() {
        file.commit()?;
    }
    Ok(())
}

/// What a session that ended badly left behind.
#[derive(Debug)]
pub(crate) struct AbandonedAutosave {
    slot: Slot,
}

impl AbandonedAutosave {
    /// Those that no living session owns, the oldest first. Folders that hold none are swept away.
    pub(crate) fn all_in(folder: &Path) -> Vec<Self> {
        let mut folders = files::list(folder).unwrap_or_default();
        folders.retain(|folder| files::is_taken(&folder.join("lock")));
        folders.sort();
        let (full, empty): (Vec<_>, _) = folders
            .into_iter()
            .flat_map(Slot::claim)
            .partition(|slot| files::is_taken(&slot.file()));
        empty.into_iter().for_each(Slot::remove);
        full.into_iter().map(|slot| Self { slot }).collect()
    }

    pub(crate) fn path(&self) -> PathBuf {
        self.slot.file()
    }

    pub(crate) fn header(&self) -> Result<Header, StoreError> {
        Draft::read_header(&self.path())
    }

    /// Makes it the autosave of the tab that was restored from it.
    pub(crate) fn adopt(self) -> Autosave {
        let fresh = Autosave::new(self.slot.folder.with_file_name(""));
        Autosave { slot: Arc::new(Some(self.slot).into()), is_in_use: true, ..fresh }
    }

    pub(crate) fn discard(self) {
        self.slot.remove();
    }
}
