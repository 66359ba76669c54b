//! Files that are replaced all at once or not at all.

mod attributes;

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempPath;

use self::attributes::create_like;
use crate::error::{Error, Result};
use crate::printable;

/// A file that takes the place of the old one only at [`commit`](Self::commit).
///
/// Until then an error, a full disk or a kill leaves the old file whole. The new file keeps the old
/// one's permissions and extended attributes, Linux's ACLs among them. A symbolic link stays and its
/// target is replaced, and a device or a pipe is simply written to. A name that ends in `.gz` is
/// zipped. Writes are buffered.
///
/// ```
/// use std::io::Write;
/// use gridgame_formats::OutputFile;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("answer.txt");
/// let mut file = OutputFile::create(&path)?;
/// writeln!(file, "0110")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert_eq!(std::fs::read_to_string(&path)?, "0110\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutputFile(BufWriter<Encoder>);

#[derive(Debug)]
enum Encoder {
    Plain(Destination),
    Gzip(Box<GzEncoder<Destination>>),
}

#[derive(Debug)]
struct Destination {
    /// The name that the user gave.
    path: PathBuf,
    /// Opened at the first write, so that a long run that is killed leaves nothing behind.
    file: Option<File>,
    /// The temporary file and the file that it will replace. A device or a pipe has none.
    replacement: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Checks that `path` can be written, and changes nothing yet.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let destination =
            Destination::new(path).map_err(|error| Error::file("write", path, error))?;
        let encoder = match path.extension() {
            Some(extension) if extension.eq_ignore_ascii_case("gz") => {
                Encoder::Gzip(Box::new(GzEncoder::new(destination, Compression::default())))
            }
            _ => Encoder::Plain(destination),
        };
        Ok(Self(BufWriter::with_capacity(1 << 16, encoder)))
    }

    /// Where the new content waits, once there is any. Dropping `self` removes that file; a process
    /// that exits without unwinding should remove it itself.
    pub fn temporary_path(&self) -> Option<&Path> {
        let destination = match self.0.get_ref() {
            Encoder::Plain(destination) => destination,
            Encoder::Gzip(encoder) => encoder.get_ref(),
        };
        let (temporary, _) = destination.replacement.as_ref()?;
        Some(temporary)
    }

    /// Puts what was written safely on disk, in place of the old file.
    pub fn commit(self) -> Result<(), Error> {
        let mut destination = match self.0.into_inner().map_err(|error| error.into_error())? {
            Encoder::Plain(destination) => destination,
            Encoder::Gzip(encoder) => encoder.finish()?,
        };
        destination.commit().map_err(|error| Error::file("write", &destination.path, error))
    }
}

impl Destination {
    fn new(path: &Path) -> io::Result<Self> {
        let mut destination = Self { path: path.into(), file: None, replacement: None };
        let Some(target) = file_behind(path)? else {
            destination.file = Some(open_stream(path)?);
            return Ok(destination);
        };
        // A rename would get past a file that is read-only.
        if target.exists() {
            OpenOptions::new().write(true).open(&target)?;
        }
        let folder = target.parent().unwrap_or(&target);
        let trial = tempfile::Builder::new()
            .prefix(".gridgame-")
            .suffix(".tmp")
            .rand_bytes(12)
            .make_in(folder, |path| File::create_new(path))?;
        let (_, temporary) = trial.into_parts();
        fs::remove_file(&temporary)?;
        destination.replacement = Some((temporary, target));
        Ok(destination)
    }

    fn file(&mut self) -> io::Result<&mut File> {
        if let (None, Some((temporary, target))) = (&self.file, &self.replacement) {
            self.file = Some(create_like(temporary, target)?);
        }
        self.file.as_mut().ok_or(io::ErrorKind::NotFound.into())
    }

    fn commit(&mut self) -> io::Result<()> {
        if self.replacement.is_some() {
            self.file()?.sync_all()?;
        }
        self.file = None;
        let Some((temporary, target)) = self.replacement.take() else {
            return Ok(());
        };
        // It may have taken hours to compute, so it is not thrown away.
        temporary.persist(&target).map_err(|mut failure| {
            failure.path.disable_cleanup(true);
            let kept = failure.path.to_string_lossy();
            let cause = format!("{}; the content is in {}", failure.error, printable(&kept));
            io::Error::new(failure.error.kind(), cause)
        })?;
        target.parent().map_or(Ok(()), sync_folder)
    }
}

/// The regular file, present or not, at the end of any symbolic links. There is none if `path` leads
/// to a device, a pipe or an open descriptor such as `/dev/stdout`.
fn file_behind(path: &Path) -> io::Result<Option<PathBuf>> {
    let ends_in_separator = path.to_string_lossy().ends_with(std::path::is_separator);
    match fs::metadata(path) {
        Ok(metadata) if !metadata.is_file() => return Ok(None),
        Err(error) if error.kind() != io::ErrorKind::NotFound || ends_in_separator => {
            return Err(error);
        }
        _ => {}
    }
    // The system has followed these links without meeting a loop.
    let mut path = std::path::absolute(path)?;
    loop {
        let folder = fs::canonicalize(path.parent().unwrap_or(&path))?;
        if cfg!(unix) && (folder.starts_with("/proc") || folder == Path::new("/dev/fd")) {
            return Ok(None);
        }
        match fs::read_link(&path) {
            Ok(link) => path = folder.join(link),
            Err(_) => return Ok(Some(path)),
        }
    }
}

fn open_stream(path: &Path) -> io::Result<File> {
    // Opening `/dev/stdout` anew would not share its position, and fails on a socket.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;
        use std::os::unix::fs::MetadataExt;
        let stdout = File::from(io::stdout().as_fd().try_clone_to_owned()?);
        let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
        if identity(stdout.metadata()?) == identity(fs::metadata(path)?) {
            return Ok(stdout);
        }
    }
    OpenOptions::new().append(true).open(path)
}

/// Makes a rename in `folder` outlast a power cut.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        // Windows opens no folder, and elsewhere it may be unreadable or have no such operation.
        Err(error) if matches!(error.kind(), PermissionDenied | InvalidInput | Unsupported) => {
            Ok(())
        }
        outcome => outcome,
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.file().and_then(|file| file.write(bytes));
        written
            .map_err(|error| io::Error::new(error.kind(), Error::file("write", &self.path, error)))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for Encoder {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Plain(destination) => destination.write(bytes),
            Self::Gzip(encoder) => encoder.write(bytes),
        }
    }

    // Flushing gzip would only make it larger.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
