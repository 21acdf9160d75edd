//! Determines the server's memory ceiling, from `--memory-mb`, the cgroup or the machine. The
//! other commands have no ceiling, except for the extra databases of long proofs.

use clap::value_parser;
use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

use super::failure::Failure;
use super::help;

const MIB: u64 = 1 << 20;
/// The memory of the program, its threads and the full tables.
const FIXED_BYTES: usize = 24 << 20;
/// [`FIXED_BYTES`], plus a few connections and the data that is loaded on first use, such as the
/// beam's weights.
const MIN_UNCOUNTED_BYTES: usize = 38 << 20;
const MIN_MB: u64 = 64;
const MIN_MB_WITH_LARGE_TABLES: u64 = 256;

#[derive(clap::Args)]
#[group(skip)]
pub(super) struct MemoryFlag {
    /// The memory ceiling in MiB, for tables, searches, requests and replies together [default: the
    /// cgroup's limit. Without one, 1024 plus 256 for each worker, but at most 3/4 of the RAM]
    #[arg(long, env = "SLIDESOLVE_MEMORY_MB", value_name = "MIB", help_heading = help::LIMITS)]
    #[arg(value_parser = value_parser!(u32).range(MIN_MB as i64..))]
    memory_mb: Option<u32>,
}

impl MemoryFlag {
    /// The ceiling in bytes.
    pub fn ceiling(&self, workers: usize, has_large_tables: bool) -> Result<usize, Failure> {
        let ceiling = match self.memory_mb {
            Some(megabytes) => Ceiling { megabytes: megabytes.into(), source: "--memory-mb" },
            None => Ceiling::default_for(Machine::detect(), workers),
        };
        ceiling.checked_bytes(has_large_tables).map_err(Failure::bad_input)
    }
}

/// The part of the ceiling that can be reserved. An eighth is left for memory that is not counted:
/// connections, small requests and the allocator's overhead.
pub(super) fn reservable(ceiling: usize) -> usize {
    ceiling.saturating_sub((FIXED_BYTES + ceiling / 8).max(MIN_UNCOUNTED_BYTES))
}

/// Half of the memory that this process could use, or no limit if that is unknown.
pub(super) fn half_of_machine() -> usize {
    let Machine { ram, cgroup_limit } = Machine::detect();
    let bytes = ram.into_iter().chain(cgroup_limit).min();
    bytes.and_then(|bytes| (bytes / 2).try_into().ok()).unwrap_or(usize::MAX)
}

/// What the operating system reports, in bytes.
#[derive(Default)]
struct Machine {
    ram: Option<u64>,
    cgroup_limit: Option<u64>,
}

impl Machine {
    fn detect() -> Self {
        let memory = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
        let (Ok(mut system), Ok(pid)) =
            (System::new_with_specifics(memory), sysinfo::get_current_pid())
        else {
            return Self::default();
        };
        let this_process = ProcessesToUpdate::Some(&[pid]);
        system.refresh_processes_specifics(this_process, false, ProcessRefreshKind::nothing());
        // `Process::cgroup_limits` returns the lowest limit of our cgroup and its ancestors, but
        // needs the memory controller to be enabled in our cgroup. `System::cgroup_limits` reads
        // only the root of the mounted hierarchy, which inside a container has the container's
        // limit.
        let own = system.process(pid).and_then(|process| process.cgroup_limits());
        let limits = own.into_iter().chain(system.cgroup_limits());
        Self {
            ram: Some(system.total_memory()).filter(|&bytes| bytes > 0),
            cgroup_limit: limits.map(|limits| limits.total_memory).min(),
        }
    }
}

struct Ceiling {
    megabytes: u64,
    /// Where the value comes from, for error messages.
    source: &'static str,
}

impl Ceiling {
    fn default_for(machine: Machine, workers: usize) -> Self {
        let ram = machine.ram.unwrap_or(u64::MAX);
        match machine.cgroup_limit.filter(|&limit| limit < ram) {
            Some(limit) => Self { megabytes: limit / MIB, source: "the cgroup's memory limit" },
            // The rest of the machine's memory is for the kernel and other programs.
            None => Self {
                megabytes: (1024 + 256 * workers as u64).min(ram / MIB * 3 / 4),
                source: "3/4 of the machine's memory",
            },
        }
    }

    fn checked_bytes(self, has_large_tables: bool) -> Result<usize, String> {
        let Self { megabytes, source } = self;
        let (user, minimum) = match has_large_tables {
            true => ("--tables", MIN_MB_WITH_LARGE_TABLES),
            false => ("the server", MIN_MB),
        };
        if megabytes < minimum {
            return Err(format!(
                "{user} needs a memory ceiling of at least {minimum} MiB, but {source} is {megabytes} MiB"
            ));
        }
        Ok((megabytes * MIB).try_into().unwrap_or(usize::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn default_mb(ram: u64, cgroup_limit: Option<u64>, has_tables: bool) -> Result<usize, String> {
        let machine =
            Machine { ram: Some(ram * MIB), cgroup_limit: cgroup_limit.map(|mb| mb * MIB) };
        Ceiling::default_for(machine, 2).checked_bytes(has_tables).map(|bytes| bytes >> 20)
    }

    #[test]
    fn the_default_fits_the_cgroup_and_the_machine() {
        assert_eq!(default_mb(8192, None, false), Ok(1536));
        assert_eq!(default_mb(8192, Some(256), true), Ok(256));
        assert_eq!(default_mb(8192, Some(4096), false), Ok(4096));
        assert_eq!(default_mb(256, None, false), Ok(192));
        assert_eq!(default_mb(256, Some(256), false), Ok(192));
    }

    #[test]
    fn a_detected_limit_must_meet_the_minimums() {
        let error = |ram, limit, has_tables| default_mb(ram, limit, has_tables).unwrap_err();
        assert!(
            error(8192, Some(48), false)
                .ends_with("64 MiB, but the cgroup's memory limit is 48 MiB")
        );
        assert!(error(8192, Some(200), true).starts_with("--tables needs"));
        assert!(error(256, None, true).ends_with("the machine's memory is 192 MiB"));
    }
}
