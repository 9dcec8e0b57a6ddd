//! Reading and writing files: never half written, and never misread when they come back.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use tempfile::NamedTempFile;

use crate::error::{Error, Origin, Result};

const MOST_BYTES: u64 = 1 << 30;

pub fn cannot_write(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot write {}: {cause}", path.display()))
}

/// A file that takes the place of `path` only when it is persisted, and is removed if it is not.
pub fn stand_in(path: &Path) -> Result<NamedTempFile> {
    // A device or a pipe would be replaced, not written to.
    if path.metadata().is_ok_and(|found| !found.is_file()) {
        return Err(cannot_write(path, "something that is not an ordinary file has that name"));
    }
    let mut builder = tempfile::Builder::new();
    // As any new file would be, less the umask.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    builder
        .prefix(".alienist-")
        .tempfile_in(path.parent().unwrap_or(path))
        .map_err(|cause| cannot_write(path, cause.kind()))
}

pub fn stage(path: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    let mut file = stand_in(path)?;
    file.as_file_mut().write_all(bytes).map_err(|cause| cannot_write(path, cause))?;
    Ok(file)
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let file = stage(path, bytes)?;
    file.as_file().sync_all().map_err(|cause| cannot_write(path, cause))?;
    file.persist(path).map(drop).map_err(|fault| cannot_write(path, fault.error))
}

pub fn read_whole(path: &Path, most_bytes: u64) -> Result<Origin> {
    let name = path.display().to_string();
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(most_bytes + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::new(format!("cannot read {name}: {cause}")))?;
    if bytes.len() as u64 > most_bytes {
        return Err(Error::new(format!("{name} is larger than the limit of {} MB", most_bytes >> 20)));
    }
    let (text, _, damaged) = encoding_rs::UTF_8.decode(&bytes);
    let whole = Origin::new(name, text, path.parent().unwrap_or(path));
    match whole.text().find('\u{fffd}') {
        Some(at) if damaged => Err(whole
            .part(at..at + 3)
            .error("this file is not UTF-8 text")
            .help("save it again with the encoding set to UTF-8")),
        _ => Ok(whole),
    }
}

pub fn damaged(path: &Path, what: &str, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{} is damaged, or is not a {what}: {cause}", path.display()))
}

/// Reads a JSON file whose `format` must be the one that this version knows.
pub fn read<T: DeserializeOwned>(path: &Path, what: &str, known: u32, remedy: &str) -> Result<T> {
    #[derive(serde::Deserialize)]
    struct Header {
        format: u32,
    }
    let file = read_whole(path, MOST_BYTES)?;
    let unreadable = |cause| damaged(path, what, cause).help(remedy);
    match serde_json::from_str::<Header>(file.text()).map_err(unreadable)?.format {
        format if format == known => serde_json::from_str(file.text()).map_err(unreadable),
        format if format > known => Err(Error::new(format!(
            "{} is a {what} of format {format}, from a newer alienist; this one reads format {known}",
            path.display()
        ))
        .help("upgrade alienist")),
        format => Err(damaged(path, what, format!("there is no format {format}")).help(remedy)),
    }
}
