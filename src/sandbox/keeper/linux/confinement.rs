//! Sets the `full` or `light` level up once, and starts programs inside it.

use std::collections::HashMap;
use std::ffi::{CString, c_char, c_int, c_void};
use std::io;
use std::os::fd::{AsRawFd, OwnedFd};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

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

/// Each run leaves a dead rule for its `/proc` folder in the ruleset, so they are made anew.
const RUNS_PER_RULESET: usize = 128;
const CHILD_STACK: usize = 64 * 1024;

pub struct Confinement {
    jail: Option<Jail>,
    landlock: i32,
    hidden: Vec<PathBuf>,
    system: Vec<PathBuf>,
    scratch: PathBuf,
    /// By what the command may read.
    rulesets: HashMap<Vec<PathBuf>, OwnedFd>,
    runs: usize,
    signals: Option<Filter>,
    stack: Vec<u128>,
}

impl Confinement {
    pub fn set_up(setup: &KeeperSetup, home: &Path, scratch: &Path) -> IoResult<Self> {
        let landlock = access::landlock_version(setup.landlock_cap)?;
        // The temporary folder holds other runs' scratch folders and this one's root, so a right
        // to read it would extend to all of those.
        let hidden = &[
            &setup.places.hidden[..],
            std::slice::from_ref(&setup.temporary),
        ]
        .concat();
        let paths = access::system_paths();
        let mut system: Vec<_> = access::machine_paths().collect();
        paths
            .iter()
            .for_each(|path| access::carve(path, hidden, &mut system));
        die_with_parent();

        let mut jail = None;
        if setup.level == Level::Full {
            let built = jail.insert(Jail::build(home, scratch, hidden)?);
            paths
                .iter()
                .chain([&setup.places.programs])
                .try_for_each(|path| built.expose(path))?;
            system.push("/proc".into());
        } else {
            // With no new privileges, not even a program run by root gets these back.
            let none = CapabilitySet::empty();
            set_capabilities(
                None,
                CapabilitySets {
                    effective: none,
                    permitted: none,
                    inheritable: none,
                },
            )?;
        }
        set_no_new_privs(true)?;
        let filter = policy::inherited(setup.level, landlock)?;
        filter
            .install()
            .map_err(|error| IoError(message::no_seccomp(error)))?;

        let mut confinement = Self {
            jail,
            landlock,
            hidden: hidden.clone(),
            system,
            scratch: scratch.to_owned(),
            rulesets: HashMap::new(),
            runs: 0,
            signals: policy::for_signals(setup.level, landlock)?,
            stack: vec![0; CHILD_STACK / size_of::<u128>()],
        };
        confinement.rehearse()?;
        Ok(confinement)
    }

    /// Takes every step of a start, up to an `execve` of nothing.
    fn rehearse(&mut self) -> IoResult<()> {
        let command = Command {
            arguments: vec![String::new()],
            ..Command::default()
        };
        let time = std::time::Duration::ZERO;
        let limits = Limits {
            cpu: time,
            wall: time,
            memory: 0,
            stack: 1 << 20,
            output: 0,
        };
        let null = std::fs::File::open("/dev/null")?;
        let streams = [std::os::fd::AsFd::as_fd(&null); 3];
        let child = self.spawn(&Launch {
            command: &command,
            limits: &limits,
            streams,
        })?;
        match child {
            Child::Refused(libc::ENOENT) => Ok(()),
            _ => Err(IoError(message::nothing_executes())),
        }
    }

    fn ruleset(&mut self, readable: &[PathBuf]) -> IoResult<i32> {
        self.runs += 1;
        if self.runs.is_multiple_of(RUNS_PER_RULESET) {
            self.rulesets.clear();
        }
        if !self.rulesets.contains_key(readable) {
            let mut own = Vec::new();
            for path in readable {
                self.jail
                    .iter_mut()
                    .try_for_each(|jail| jail.expose(path))?;
                access::carve(path, &self.hidden, &mut own);
            }
            let ruleset =
                access::ruleset(self.landlock, self.system.iter().chain(&own), &self.scratch)?;
            self.rulesets.insert(readable.to_vec(), ruleset);
        }
        Ok(self.rulesets[readable].as_raw_fd())
    }

    pub fn spawn(&mut self, launch: &Launch) -> IoResult<Child> {
        let ruleset = self.ruleset(&launch.command.readable)?;
        let folder = if self.jail.is_some() {
            Path::new(jail::SCRATCH)
        } else {
            &self.scratch
        };
        let arguments = launch
            .command
            .arguments
            .iter()
            .map(|argument| argument.as_bytes().to_vec());
        let environment = launch.environment(folder);
        let environment =
            environment.map(|(name, value)| [name.as_bytes(), b"=", value.as_bytes()].concat());
        let mut plan = ChildPlan {
            arguments: Strings::new(arguments)?,
            environment: Strings::new(environment)?,
            streams: launch.streams.map(|stream| stream.as_raw_fd()),
            limits: launch.resource_limits(),
            root: self
                .jail
                .as_ref()
                .map(|jail| c_path(jail.root()))
                .transpose()?,
            folder: c_path(&folder.join(&launch.command.folder))?,
            ruleset,
            signals: self.signals.as_mut(),
            failure: None,
        };
        let flags = libc::CLONE_VM | libc::CLONE_VFORK | libc::SIGCHLD;
        // SAFETY: the child has a stack of its own, and this thread sleeps until the child has
        // executed or exited, so the plan is never used by both.
        let pid = unsafe {
            libc::clone(
                enter,
                self.stack.as_mut_ptr_range().end.cast(),
                flags,
                (&raw mut plan).cast(),
            )
        };
        if pid <= 0 {
            return Err(IoError(message::cannot_start_process(
                io::Error::last_os_error(),
            )));
        }
        if let Some(filter) = plan.signals {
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

/// A null-terminated array of C strings.
struct Strings {
    _owned: Vec<CString>,
    pointers: Vec<*const c_char>,
}

impl Strings {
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

/// All that the child needs, made beforehand: it shares our memory, so it must not allocate.
struct ChildPlan<'a> {
    arguments: Strings,
    environment: Strings,
    streams: [i32; 3],
    limits: [(Resource, Rlimit); 5],
    root: Option<CString>,
    folder: CString,
    ruleset: i32,
    signals: Option<&'a mut Filter>,
    failure: Option<StartFailure>,
}

extern "C" fn enter(plan: *mut c_void) -> c_int {
    // SAFETY: `spawn` passes its plan, and does not touch it until this process is gone.
    let plan = unsafe { &mut *plan.cast::<ChildPlan>() };
    plan.failure = Some(match plan.confine() {
        Err(error) => StartFailure::Confining(error),
        Ok(()) => {
            let (arguments, environment) = (&plan.arguments.pointers, &plan.environment.pointers);
            // SAFETY: both arrays are null-terminated and point into the plan.
            unsafe { libc::execve(arguments[0], arguments.as_ptr(), environment.as_ptr()) };
            StartFailure::Executing(
                io::Error::last_os_error()
                    .raw_os_error()
                    .unwrap_or(libc::EINVAL),
            )
        }
    });
    127
}

impl ChildPlan<'_> {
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
        if let Some(filter) = &mut self.signals {
            filter.substitute(
                policy::OWN_PID,
                rustix::process::getpid().as_raw_nonzero().get(),
            );
            filter.install()?;
        }
        self.limits
            .into_iter()
            .try_for_each(|(resource, limit)| Ok(setrlimit(resource, limit)?))
    }
}
