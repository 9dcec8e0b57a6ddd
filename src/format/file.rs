//! A user's file as text.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use indexmap::IndexMap;
use indexmap::map::Entry;

use crate::error::{Error, Origin, Result};
use crate::limits;

/// A scenario's file and those that it names. Each is read once, so that every variant sees the
/// same text, and a shard can carry them all.
#[derive(Default)]
pub struct Files {
    read: Mutex<IndexMap<String, Origin>>,
    /// Whether these are all there is, and the disk is not to be looked at.
    sealed: bool,
}

impl Files {
    pub fn sealed(texts: &IndexMap<String, String>) -> Self {
        let origin = |name: &String, text| Origin::new(name, text, Path::new(name).parent().unwrap_or("".as_ref()));
        Self {
            read: Mutex::new(texts.iter().map(|(name, text)| (name.clone(), origin(name, text))).collect()),
            sealed: true,
        }
    }

    fn lock(&self) -> MutexGuard<'_, IndexMap<String, Origin>> {
        self.read.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn texts(&self) -> IndexMap<String, String> {
        self.lock().iter().map(|(name, file)| (name.clone(), file.text().to_owned())).collect()
    }

    pub fn read(&self, path: &Path) -> Result<Origin> {
        match self.lock().entry(path.display().to_string()) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(new) if self.sealed => {
                Err(Error::new(format!("{} is not among the files that were saved", new.key())))
            }
            Entry::Vacant(new) => Ok(new.insert(read_whole(path, limits::FILE_BYTES)?).clone()),
        }
    }

    /// A name counts from the folder of the file that holds it.
    pub fn named_by(&self, name: &str, origin: &Origin) -> Result<Origin> {
        self.read(&origin.source.folder.join(name)).map_err(|error| error.at(origin))
    }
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
