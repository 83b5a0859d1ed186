//! Reads from `/proc` what a process group is using.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use rustix::process::Pid;

use crate::sandbox::invocation::MAX_TASKS;
use crate::sandbox::keeper::sample::{Sample, Wait};
use crate::text::units::{KIB, MIB};

/// What the smallest shared mapping counts as. Most of one can be filled and unmapped between
/// two samples, and stays allocated while any of it is mapped.
const MIN_SHARED_SIZE: u64 = 4 * MIB;
/// Page tables are the kernel's, but a program can make gigabytes of them. This much is free.
const FREE_PAGE_TABLES: u64 = 16 * MIB;
const MAX_PROC_FILE_SIZE: u64 = 16 * MIB;

pub struct Sampler {
    group: i32,
    /// The processes of the group at the last sample, by id.
    processes: HashMap<i32, Process>,
    /// The CPU time last seen of processes that have gone, in case nobody waited for them.
    departed_cpu: Duration,
    /// The largest size seen of each shared memory object, by inode.
    shared_sizes: HashMap<u64, u64>,
    previous_memory: u64,
    changes_fast: bool,
}

#[derive(Default)]
struct Process {
    cpu: Duration,
    /// The size of its mappings other than data, which changes when a shared one comes or goes.
    other_size: u64,
    /// The inodes of the shared memory objects that it maps.
    shared: Vec<u64>,
}

/// The figures of the processes in one sample, before they are combined.
#[derive(Default)]
struct Totals {
    own_cpu: Duration,
    /// The CPU time of the children that these processes have waited for.
    children_cpu: Duration,
    tasks: usize,
    reserved: u64,
    private_memory: Vec<PrivateMemory>,
    /// The most shared memory that any one process has resident.
    resident_shared: u64,
    /// The sizes of deleted files, by inode.
    unlinked: HashMap<u64, u64>,
}

/// One process's resident memory. Pages that it shares with a fork are counted in full.
struct PrivateMemory {
    size: u64,
    proc_folder: String,
}

impl Sampler {
    pub fn new(leader: Pid) -> Self {
        Self {
            group: leader.as_raw_nonzero().get(),
            processes: HashMap::new(),
            departed_cpu: Duration::ZERO,
            shared_sizes: HashMap::new(),
            previous_memory: 0,
            changes_fast: false,
        }
    }

    /// Measures the group. `reaped_cpu` is the CPU time of the processes that the keeper reaped.
    pub fn sample(&mut self, reaped_cpu: Duration, peak_memory: u64) -> Sample {
        let pids: HashSet<i32> = numbered_entries("/proc")
            .filter(|&pid| self.is_in_group(pid))
            .take(MAX_TASKS + 1)
            .collect();
        if pids.len() > MAX_TASKS {
            return Sample {
                tasks: pids.len(),
                ..Sample::default()
            };
        }
        let has_children = pids.len() > 1;

        for (_, departed) in self.processes.extract_if(|pid, _| !pids.contains(pid)) {
            self.departed_cpu += departed.cpu;
        }
        let mut totals = Totals::default();
        for &pid in &pids {
            self.measure_process(pid, &mut totals);
        }

        let shared_inodes: HashSet<u64> = self
            .processes
            .values()
            .flat_map(|process| process.shared.iter().copied())
            .collect();
        let mut memory = self.total_memory(&totals, &shared_inodes, peak_memory);
        // A child between `vfork` and `execve` shows its parent's memory, but only for a moment.
        let previous_memory = std::mem::replace(&mut self.previous_memory, memory);
        if has_children {
            memory = memory.min(previous_memory);
        }

        // A child that was reaped during the sample would be counted twice. So the time of reaped
        // children counts only in a sample during which no process left.
        let is_stable = pids.len() == 1 || pids.iter().all(|&pid| self.is_in_group(pid));
        let mut ended_cpu = self.departed_cpu;
        if is_stable {
            ended_cpu = ended_cpu.max(reaped_cpu + totals.children_cpu);
        }

        self.changes_fast |= has_children || !shared_inodes.is_empty();
        Sample {
            cpu: totals.own_cpu + ended_cpu,
            memory,
            reserved: totals.reserved,
            tasks: totals.tasks,
            unlinked: totals.unlinked.values().sum(),
            changes_fast: self.changes_fast,
        }
    }

