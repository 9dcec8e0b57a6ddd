//! The folder of `--out`. Its files are all written under other names first, and only then take
//! their places, so a full disk or a Ctrl-C leaves the earlier ones whole.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use indexmap::IndexMap;
use signal_hook::consts::TERM_SIGNALS;
use tempfile::TempPath;

use crate::error::Result;
use crate::report::csv::Sheet;
use crate::stored::{self, cannot_write};

pub struct Folder(PathBuf);

pub struct Staged<'a> {
    folder: &'a Path,
    files: IndexMap<PathBuf, TempPath>,
}

impl Folder {
    pub fn open(path: &Path) -> Result<Self> {
        std::fs::create_dir_all(path).map_err(|cause| cannot_write(path, cause))?;
        can_write(&path.join("report.html"))?;
        Ok(Self(path.to_owned()))
    }

    pub fn write(&self, stage: impl FnOnce(&mut Staged) -> Result<()>) -> Result<()> {
        let written = uninterrupted(|| {
            let mut staged = Staged { folder: &self.0, files: IndexMap::new() };
            stage(&mut staged)?;
            let written = (staged.files.first().map(|(path, _)| path.clone()), staged.files.len());
            for (path, file) in staged.files {
                file.persist(&path).map_err(|fault| cannot_write(&path, fault.error))?;
            }
            Ok::<_, crate::Error>(written)
        })?;
        if let (Some(first), count) = written {
            let others = if count > 1 {
                format!(" and {} beside it", crate::text::counted(count as i64 - 1, "file"))
            } else {
                String::new()
            };
            super::outlet::remark(&format!("Wrote {}{others}", first.display()));
        }
        Ok(())
    }
}

impl Staged<'_> {
    fn add(&mut self, name: &str, write: impl FnOnce(&mut dyn Write) -> std::result::Result<(), String>) -> Result<()> {
        let path = self.folder.join(name);
        let mut file = stored::stand_in(&path)?;
        write(file.as_file_mut()).map_err(|cause| cannot_write(&path, cause))?;
        self.files.insert(path, file.into_temp_path());
        Ok(())
    }

    pub fn add_text(&mut self, name: &str, text: &str) -> Result<()> {
        self.add(name, |out| out.write_all(text.as_bytes()).map_err(|cause| cause.to_string()))
    }

    /// One CSV file, from the pieces of one table.
    pub fn add_sheets(&mut self, pieces: impl IntoIterator<Item = Sheet>) -> Result<()> {
        let mut pieces = pieces.into_iter().peekable();
        let Some(name) = pieces.peek().map(|sheet| format!("{}.csv", sheet.name)) else { return Ok(()) };
        self.add(&name, |out| {
            pieces
                .enumerate()
                .try_for_each(|(index, sheet)| sheet.write(out, index == 0).map_err(|cause| cause.to_string()))
        })
    }
}

/// Finds out now what would otherwise be found after a long run.
pub fn can_write(path: &Path) -> Result<()> {
    uninterrupted(|| stored::stand_in(path).map(drop))
}

/// Holds Ctrl-C back until `work` is done, so that it leaves no temporary file.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    static SIGNALS: LazyLock<(Arc<AtomicBool>, Arc<AtomicUsize>)> = LazyLock::new(|| {
        let (free, held) = (Arc::new(AtomicBool::new(true)), Arc::default());
        for &signal in TERM_SIGNALS {
            // Without a handler the files are still never half written.
            _ = signal_hook::flag::register_conditional_default(signal, free.clone())
                .and_then(|_| signal_hook::flag::register_usize(signal, Arc::clone(&held), signal as usize));
        }
        (free, held)
    });
    let (free, held) = &*SIGNALS;
    free.store(false, Ordering::SeqCst);
    let result = work();
    free.store(true, Ordering::SeqCst);
    if let signal @ 1.. = held.load(Ordering::SeqCst) {
        _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    result
}
