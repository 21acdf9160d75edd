//! The large 4x4 tables and their file, whose format `docs/tables.md` describes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{fmt, process};

use super::pattern::PatternSet;
use crate::puzzle::Size;

pub(super) const BLANK_HOME: usize = 0;
/// The seven tiles of the top two rows, and the eight of the bottom two.
const PARTITION: [u16; 2] = [0x00fe, 0xff00];

const FILE_NAME: &str = "4x4-corner.pdb";
const MAGIC: &[u8; 8] = b"SLIDEPDB";
const VERSION: u32 = 1;
const HEADER_BYTES: usize = 32;
const CHECKSUM_AT: usize = HEADER_BYTES - 4;

pub(super) fn size() -> Size {
    Size::new(4, 4).expect("4x4 is a size")
}

/// The 7-8 pattern databases for a 4x4 goal with its blank in a corner.
pub(crate) struct Tables(pub(super) PatternSet);

impl Tables {
    /// Computes the tables, reporting the work done so far and its total.
    pub fn build(on_progress: &dyn Fn(u64, u64)) -> io::Result<Self> {
        let Self(mut set) = Self::empty()?;
        let total = set.bytes().len() as u64;
        set.fill(&|done| on_progress(done as u64, total))?;
        Ok(Self(set))
    }

    /// Writes the file under another name first, so that no reader ever sees a part of it.
    pub fn save(&self, dir: &Path) -> io::Result<PathBuf> {
        let path = dir.join(FILE_NAME);
        let partial = path.with_extension(format!("{}.partial", process::id()));
        let written = File::create(&partial).and_then(|mut file| {
            file.write_all(&self.header())?;
            file.write_all(self.0.bytes())?;
            file.sync_all()?;
            fs::rename(&partial, &path)
        });
        if written.is_err() {
            let _ = fs::remove_file(&partial);
        }
        written.map(|()| path)
    }

    /// Reads the file into a private mapping and checks it there. Unlike a mapping of the file
    /// itself, that cannot change after the check, whatever happens on disk.
    pub fn load(dir: &Path) -> Result<Self, TablesError> {
        Self::read(&dir.join(FILE_NAME)).map_err(|cause| TablesError { dir: dir.into(), cause })
    }

    /// Loads the file and compares it with tables computed afresh.
    pub fn verify(dir: &Path, on_progress: &dyn Fn(u64, u64)) -> Result<(), TablesError> {
        let stored = Self::load(dir)?;
        let cause = match Self::build(on_progress) {
            Ok(fresh) if fresh.0.bytes() == stored.0.bytes() => return Ok(()),
            Ok(_) => Cause::WrongEntries,
            Err(error) => Cause::Unreadable(error),
        };
        Err(TablesError { dir: dir.into(), cause })
    }

    fn empty() -> io::Result<Self> {
        PatternSet::empty(size(), BLANK_HOME, &PARTITION).map(Self)
    }

    fn read(path: &Path) -> Result<Self, Cause> {
        let mut file = File::open(path)?;
        let mut header = [0; HEADER_BYTES];
        let (magic, rest) = header.split_at_mut(MAGIC.len());
        file.read_exact(magic)?;
        if magic != MAGIC {
            return Err(Cause::Foreign);
        }
        file.read_exact(rest)?;
        let version = u32::from_le_bytes([rest[0], rest[1], rest[2], rest[3]]);
        if version != VERSION {
            return Err(Cause::Version(version));
        }
        let mut tables = Self::empty()?;
        file.read_exact(tables.0.bytes_mut())?;
        if file.read(&mut [0])? > 0 || header != tables.header() {
            return Err(Cause::Corrupt);
        }
        Ok(tables)
    }

    fn header(&self) -> [u8; HEADER_BYTES] {
        let entries = self.0.bytes();
        let fields: [&[u8]; 6] = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &[size().rows(), size().cols(), BLANK_HOME, PARTITION.len()].map(|field| field as u8),
            &PARTITION[0].to_le_bytes(),
            &PARTITION[1].to_le_bytes(),
            &(entries.len() as u64).to_le_bytes(),
        ];
        let mut header = [0; HEADER_BYTES];
        header[..CHECKSUM_AT].copy_from_slice(&fields.concat());
        header[CHECKSUM_AT..].copy_from_slice(&crc32fast::hash(entries).to_le_bytes());
        header
    }
}

/// Why the large tables in some directory cannot be used. Its message gives the remedy.
#[derive(Debug)]
pub struct TablesError {
    dir: PathBuf,
    cause: Cause,
}

#[derive(Debug)]
enum Cause {
    Unreadable(io::Error),
    Truncated,
    Foreign,
    Version(u32),
    Corrupt,
    WrongEntries,
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::UnexpectedEof {
            Self::Truncated
        } else {
            Self::Unreadable(error)
        }
    }
}

impl fmt::Display for TablesError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.dir.join(FILE_NAME).display())?;
        match &self.cause {
            Cause::Unreadable(error) => write!(f, "cannot be read: {error}"),
            Cause::Truncated => write!(f, "is truncated"),
            Cause::Foreign => write!(f, "is not a slidesolve table file"),
            Cause::Version(version) => write!(f, "has format version {version}, not {VERSION}"),
            Cause::Corrupt => write!(f, "is corrupt: it does not match its header and checksum"),
            Cause::WrongEntries => write!(f, "is corrupt: it differs from freshly built tables"),
        }?;
        write!(f, "; run `slidesolve tables build {}` to make it anew", self.dir.display())
    }
}

impl std::error::Error for TablesError {}
