//! Reads and writes a table file. `docs/tables.md` describes the format.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;
use std::time::Duration;

const MAGIC: &[u8; 8] = b"SLIDEPDB";

const PARTIAL_SUFFIX: &str = ".pdb.partial";
/// A partial file that has not changed for this long was left by a process that died.
const ABANDONED_AFTER: Duration = Duration::from_secs(10 * 60);

/// Tables that are stored together in one file.
pub(super) trait TableFile {
    fn version(&self) -> u32;

    /// The part of the header that says what the tables are for.
    fn description(&self) -> Vec<u8>;

    /// The entries of each table.
    fn tables(&self) -> impl Iterator<Item = &[u8]>;

    /// Lets `write` fill the entries of each table in turn.
    fn write_tables(&mut self, write: impl FnMut(&mut [u8]) -> io::Result<()>) -> io::Result<()>;
}

/// What is wrong with a file. The message completes a sentence that starts with the file's name.
#[derive(Debug, thiserror::Error)]
pub(super) enum FileError {
    #[error("cannot be read: {0}")]
    Unreadable(io::Error),
    #[error("is truncated")]
    Truncated,
    #[error("is not a slidesolve table file")]
    WrongMagic,
    #[error("has format version {found}, not {expected}")]
    Version { found: u32, expected: u32 },
    #[error("is corrupt: it does not match its header and checksum")]
    Corrupt,
    #[error("is corrupt: it differs from freshly built tables")]
    WrongEntries,
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => Self::Truncated,
            _ => Self::Unreadable(error),
        }
    }
}

/// Fills a set from its file, and verifies the checksum. The file is copied instead of
/// memory-mapped, so that the tables cannot change after they are verified.
pub(super) fn read(path: &Path, set: &mut impl TableFile) -> Result<(), FileError> {
    let mut file = File::open(path)?;
    if read_array(&mut file)? != *MAGIC {
        return Err(FileError::WrongMagic);
    }
    let (found, expected) = (u32::from_le_bytes(read_array(&mut file)?), set.version());
    if found != expected {
        return Err(FileError::Version { found, expected });
    }
    let mut file_header = header(set);
    file.read_exact(&mut file_header)?;
    let file_checksum = u32::from_le_bytes(read_array(&mut file)?);
    set.write_tables(|table| file.read_exact(table))?;
    let is_intact =
        file.read(&mut [0])? == 0 && file_header == header(set) && file_checksum == checksum(set);
    if is_intact { Ok(()) } else { Err(FileError::Corrupt) }
}

/// The size of the file that [`write`] makes.
pub(super) fn length(set: &impl TableFile) -> u64 {
    let framing = MAGIC.len() + 2 * size_of::<u32>() + header(set).len();
    (framing + set.tables().map(<[u8]>::len).sum::<usize>()) as u64
}

fn read_array<const N: usize>(file: &mut File) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    file.read_exact(&mut bytes).map(|()| bytes)
}

/// Writes a temporary file and then renames it, so a reader never sees a partial file. `finish` is
/// called just before the rename.
pub(super) fn write(
    dir: &Path,
    name: &str,
    set: &impl TableFile,
    finish: impl FnOnce(&File) -> io::Result<()>,
) -> io::Result<()> {
    fs::create_dir_all(dir)?;
    remove_abandoned(dir);
    // tempfile's default permissions would keep other users from reading the file.
    let mut partial = tempfile::Builder::new()
        .suffix(PARTIAL_SUFFIX)
        .make_in(dir, |path| File::create_new(path))?;
    let [version, checksum] = [set.version(), checksum(set)].map(u32::to_le_bytes);
    partial.write_all(&[&MAGIC[..], &version, &header(set), &checksum].concat())?;
    set.tables().try_for_each(|table| partial.write_all(table))?;
    finish(partial.as_file())?;
    Ok(partial.persist(dir.join(name)).map(drop)?)
}

fn remove_abandoned(dir: &Path) {
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
        if entry.file_name().to_string_lossy().ends_with(PARTIAL_SUFFIX)
            && age().is_some_and(|age| age > ABANDONED_AFTER)
        {
            // Another process may already have removed the file.
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn checksum(set: &impl TableFile) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    set.tables().for_each(|table| hasher.update(table));
    hasher.finalize()
}

/// The part of the header between the version and the checksum.
fn header(set: &impl TableFile) -> Vec<u8> {
    let length: u64 = set.tables().map(|table| table.len() as u64).sum();
    [&set.description()[..], &length.to_le_bytes()].concat()
}
