//! Which files a program may touch, as a Landlock ruleset.

use std::fs;
use std::os::fd::OwnedFd;
use std::path::{Path, PathBuf};

use landlock::{
    ABI, Access, AccessFs, CompatLevel, Compatible, PathBeneath, PathFd, Ruleset, RulesetAttr,
    RulesetCreatedAttr, RulesetError, Scope,
};

use crate::error::{IoError, IoResult};
use crate::message;

/// The system's programs and libraries. Not all of `/usr`: people keep their work in `/usr/src`.
const SYSTEM: &str = "/bin /sbin /lib /lib32 /lib64 /nix/store \
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include \
    /sys/devices/system/cpu /sys/kernel/mm/transparent_hugepage";
/// How the names start of the entries of `/etc` that toolchains read.
const SETTINGS: &str =
    "ld.so. ld-musl alternatives localtime timezone locale. java python pypy crypto-policies mono";
const OTHER_SETTINGS: &str = "/etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf";
/// What `/proc` tells about the machine, as opposed to its processes.
const MACHINE: &str = "/proc/cpuinfo /proc/meminfo /proc/stat /proc/sys/vm/overcommit_memory";
pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// Returns the kernel's Landlock version.
pub fn landlock_version(cap: Option<i32>) -> IoResult<i32> {
    const ASK_VERSION: usize = 1;
    // SAFETY: this form of the call takes no pointer.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, ASK_VERSION) } as i32;
    let version = version.min(cap.unwrap_or(i32::MAX));
    if version < 1 {
        return Err(IoError(message::no_landlock()));
    }
    Ok(version)
}

/// Returns what every program may read, of what exists here.
pub fn system_paths() -> Vec<PathBuf> {
    let settings = fs::read_dir("/etc")
        .into_iter()
        .flatten()
        .flatten()
        .filter(|entry| {
            let name = entry.file_name();
            SETTINGS
                .split(' ')
                .any(|start| name.as_encoded_bytes().starts_with(start.as_bytes()))
        });
    let fixed = SYSTEM
        .split_whitespace()
        .chain(OTHER_SETTINGS.split(' '))
        .map(PathBuf::from);
    fixed
        .chain(settings.map(|entry| entry.path()))
        .filter(|path| path.exists())
        .collect()
}

pub fn machine_paths() -> impl Iterator<Item = PathBuf> {
    MACHINE.split(' ').map(PathBuf::from)
}

/// Adds to `granted` all of `path` that is not hidden. Landlock can only allow, so a folder with
/// something hidden inside is replaced by its other entries.
pub fn carve(path: &Path, hidden: &[PathBuf], granted: &mut Vec<PathBuf>) {
    let Ok(path) = path.canonicalize() else {
        return;
    };
    if !hidden
        .iter()
        .any(|secret| *secret != path && secret.starts_with(&path))
    {
        granted.push(path);
        return;
    }
    for entry in fs::read_dir(path).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| !kind.is_symlink()) && !hidden.contains(&entry.path())
        {
            carve(&entry.path(), hidden, granted);
        }
    }
}

pub fn ruleset<'a>(
    version: i32,
    readable: impl Iterator<Item = &'a PathBuf>,
    scratch: &Path,
) -> IoResult<OwnedFd> {
    let scratch = PathFd::new(scratch).map_err(std::io::Error::other)?;
    let made = rules(version, readable, scratch).map_err(std::io::Error::other)?;
    made.ok_or_else(|| IoError(message::no_landlock()))
}

fn rules<'a>(
    version: i32,
    readable: impl Iterator<Item = &'a PathBuf>,
    scratch: PathFd,
) -> Result<Option<OwnedFd>, RulesetError> {
    // Sockets, which later versions add, are the seccomp filter's business on every kernel.
    let abi = ABI::from(version.min(6));
    let mut ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset = ruleset.handle_access(AccessFs::from_all(abi))?;
    if version >= 6 {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }
    // From here on, best effort only means that a file gets the rights that apply to files.
    let mut ruleset = ruleset.create()?.set_compatibility(CompatLevel::BestEffort);
    for path in readable.filter_map(|path| PathFd::new(path).ok()) {
        ruleset = ruleset.add_rule(PathBeneath::new(path, AccessFs::from_read(abi)))?;
    }
    for device in DEVICES
        .into_iter()
        .filter_map(|path| PathFd::new(path).ok())
    {
        ruleset = ruleset.add_rule(PathBeneath::new(
            device,
            AccessFs::ReadFile | AccessFs::WriteFile,
        ))?;
    }
    ruleset = ruleset.add_rule(PathBeneath::new(scratch, AccessFs::from_all(abi)))?;
    Ok(ruleset.into())
}

/// Lets the caller read its own folder of `/proc`, then binds it to the ruleset. Allocates nothing.
pub fn restrict_self(ruleset: i32) -> std::io::Result<()> {
    #[repr(C, packed)]
    struct Rule(u64, i32);
    const PATH_BENEATH: usize = 1;
    const READ_FILES_AND_FOLDERS: u64 = 0b1100;
    // SAFETY: the path and the rule outlive the calls, and `execve` closes the descriptor.
    unsafe {
        let rule = Rule(
            READ_FILES_AND_FOLDERS,
            libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC),
        );
        libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset,
            PATH_BENEATH,
            &raw const rule,
            0,
        );
        super::filter::privileged(libc::SYS_landlock_restrict_self, [ruleset as usize]).map(drop)
    }
}
