//! A copy of a tab's work, which outlives a crash.
//!
//! Each tab has a folder for its autosave, and locks a file in it. The system frees that lock
//! when the process dies, which is how a later session tells an abandoned autosave from the work of
//! a window that is still open.

use std::fs::{self, File};
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant, SystemTime, UNIX_EPOCH};

use gridgame_core::Count;

use super::{Draft, Header, StoreError, replace};
use crate::saved_file::SavedFile;
use crate::task::{Flow, Task, Waker, lock};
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
}

/// A tab's folder, and the lock that says that it is ours.
#[derive(Debug)]
struct Slot {
    folder: PathBuf,
    lock: File,
}

impl Slot {
    fn claim(folder: PathBuf) -> io::Result<Self> {
        fs::create_dir_all(&folder)?;
        let lock = File::create(folder.join("lock"))?;
        lock.try_lock()?;
        Ok(Self { folder, lock })
    }

    fn file(&self) -> PathBuf {
        self.folder.join("work.autosave")
    }

    fn write(&self, draft: &Draft, flow: Flow) -> Result<(), StoreError> {
        replace(&self.file(), |file| draft.write(Cancellable { file, flow }))
    }

    fn remove(self) {
        // At worst, the work is offered once more.
        let _ = fs::remove_file(self.file());
        drop(self.lock);
        let _ = fs::remove_dir_all(self.folder);
    }
}

/// Fails once its task is cancelled, so that quitting does not wait for a huge file.
struct Cancellable<'a> {
    file: &'a mut dyn Write,
    flow: Flow<'a>,
}

impl Write for Cancellable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.flow)().is_break() {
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
    removers: Vec<JoinHandle<()>>,
}

impl Autosave {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let (slot, removers) = Default::default();
        Self { folder, slot, holds: None, is_in_use: false, writer: None, removers }
    }

    /// Sees to it that the file holds this stage soon. Returns why the last write failed.
    pub(crate) fn keep(
        &mut self,
        waker: &Waker,
        stage: Stage,
        draft: impl FnOnce() -> Draft,
    ) -> Option<StoreError> {
        let failure = Task::poll(&mut self.writer).report;
        if self.writer.is_none() && self.holds.as_ref() != Some(&stage) {
            (self.holds, self.is_in_use) = (Some(stage), true);
            let (slot, folder, draft) = (Arc::clone(&self.slot), self.fresh_folder(), draft());
            self.writer = Some(Task::spawn(waker, move |link| {
                let began = Instant::now();
                if let Err(failure) = write(&slot, folder, &draft, &|| link.flow()) {
                    link.post(failure);
                }
                let _ = link.sleep_until(Instant::now() + PAUSE.max(10 * began.elapsed()));
            }));
        }
        failure
    }

    /// Writes the file now, and leaves it for the next session.
    pub(crate) fn flush(mut self, stage: &Stage, draft: impl FnOnce() -> Draft) {
        if self.writer.take().is_some() || self.holds.as_ref() != Some(stage) {
            // Nobody is left to tell, and the last file is still there.
            let _ = write(&self.slot, self.fresh_folder(), &draft(), &|| ControlFlow::Continue(()));
        }
    }

    /// Removes the file, as nothing is left to lose.
    pub(crate) fn clear(&mut self) {
        if std::mem::take(&mut self.is_in_use) {
            (self.holds, self.writer) = (None, None);
            // A long write may have the slot, and the window must not wait for that.
            let slot = std::mem::take(&mut self.slot);
            let remove = move || {
                if let Some(slot) = lock(&slot).take() {
                    slot.remove();
                }
            };
            self.removers.retain(|remover| !remover.is_finished());
            match thread::Builder::new().spawn(remove.clone()) {
                Ok(remover) => self.removers.push(remover),
                Err(_) => remove(),
            }
        }
    }

    /// Removes the file before the process ends.
    pub(crate) fn close(mut self) {
        self.clear();
        for remover in self.removers {
            let _ = remover.join();
        }
    }

    fn fresh_folder(&self) -> PathBuf {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
        let (process, number) = (std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        self.folder.join(format!("{}-{process}-{number}", now.as_nanos()))
    }
}

fn write(
    slot: &Mutex<Option<Slot>>,
    fresh_folder: PathBuf,
    draft: &Draft,
    flow: Flow,
) -> Result<(), StoreError> {
    match &mut *lock(slot) {
        _ if flow().is_break() => Ok(()),
        Some(slot) => slot.write(draft, flow),
        empty => empty.insert(Slot::claim(fresh_folder)?).write(draft, flow),
    }
}

/// What a session that ended badly left behind.
#[derive(Debug)]
pub(crate) struct AbandonedAutosave {
    slot: Slot,
}

impl AbandonedAutosave {
    /// Those that no living session owns, the oldest first. Folders that hold none are swept away.
    pub(crate) fn all_in(folder: &Path) -> Vec<Self> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        let mut folders = Vec::from_iter(entries.map(|entry| entry.path()));
        folders.retain(|folder| folder.join("lock").exists());
        folders.sort();
        let (full, empty): (Vec<_>, _) =
            folders.into_iter().flat_map(Slot::claim).partition(|slot| slot.file().exists());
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
