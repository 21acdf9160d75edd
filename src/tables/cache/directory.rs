//! The disk cache: a directory of table files, with a limit on their total size.

use std::fs::{self, File, FileTimes};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use crate::tables::file::{self, TableFile};

pub(crate) struct CacheDirectory {
    pub path: PathBuf,
    pub max_bytes: u64,
}

impl CacheDirectory {
    /// Enough for all 5x5 and 4x4 databases together.
    pub const DEFAULT_MAX_BYTES: u64 = 2 << 30;

    pub(super) fn has(&self, name: &str) -> bool {
        self.path.join(name).is_file()
    }

    pub(super) fn is_writable(&self) -> bool {
        fs::create_dir_all(&self.path).and_then(|()| tempfile::tempfile_in(&self.path)).is_ok()
    }

    /// Fills `tables` from a file. Logs the cause and returns false if that fails.
    pub(super) fn read(&self, name: &str, tables: &mut impl TableFile) -> bool {
        let path = self.path.join(name);
        let warn = |cause: &_| tracing::warn!("{} {cause}; building it again", path.display());
        let is_read = file::read(&path, tables).inspect_err(warn).is_ok();
        // Many file systems do not update the access time by themselves. In a read-only cache this
        // fails, but nothing is deleted there either.
        let now = FileTimes::new().set_accessed(SystemTime::now());
        let _ = File::options().append(true).open(&path).and_then(|file| file.set_times(now));
        is_read
    }

    /// There is no `fsync`, because the checksum detects a file that a crash has damaged.
    pub(super) fn write(&self, name: &str, tables: &impl TableFile) -> io::Result<()> {
        self.make_room(name, file::length(tables))
            .and_then(|()| file::write(&self.path, name, tables, |_| Ok(())))
            .map_err(|error| io::Error::other(format!("{}: {error}", self.path.display())))
    }

    /// Deletes the least recently used files, until a file of `bytes` fits under `name`.
    fn make_room(&self, name: &str, bytes: u64) -> io::Result<()> {
        let Some(room) = self.max_bytes.checked_sub(bytes) else {
            let needed = bytes.div_ceil(1 << 20);
            return Err(io::Error::other(format!("{needed} MiB exceed the cache's size limit")));
        };
        let describe = |entry: fs::DirEntry| {
            let (other, metadata) = (entry.file_name().into_string().ok()?, entry.metadata().ok()?);
            let last_used = metadata.accessed().or(metadata.modified()).ok()?;
            (is_set_name(&other) && other != name)
                .then(|| (last_used, metadata.len(), entry.path()))
        };
        let entries = fs::read_dir(&self.path).into_iter().flatten().flatten();
        let mut files = Vec::from_iter(entries.filter_map(describe));
        files.sort();
        let mut total: u64 = files.iter().map(|(_, length, _)| length).sum();
        for (_, length, path) in files {
            if total <= room {
                break;
            }
            total -= length;
            match fs::remove_file(&path) {
                Ok(()) => tracing::info!("deleted {} to make room in the cache", path.display()),
                // Another process has deleted the file.
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

/// Whether a file is named like a cached set, such as `4x4-0-00fe-ef00-1000-v2.pdb`. Other files in
/// the directory, such as the large 4x4 tables, are neither counted nor deleted.
fn is_set_name(name: &str) -> bool {
    let stem = name.strip_suffix("-v2.pdb").or(name.strip_suffix("-v3.pdb"));
    let is_number = |part: &str| u32::from_str_radix(part, 16).is_ok();
    stem.is_some_and(|stem| {
        stem.contains('x') && stem.split(['x', '-']).all(|part| is_number(part) || part == "row")
    })
}
