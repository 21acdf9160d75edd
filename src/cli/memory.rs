//! The server's memory ceiling.

use clap::value_parser;
use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use super::failure::Failure;

const MIB: usize = 1 << 20;
/// The program, its threads and the 3x3 tables.
const FIXED_BYTES: usize = 24 * MIB;
const MIN_MB_WITH_LARGE_TABLES: u32 = 256;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct MemoryFlag {
    /// One ceiling, in MiB, for tables, searches, bodies and replies [default: the container's
    /// limit, or else 1024 and 256 for each worker]
    #[arg(long, env = "SLIDESOLVE_MEMORY_MB", value_parser = value_parser!(u32).range(64..))]
    memory_mb: Option<u32>,
}

impl MemoryFlag {
    /// The ceiling in bytes.
    pub fn ceiling(&self, workers: usize, has_large_tables: bool) -> Result<usize, Failure> {
        match self.memory_mb {
            Some(..MIN_MB_WITH_LARGE_TABLES) if has_large_tables => Err(Failure::bad_input(
                format!("--tables needs a --memory-mb of at least {MIN_MB_WITH_LARGE_TABLES}"),
            )),
            Some(megabytes) => Ok((megabytes as usize).saturating_mul(MIB)),
            None => Ok(container_limit().unwrap_or((1024 + 256 * workers).saturating_mul(MIB))),
        }
    }
}

/// What may be leased. An eighth is left for what nothing counts: connections, small requests and
/// the allocator's slack.
pub(super) fn leasable(ceiling: usize) -> usize {
    (ceiling - ceiling / 8).saturating_sub(FIXED_BYTES)
}

fn container_limit() -> Option<usize> {
    let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    let system = System::new_with_specifics(memory).ok()?;
    // A control group without a limit reports all of the machine's memory.
    let limit = system.cgroup_limits()?.total_memory;
    (limit < system.total_memory()).then(|| limit.try_into().ok())?
}
