//! Reads from `/proc` what a process group is using.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::fs::MetadataExt;
use std::time::Duration;

use rustix::process::Pid;

use crate::sandbox::invocation::MOST_TASKS;
use crate::sandbox::keeper::sample::{Sample, Wait};
use crate::text::units::{KIB, MIB};

/// What the smallest shared mapping counts as. Most of one can be filled and unmapped between
/// two samples, and stays allocated while any of it is mapped.
const LEAST_SHARED: u64 = 4 * MIB;

pub struct Sampler {
    group: i32,
    members: HashMap<i32, Member>,
    /// The CPU time last seen of members that have gone, for when nobody waited for them.
    departed_cpu: Duration,
    /// The largest extent seen of each shared object, by inode.
    extents: HashMap<u64, u64>,
    previous_memory: u64,
    elusive: bool,
}

#[derive(Default)]
struct Member {
    cpu: Duration,
    /// The size of its mappings other than data, which changes when a shared one comes or goes.
    other_size: u64,
    shared: Vec<u64>,
}

impl Sampler {
    pub fn new(leader: Pid) -> Self {
        Self {
            group: leader.as_raw_nonzero().get(),
            members: HashMap::new(),
            departed_cpu: Duration::ZERO,
            extents: HashMap::new(),
            previous_memory: 0,
            elusive: false,
        }
    }

    pub fn sample(&mut self, reaped_cpu: Duration, peak: u64) -> Sample {
        let group = self.group;
        // SAFETY: takes no pointer.
        let in_group = |&pid: &i32| unsafe { libc::getpgid(pid) } == group;
        let pids: HashSet<i32> = numbered("/proc")
            .filter(in_group)
            .take(MOST_TASKS + 1)
            .collect();
        if pids.len() > MOST_TASKS {
            return Sample {
                tasks: pids.len(),
                ..Sample::default()
            };
        }
        let departed = self.members.extract_if(|pid, _| !pids.contains(pid));
        self.departed_cpu += departed.map(|(_, member)| member.cpu).sum();

        let mut sample = Sample::default();
        let (mut own_cpu, mut waited_cpu) = (Duration::ZERO, Duration::ZERO);
        let (mut private, mut resident_shared) = (Vec::new(), 0);
        let mut unlinked = HashMap::new();
        for &pid in &pids {
            let member = self.members.entry(pid).or_default();
            member.cpu = member.cpu.max(cpu_clock(pid));
            own_cpu += member.cpu;
            waited_cpu += waited_children_cpu(pid);
            let Some((folder, status)) = living_status(pid) else {
                sample.tasks += 1;
                continue;
            };
            let size = |name| field(&status, name).unwrap_or(0) * KIB;
            sample.tasks += field(&status, "Threads:").unwrap_or(1) as usize;
            resident_shared = size("RssShmem:").max(resident_shared);
            sample.reserved += size("VmData:");
            let other_size = size("VmSize:").saturating_sub(size("VmData:") + size("VmStk:"));
            if std::mem::replace(&mut member.other_size, other_size) != other_size {
                member.shared = shared_objects(&folder, &mut self.extents);
            }
            unlinked.extend(unlinked_files(&folder));
            // Page tables are the kernel's, but a program can make gigabytes of them.
            let tables = size("VmPTE:").saturating_sub(16 * MIB);
            private.push((size("RssAnon:") + size("RssFile:") + tables, folder));
        }

        let mapped: HashSet<u64> = self
            .members
            .values()
            .flat_map(|member| member.shared.clone())
            .collect();
        let shared = mapped
            .iter()
            .fold(0u64, |sum, inode| sum.saturating_add(self.extents[inode]));
        let shared = shared.max(resident_shared);
        let mut memory = shared.saturating_add(private.iter().map(|(size, _)| size).sum());
        if private.len() > 1 && memory > peak {
            // Forked children share pages. The exact figure is slow, so only a new peak gets it.
            let exact = private
                .iter()
                .map(|(size, folder)| proportional_size(folder).unwrap_or(*size));
            memory = shared.saturating_add(exact.sum());
        }
        // A child between `vfork` and `execve` shows its parent's memory, but only for a moment.
        let previous = std::mem::replace(&mut self.previous_memory, memory);
        sample.memory = if pids.len() > 1 {
            memory.min(previous)
        } else {
            memory
        };

        // Reaping in mid-sample can count a child twice, so its parent's figure waits for a calm one.
        let settled = pids.len() == 1 || pids.iter().all(in_group);
        let counted = if settled {
            reaped_cpu + waited_cpu
        } else {
            Duration::ZERO
        };
        sample.cpu = own_cpu + self.departed_cpu.max(counted);
        sample.unlinked = unlinked.values().sum();
        self.elusive |= pids.len() > 1 || !mapped.is_empty();
        sample.elusive = self.elusive;
        sample
    }