    fn is_in_group(&self, pid: i32) -> bool {
        // SAFETY: takes no pointer.
        unsafe { libc::getpgid(pid) == self.group }
    }

    fn measure_process(&mut self, pid: i32, totals: &mut Totals) {
        let process = self.processes.entry(pid).or_default();
        process.cpu = process.cpu.max(cpu_clock(pid));
        totals.own_cpu += process.cpu;
        totals.children_cpu += waited_children_cpu(pid);

        let Some((proc_folder, status)) = living_status(pid) else {
            totals.tasks += 1;
            return;
        };
        let size = |name| field(&status, name).unwrap_or(0) * KIB;
        totals.tasks += field(&status, "Threads:").unwrap_or(1) as usize;
        totals.resident_shared = totals.resident_shared.max(size("RssShmem:"));
        totals.reserved += size("VmData:");

        let other_size = size("VmSize:").saturating_sub(size("VmData:") + size("VmStk:"));
        if other_size != process.other_size {
            process.other_size = other_size;
            process.shared = shared_objects(&proc_folder, &mut self.shared_sizes);
        }
        totals.unlinked.extend(unlinked_files(&proc_folder));

        let page_tables = size("VmPTE:").saturating_sub(FREE_PAGE_TABLES);
        totals.private_memory.push(PrivateMemory {
            size: size("RssAnon:") + size("RssFile:") + page_tables,
            proc_folder,
        });
    }

    fn total_memory(&self, totals: &Totals, shared_inodes: &HashSet<u64>, peak: u64) -> u64 {
        let mapped_shared = shared_inodes
            .iter()
            .map(|inode| self.shared_sizes[inode])
            .fold(0, u64::saturating_add);
        let shared = mapped_shared.max(totals.resident_shared);

        let private = &totals.private_memory;
        let estimate = shared.saturating_add(private.iter().map(|memory| memory.size).sum());
        if private.len() <= 1 || estimate <= peak {
            return estimate;
        }

        // Forked children share pages. The exact figure is slow, so only a new peak gets it.
        let exact_private = private
            .iter()
            .map(|memory| proportional_size(&memory.proc_folder).unwrap_or(memory.size))
            .sum();
        shared.saturating_add(exact_private)
    }

    /// Returns how long the processes have run since the last sample. Returns `None` if there was
    /// no sample, or if one of them has gone.
    pub fn cpu_since_sample(&self) -> Option<Duration> {
        if self.processes.is_empty() {
            return None;
        }
        self.processes
            .iter()
            .map(|(&pid, process)| cpu_clock(pid).checked_sub(process.cpu))
            .sum()
    }

    /// Returns why the group is not using a core, judging by the states of its threads.
    pub fn wait(&self) -> Wait {
        let mut wait = Wait::Asleep;
        for pid in self.processes.keys() {
            for thread in numbered_entries(&format!("/proc/{pid}/task")) {
                let Some(stat) = read(format!("/proc/{pid}/task/{thread}/stat")) else {
                    continue;
                };
                match stat_fields(&stat).next() {
                    Some("R") => return Wait::Core,
                    Some("D" | "T") => wait = Wait::Blocked,
                    _ => {}
                }
            }
        }
        wait
    }
}

/// Returns the entries of a folder whose names are numbers, such as the processes in `/proc`.
fn numbered_entries(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok())
}

/// Reads a file under `/proc` lossily, since a program chooses its own name and those of its files.
fn read(path: String) -> Option<String> {
    let mut bytes = Vec::with_capacity(4096);
    let file = File::open(path).ok()?;
    file.take(MAX_PROC_FILE_SIZE).read_to_end(&mut bytes).ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

/// Returns the number in a line such as `VmData:  128 kB`.
fn field(text: &str, name: &str) -> Option<u64> {
    let value = text.lines().find_map(|line| line.strip_prefix(name))?;
    value.split_whitespace().next()?.parse().ok()
}

/// Returns the fields of a `stat` file after the name, from the state on.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or("").split_whitespace()
}

