//! What a file inherits from the one that it replaces.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::path::Path;

/// Creates a file with the permissions of the `old` one, if there is one, and as far as that is
/// allowed with its owner and extended attributes.
pub(super) fn create_like(path: &Path, old: &Path) -> io::Result<File> {
    let Ok(metadata) = fs::metadata(old) else {
        return File::create_new(path);
    };
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(path)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Only the superuser may give a file away, but a member may keep its group.
        let _ = fchown(&file, Some(metadata.uid()), Some(metadata.gid()))
            .or_else(|_| fchown(&file, None, Some(metadata.gid())));
        copy_extended_attributes(old, &file)?;
    }
    file.set_permissions(metadata.permissions())?;
    Ok(file)
}

#[cfg(unix)]
fn copy_extended_attributes(old: &Path, new: &File) -> io::Result<()> {
    use xattr::FileExt;
    const ACL: &str = "system.posix_acl_access";

    // The folder may have given the new file an ACL that the old one does not have.
    let _ = new.remove_xattr(ACL);
    // Some file systems have no attributes, and some attributes are the system's alone to set.
    for name in xattr::list(old).into_iter().flatten() {
        if let Ok(Some(value)) = xattr::get(old, &name)
            && let Err(error) = new.set_xattr(&name, &value)
            // Without its ACL, the file's group would get the widest rights that the ACL grants.
            && name == ACL
        {
            return Err(error);
        }
    }
    Ok(())
}
