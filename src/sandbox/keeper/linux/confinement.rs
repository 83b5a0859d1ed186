//! Sets the `full` or `light` level up once, and starts programs inside it.

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::process::{Pid, Resource, Rlimit, WaitOptions, setrlimit, waitpid};
use rustix::thread::{CapabilitySet, CapabilitySets, set_capabilities, set_no_new_privs};

use super::filter::{Filter, privileged};
use super::jail::Jail;
use super::process::{c_path, die_with_parent};
use super::{access, jail, policy};
use crate::error::{IoError, IoResult};
use crate::message;
use crate::sandbox::channel::KeeperSetup;
use crate::sandbox::invocation::{Command, Limits};
use crate::sandbox::keeper::spawn::{Child, Launch};
use crate::sandbox::level::Level;
use crate::text::units::MIB;

/// Each run leaves a dead rule for its `/proc` folder in a ruleset, so rulesets are made anew
/// after this many.
const RUNS_PER_RULESET: usize = 128;
const CHILD_STACK_SIZE: usize = 64 * 1024;
/// What the child exits with if it cannot execute the program.
const EXIT_NOT_STARTED: c_int = 127;

pub struct Confinement {
    /// Only the `full` level has one.
    jail: Option<Jail>,
    landlock_version: i32,
    hidden: Vec<PathBuf>,
    /// What every program may read.
    system_paths: Vec<PathBuf>,
    scratch: PathBuf,
    /// The key is what a command may read.
    rulesets: HashMap<Vec<PathBuf>, OwnedFd>,
    runs: usize,
    signal_filter: Option<Filter>,
    /// The stack of a child until it executes. The element type aligns it.
    child_stack: Vec<u128>,
}

impl Confinement {
    pub fn set_up(setup: &KeeperSetup, home: &Path, scratch: &Path) -> IoResult<Self> {
        let landlock_version = access::landlock_version(setup.max_landlock_version)?;

        // The temporary folder holds other runs' scratch folders and this one's root, so a right
        // to read it would extend to all of those.
        let mut hidden = setup.places.hidden.clone();
        hidden.push(setup.temporary.clone());

        let system_folders = access::system_paths();
        let mut system_paths: Vec<_> = access::machine_paths().collect();
        for path in &system_folders {
            access::grant_except_hidden(path, &hidden, &mut system_paths);
        }
        die_with_parent();

        let jail = if setup.level == Level::Full {
            let mut jail = Jail::build(home, scratch, &hidden)?;
            for path in &system_folders {
                jail.expose(path)?;
            }
            jail.expose(&setup.places.programs)?;
            system_paths.push("/proc".into());
            Some(jail)
        } else {
            drop_capabilities()?;
            None
        };
        // With no new privileges, not even a program run by root gets capabilities back.
        set_no_new_privs(true)?;
        policy::inherited(setup.level, landlock_version)?
            .install()
            .map_err(|error| IoError(message::no_seccomp(error)))?;

        let mut confinement = Self {
            jail,
            landlock_version,
            hidden,
            system_paths,
            scratch: scratch.to_owned(),
            rulesets: HashMap::new(),
            runs: 0,
            signal_filter: policy::for_signals(setup.level, landlock_version)?,
            child_stack: vec![0; CHILD_STACK_SIZE / size_of::<u128>()],
        };
        confinement.self_test()?;
        Ok(confinement)
    }

    /// Takes every step of starting a program, up to an `execve` of an empty path.
    fn self_test(&mut self) -> IoResult<()> {
        let command = Command {
            arguments: vec![String::new()],
            ..Command::default()
        };
        let limits = Limits {
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory: 0,
            stack: MIB,
            output: 0,
            needs_peak_memory: false,
        };
        let null = std::fs::File::open("/dev/null")?;

        let child = self.spawn(&Launch {
            command: &command,
            limits: &limits,
            streams: [null.as_fd(); 3],
        })?;
        match child {
            Child::Refused(libc::ENOENT) => Ok(()),
            _ => Err(IoError(message::nothing_executes())),
        }
    }

    /// Returns the descriptor of the ruleset for a command that may read `readable`.
    fn ruleset(&mut self, readable: &[PathBuf]) -> IoResult<i32> {
        self.runs += 1;
        if self.runs.is_multiple_of(RUNS_PER_RULESET) {
            self.rulesets.clear();
        }
        if let Some(ruleset) = self.rulesets.get(readable) {
            return Ok(ruleset.as_raw_fd());
        }

        let mut granted = Vec::new();
        for path in readable {
            if let Some(jail) = &mut self.jail {
                jail.expose(path)?;
            }
            access::grant_except_hidden(path, &self.hidden, &mut granted);
        }
        let all_paths = self.system_paths.iter().chain(&granted);
        let ruleset = access::ruleset(self.landlock_version, all_paths, &self.scratch)?;

        let descriptor = ruleset.as_raw_fd();
        self.rulesets.insert(readable.to_vec(), ruleset);
        Ok(descriptor)
    }