/// Returns the `/proc` folder and the status of a thread that has the process's memory. That need
/// not be the first thread, which may have exited.
fn living_status(pid: i32) -> Option<(String, String)> {
    let status_of = |thread: i32| {
        let folder = format!("/proc/{thread}");
        let status = read(format!("{folder}/status"))?;
        status.contains("\nVmSize:").then_some((folder, status))
    };
    status_of(pid).or_else(|| numbered_entries(&format!("/proc/{pid}/task")).find_map(status_of))
}

/// Returns the CPU time of a process, or zero if it has gone.
fn cpu_clock(pid: i32) -> Duration {
    let mut clock = 0;
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: both pointers are to locals.
    unsafe {
        if libc::clock_getcpuclockid(pid, &raw mut clock) == 0 {
            libc::clock_gettime(clock, &raw mut time);
        }
    }
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}

fn waited_children_cpu(pid: i32) -> Duration {
    /// The place of `cutime` among the [`stat_fields`]. `cstime` follows it.
    const CHILDREN_USER_TIME: usize = 13;

    let stat = read(format!("/proc/{pid}/stat")).unwrap_or_default();
    let ticks: u64 = stat_fields(&stat)
        .skip(CHILDREN_USER_TIME)
        .take(2)
        .filter_map(|ticks| ticks.parse::<u64>().ok())
        .sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
}

/// Returns a process's memory, with each page divided among the processes that share it.
fn proportional_size(proc_folder: &str) -> Option<u64> {
    let rollup = read(format!("{proc_folder}/smaps_rollup"))?;
    Some((field(&rollup, "Pss_Anon:")? + field(&rollup, "Pss_File:")?) * KIB)
}

/// Returns the inodes of the nameless objects that a process maps, and updates their `sizes`.
///
/// They count by how far they are mapped, because their pages stay allocated after they stop being
/// resident in any process.
fn shared_objects(proc_folder: &str, sizes: &mut HashMap<u64, u64>) -> Vec<u64> {
    let maps = read(format!("{proc_folder}/maps")).unwrap_or_default();
    let mut inodes = Vec::new();
    for mapping in maps.lines().filter_map(SharedMapping::parse) {
        let size = sizes.entry(mapping.inode).or_insert(MIN_SHARED_SIZE);
        *size = mapping.end_offset.max(*size);
        inodes.push(mapping.inode);
    }
    inodes
}

struct SharedMapping {
    inode: u64,
    /// Where in the object the mapped part ends.
    end_offset: u64,
}

impl SharedMapping {
    /// Parses a line of `maps`, if it is about a nameless object.
    fn parse(line: &str) -> Option<Self> {
        let fields: Vec<_> = line.split_whitespace().collect();
        let [range, _, offset, _, inode, name, ..] = fields[..] else {
            return None;
        };

        let is_nameless = line.ends_with("(deleted)") || name.starts_with("[anon_shmem");
        let is_standard_stream = name.starts_with("/memfd:");
        // A library that was upgraded under a running program is nameless too.
        let is_library = name.starts_with("/usr/") || name.starts_with("/lib");
        if !is_nameless || is_standard_stream || is_library {
            return None;
        }

        let hex = |digits| u64::from_str_radix(digits, 16).ok();
        let (start, end) = range.split_once('-')?;
        let length = hex(end)? - hex(start)?;
        Some(Self {
            inode: inode.parse().ok()?,
            end_offset: hex(offset)?.saturating_add(length),
        })
    }
}

/// Returns the inodes and sizes of the deleted files that a process holds open.
fn unlinked_files(proc_folder: &str) -> impl Iterator<Item = (u64, u64)> {
    numbered_entries(&format!("{proc_folder}/fd")).filter_map(move |descriptor| {
        let link = format!("{proc_folder}/fd/{descriptor}");
        let file = fs::metadata(&link).ok()?;
        if !file.is_file() || file.nlink() > 0 {
            return None;
        }

        let target = fs::read_link(link).ok()?.into_os_string();
        let is_standard_stream = target.as_encoded_bytes().starts_with(b"/memfd:");
        (!is_standard_stream).then(|| (file.ino(), file.size()))
    })
}