    /// Returns how long the members have run since the last sample, unless there was none or one of them has gone.
    pub fn cpu_since_sample(&self) -> Option<Duration> {
        let members = Some(&self.members).filter(|members| !members.is_empty())?;
        members
            .iter()
            .map(|(&pid, member)| cpu_clock(pid).checked_sub(member.cpu))
            .sum()
    }

    pub fn wait(&self) -> Wait {
        let threads = self.members.keys().flat_map(|pid| {
            numbered(&format!("/proc/{pid}/task"))
                .map(move |thread| format!("/proc/{pid}/task/{thread}/stat"))
        });
        let mut longest = Wait::Asleep;
        for stat in threads.filter_map(read) {
            match stat_fields(&stat).next() {
                Some("R") => return Wait::Core,
                Some("D" | "T") => longest = longest.max(Wait::Held),
                _ => {}
            }
        }
        longest
    }
}

fn numbered(folder: &str) -> impl Iterator<Item = i32> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter_map(|entry| entry.file_name().to_str()?.parse().ok())
}

/// Reads a file under `/proc` lossily, since a program chooses its own name and those of its files.
fn read(path: String) -> Option<String> {
    let mut bytes = Vec::with_capacity(4096);
    File::open(path)
        .ok()?
        .take(16 * MIB)
        .read_to_end(&mut bytes)
        .ok()?;
    Some(String::from_utf8_lossy(&bytes).into_owned())
}

fn field(text: &str, name: &str) -> Option<u64> {
    text.lines()
        .find_map(|line| line.strip_prefix(name))?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}

/// Returns the fields of a `stat` file after the name, from the state on.
fn stat_fields(stat: &str) -> impl Iterator<Item = &str> {
    stat.rsplit(')').next().unwrap_or("").split_whitespace()
}

/// Returns the folder and status of a thread that has the process's memory: the first may have exited.
fn living_status(pid: i32) -> Option<(String, String)> {
    let status = |folder: String| {
        let status =
            read(format!("{folder}/status")).filter(|status| status.contains("\nVmSize:"))?;
        Some((folder, status))
    };
    status(format!("/proc/{pid}")).or_else(|| {
        numbered(&format!("/proc/{pid}/task")).find_map(|thread| status(format!("/proc/{thread}")))
    })
}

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
    let stat = read(format!("/proc/{pid}/stat")).unwrap_or_default();
    let ticks: u64 = stat_fields(&stat)
        .skip(13)
        .take(2)
        .filter_map(|ticks| ticks.parse::<u64>().ok())
        .sum();
    Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second())
}

fn proportional_size(folder: &str) -> Option<u64> {
    let rollup = read(format!("{folder}/smaps_rollup"))?;
    Some((field(&rollup, "Pss_Anon:")? + field(&rollup, "Pss_File:")?) * KIB)
}

/// Returns the nameless objects that a process maps, other than its standard streams. They count by extent, because
/// their pages stay allocated after they stop being resident in any process.
fn shared_objects(folder: &str, extents: &mut HashMap<u64, u64>) -> Vec<u64> {
    let maps = read(format!("{folder}/maps")).unwrap_or_default();
    let objects = maps.lines().filter_map(|line| {
        let [range, _, offset, _, inode, name, ..] =
            line.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let nameless = line.ends_with("(deleted)") || name.starts_with("[anon_shmem");
        // A library that was upgraded under a running program is nameless too.
        let exempt = ["/memfd:", "/usr/", "/lib"]
            .iter()
            .any(|start| name.starts_with(start));
        let hex = |digits| u64::from_str_radix(digits, 16).ok();
        let (start, end) = range.split_once('-').filter(|_| nameless && !exempt)?;
        let inode = inode.parse().ok()?;
        let extent = extents.entry(inode).or_insert(LEAST_SHARED);
        *extent = hex(offset)?
            .saturating_add(hex(end)? - hex(start)?)
            .max(*extent);
        Some(inode)
    });
    objects.collect()
}

/// Returns the inodes and sizes of the deleted files that a process holds open.
fn unlinked_files(folder: &str) -> impl Iterator<Item = (u64, u64)> {
    numbered(&format!("{folder}/fd")).filter_map(move |number| {
        let link = format!("{folder}/fd/{number}");
        let file = fs::metadata(&link)
            .ok()
            .filter(|file| file.is_file() && file.nlink() == 0)?;
        let is_stream = fs::read_link(link)
            .ok()?
            .as_os_str()
            .as_encoded_bytes()
            .starts_with(b"/memfd:");
        (!is_stream).then(|| (file.ino(), file.size()))
    })
}