    pub fn spawn(&mut self, launch: &Launch) -> IoResult<Child> {
        let ruleset = self.ruleset(&launch.command.readable)?;
        let (root, scratch) = match &self.jail {
            Some(jail) => (Some(c_path(jail.root())?), Path::new(jail::SCRATCH)),
            None => (None, self.scratch.as_path()),
        };
        let arguments = launch
            .command
            .arguments
            .iter()
            .map(|argument| argument.as_bytes().to_vec());
        let environment = launch
            .environment(scratch)
            .map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
        let mut plan = ChildPlan {
            arguments: CStringArray::new(arguments)?,
            environment: CStringArray::new(environment)?,
            streams: launch.streams.map(|stream| stream.as_raw_fd()),
            limits: launch.resource_limits(),
            root,
            folder: c_path(&scratch.join(&launch.command.folder))?,
            ruleset,
            signal_filter: self.signal_filter.as_mut(),
            failure: None,
        };

        let stack_top = self.child_stack.as_mut_ptr_range().end;
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child has a stack of its own, and this thread sleeps until the child has
        // executed or exited, so the plan is never used by both.
        let pid =
            unsafe { libc::clone(child_main, stack_top.cast(), flags, (&raw mut plan).cast()) };
        if pid <= 0 {
            let error = io::Error::last_os_error();
            return Err(IoError(message::cannot_start_process(error)));
        }
        // The child wrote its id into the filter, whose memory it shared. Undo that for the next.
        if let Some(filter) = plan.signal_filter {
            filter.substitute(pid, policy::OWN_PID);
        }

        let pid = Pid::from_raw(pid).ok_or(rustix::io::Errno::SRCH)?;
        let Some(failure) = plan.failure else {
            return Ok(Child::Running(pid));
        };
        rustix::io::retry_on_intr(|| waitpid(Some(pid), WaitOptions::empty()))?;
        match failure {
            StartFailure::Confining(error) => Err(IoError(message::cannot_confine(error))),
            StartFailure::Executing(errno) => Ok(Child::Refused(errno)),
        }
    }
}

fn drop_capabilities() -> rustix::io::Result<()> {
    let none = CapabilitySet::empty();
    let sets = CapabilitySets {
        effective: none,
        permitted: none,
        inheritable: none,
    };
    set_capabilities(None, sets)
}

/// A null-terminated array of C strings.
struct CStringArray {
    _owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl CStringArray {
    fn new(items: impl Iterator<Item = Vec<u8>>) -> IoResult<Self> {
        let owned = items
            .map(CString::new)
            .collect::<Result<Vec<_>, _>>()
            .map_err(io::Error::from)?;
        let pointers = owned
            .iter()
            .map(|item| item.as_ptr())
            .chain([std::ptr::null()])
            .collect();
        Ok(Self {
            _owned: owned,
            pointers,
        })
    }
}

enum StartFailure {
    Confining(io::Error),
    Executing(i32),
}

/// All that the child needs. It is made beforehand, because the child shares our memory and so
/// must not allocate.
struct ChildPlan<'a> {
    arguments: CStringArray,
    environment: CStringArray,
    streams: [i32; 3],
    limits: [(Resource, Rlimit); 5],
    root: Option<CString>,
    folder: CString,
    ruleset: i32,
    signal_filter: Option<&'a mut Filter>,
    failure: Option<StartFailure>,
}

/// Runs in the child, and returns only if the program could not be started.
extern "C" fn child_main(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its plan, and does not touch it until this process is gone.
    let plan = unsafe { &mut *plan.cast::<ChildPlan>() };
    plan.failure = match plan.confine() {
        Ok(()) => Some(StartFailure::Executing(plan.execute())),
        Err(error) => Some(StartFailure::Confining(error)),
    };
    EXIT_NOT_STARTED
}

impl ChildPlan<'_> {
    /// Replaces this process with the program, or else returns the error number.
    fn execute(&self) -> i32 {
        let arguments = &self.arguments.pointers;
        let environment = &self.environment.pointers;
        // SAFETY: both arrays are null-terminated and point into the plan.
        unsafe { libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
        io::Error::last_os_error()
            .raw_os_error()
            .unwrap_or(libc::EINVAL)
    }

    fn confine(&mut self) -> io::Result<()> {
        die_with_parent();
        // SAFETY: the only pointers are to the plan's strings.
        unsafe {
            privileged(libc::SYS_setpgid, [])?;
            libc::signal(libc::SIGPIPE, libc::SIG_DFL);
            for (number, stream) in self.streams.into_iter().enumerate() {
                privileged(libc::SYS_dup3, [stream as usize, number])?;
            }
            if let Some(root) = &self.root {
                privileged(libc::SYS_chroot, [root.as_ptr() as usize])?;
            }
            privileged(libc::SYS_chdir, [self.folder.as_ptr() as usize])?;
        }

        access::restrict_self(self.ruleset)?;
        if let Some(filter) = &mut self.signal_filter {
            let pid = rustix::process::getpid().as_raw_nonzero().get();
            filter.substitute(policy::OWN_PID, pid);
            filter.install()?;
        }
        for (resource, limit) in self.limits {
            setrlimit(resource, limit)?;
        }
        Ok(())
    }
}
