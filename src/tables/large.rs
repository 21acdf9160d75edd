//! The large 4x4 tables: optional 7-8 pattern databases, which `slidesolve tables build` writes to
//! a directory and `--tables` loads.

use std::io;
use std::path::{Path, PathBuf};

use super::file::{self, FileError, TableFile};
use super::pattern::{Cells, Layout, PatternSet, SetKey};
use crate::puzzle::Size;

/// The seven tiles of the top two rows, and the eight of the bottom two.
const PARTITION: [Cells; 2] = [0x00fe, 0xff00];
const FILE_NAME: &str = "4x4-corner.pdb";

/// The 7-8 pattern databases for a 4x4 goal with its blank in a corner, in [`Layout::ByBlock`],
/// which their file also uses.
pub(crate) struct Large4x4Tables(PatternSet);

/// The reason why the large 4x4 tables in a directory cannot be used. The message says how to fix
/// it.
#[derive(Debug, thiserror::Error)]
#[error(
    "{} {cause}; run `slidesolve tables build {}` to build it again",
    dir.join(FILE_NAME).display(),
    dir.display()
)]
pub struct TablesError {
    dir: PathBuf,
    cause: FileError,
}

impl Large4x4Tables {
    pub fn load(dir: &Path) -> Result<Self, TablesError> {
        let read = || {
            let mut set = empty()?;
            file::read(&dir.join(FILE_NAME), &mut set).map(|()| Self(set))
        };
        read().map_err(|cause| TablesError { dir: dir.into(), cause })
    }

    pub(super) fn into_search_set(mut self) -> PatternSet {
        self.0.convert_for_search();
        self.0
    }

    pub fn footprint(&self) -> usize {
        self.0.footprint()
    }

    /// Computes the tables. `on_progress` receives the work done so far and the total.
    pub fn build(on_progress: &dyn Fn(u64, u64)) -> io::Result<Self> {
        let mut set = empty()?;
        let total = set.tables().map(|table| table.len() as u64).sum();
        set.compute(&|done| on_progress(done as u64, total))?;
        Ok(Self(set))
    }

    pub fn save(&self, dir: &Path) -> io::Result<PathBuf> {
        file::write(dir, FILE_NAME, &self.0, std::fs::File::sync_all).map(|()| dir.join(FILE_NAME))
    }

    /// Loads the file and compares it with newly computed tables.
    pub fn verify(dir: &Path, on_progress: &dyn Fn(u64, u64)) -> Result<(), TablesError> {
        let stored = Self::load(dir)?;
        let cause = match Self::build(on_progress) {
            Ok(fresh) if fresh.0.tables().eq(stored.0.tables()) => return Ok(()),
            Ok(_) => FileError::WrongEntries,
            Err(error) => FileError::Unreadable(error),
        };
        Err(TablesError { dir: dir.into(), cause })
    }
}

fn empty() -> io::Result<PatternSet> {
    let size = Size::new(4, 4).expect("4x4 is a size");
    PatternSet::empty(
        SetKey { size, blank_goal_cell: 0, partition: 0 },
        &PARTITION,
        Layout::ByBlock,
    )
}
