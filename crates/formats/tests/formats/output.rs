use std::fs;
use std::io::Write;
use std::path::Path;

use gridgame_formats::{Document, ErrorKind, Format, OutputFile};

use crate::read;

fn replace(path: &Path, text: &str) {
    let mut file = OutputFile::create(path).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    file.commit().unwrap();
}

fn entries(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn the_old_file_stays_whole_until_the_commit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.txt");
    fs::write(&path, "old").unwrap();

    let mut file = OutputFile::create(&path).unwrap();
    assert_eq!(entries(folder.path()), 1);
    file.write_all(b"new").and_then(|()| file.flush()).unwrap();
    assert_eq!(fs::read_to_string(file.temporary_path().unwrap()).unwrap(), "new");
    file.write_all(b"er").unwrap();
    drop(file);
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), entries(folder.path())), ("old", 1));

    replace(&path, "");
    assert_eq!((fs::read_to_string(&path).unwrap().as_str(), entries(folder.path())), ("", 1));
}

#[test]
fn a_place_that_cannot_be_written_is_found_at_once() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["missing/grid.txt", "missing/", "."] {
        let error = OutputFile::create(folder.path().join(name)).unwrap_err();
        assert!(error.kind() == ErrorKind::Io && error.to_string().contains("cannot write"));
    }
}

#[test]
fn content_that_cannot_be_put_in_place_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("grid.txt");
    let mut file = OutputFile::create(&path).unwrap();
    file.write_all(b"new").unwrap();
    let kept = file.temporary_path().unwrap().to_owned();
    fs::create_dir(&path).unwrap();
    assert!(file.commit().unwrap_err().to_string().contains(kept.to_str().unwrap()));
    assert_eq!(fs::read_to_string(kept).unwrap(), "new");
}

#[test]
fn a_name_ending_in_gz_is_zipped() {
    let folder = tempfile::tempdir().unwrap();
    let (path, glider) = (folder.path().join("glider.rle.gz"), read("bo$2bo$3o!"));
    glider.save(&path, Format::Rle).unwrap();
    assert!(fs::read(&path).unwrap().starts_with(&[0x1f, 0x8b]));
    assert_eq!(Document::open(&path).unwrap().cells(), glider.cells());
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = tempfile::tempdir().unwrap();
    let (link, target) = (folder.path().join("link"), folder.path().join("target"));
    symlink("target", &link).unwrap();
    replace(&link, "first");
    fs::set_permissions(&target, fs::Permissions::from_mode(0o640)).unwrap();
    replace(&link, "second");
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&target).unwrap(), "second");
    assert_eq!(fs::metadata(&target).unwrap().permissions().mode() & 0o777, 0o640);
}

#[cfg(target_os = "linux")]
#[test]
fn pipes_and_open_descriptors_are_written_to_and_not_replaced() {
    use std::os::fd::AsRawFd;

    let (reader, writer) = std::io::pipe().unwrap();
    replace(format!("/dev/fd/{}", writer.as_raw_fd()).as_ref(), "piped");
    drop(writer);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "piped");

    let mut log = tempfile::NamedTempFile::new().unwrap();
    log.write_all(b"earlier, ").unwrap();
    replace(format!("/dev/fd/{}", log.as_raw_fd()).as_ref(), "later");
    assert_eq!(fs::read_to_string(log.path()).unwrap(), "earlier, later");
}

#[cfg(target_os = "linux")]
#[test]
fn an_acl_and_other_attributes_are_kept_and_none_is_gained() {
    const ACCESS: &str = "system.posix_acl_access";
    // The kernel's form of `u::rw,u:1234:rw,g::-,m::rw,o::-`: a version, then tag, rights and id.
    let entries =
        [(1, 6, u32::MAX), (2, 6, 1234), (4, 0, u32::MAX), (16, 6, u32::MAX), (32, 0, u32::MAX)];
    let words = entries.into_iter().flat_map(|(tag, rights, id)| [tag | rights << 16, id]);
    let acl: Vec<u8> = [2].into_iter().chain(words).flat_map(u32::to_le_bytes).collect();

    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let [shared, private] = ["shared", "private"].map(|name| folder.path().join(name));
    replace(&shared, "old");
    replace(&private, "old");
    xattr::set(&shared, ACCESS, &acl).unwrap();
    xattr::set(&shared, "user.origin", b"lab").unwrap();
    replace(&shared, "new");
    assert_eq!(xattr::get(&shared, ACCESS).unwrap().unwrap(), acl);
    assert_eq!(xattr::get(&shared, "user.origin").unwrap().unwrap(), b"lab");

    xattr::set(folder.path(), "system.posix_acl_default", &acl).unwrap();
    replace(&private, "new");
    assert_eq!(xattr::get(&private, ACCESS).unwrap(), None);
}
