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

/// The system's programs and libraries. This is not all of `/usr`, because people keep their work
/// in `/usr/src`.
const SYSTEM_FOLDERS: &str = "/bin /sbin /lib /lib32 /lib64 /nix/store \
    /usr/bin /usr/sbin /usr/lib /usr/lib32 /usr/lib64 /usr/libexec /usr/include /usr/share \
    /usr/local/bin /usr/local/lib /usr/local/lib64 /usr/local/libexec /usr/local/include \
    /sys/devices/system/cpu /sys/kernel/mm/transparent_hugepage";
/// Toolchains read the entries of `/etc` whose names start with one of these.
const ETC_PREFIXES: &str =
    "ld.so. ld-musl alternatives localtime timezone locale. java python pypy crypto-policies mono";
const OPENSSL_SETTINGS: &str = "/etc/ssl/openssl.cnf /etc/pki/tls/openssl.cnf";
/// What `/proc` tells about the machine, as opposed to its processes.
const MACHINE_FILES: &str = "/proc/cpuinfo /proc/meminfo /proc/stat /proc/sys/vm/overcommit_memory";
pub const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/random", "/dev/urandom"];

/// The first Landlock versions that cover truncating a file, and signals to other processes.
pub const LANDLOCK_WITH_TRUNCATE: i32 = 3;
pub const LANDLOCK_WITH_SCOPES: i32 = 6;

/// Returns the kernel's Landlock version, but at most `max_version`.
pub fn landlock_version(max_version: Option<i32>) -> IoResult<i32> {
    const ASK_VERSION: usize = 1;
    // SAFETY: this form of the call takes no pointer.
    let version =
        unsafe { libc::syscall(libc::SYS_landlock_create_ruleset, 0, 0, ASK_VERSION) } as i32;
    let version = version.min(max_version.unwrap_or(i32::MAX));
    if version < 1 {
        return Err(IoError(message::no_landlock()));
    }
    Ok(version)
}

/// Returns the existing paths that every program may read.
pub fn system_paths() -> Vec<PathBuf> {
    let mut paths: Vec<_> = SYSTEM_FOLDERS
        .split_whitespace()
        .chain(OPENSSL_SETTINGS.split(' '))
        .map(PathBuf::from)
        .collect();

    if let Ok(entries) = fs::read_dir("/etc") {
        for entry in entries.flatten() {
            let name = entry.file_name();
            let is_needed = ETC_PREFIXES
                .split(' ')
                .any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes()));
            if is_needed {
                paths.push(entry.path());
            }
        }
    }
    paths.retain(|path| path.exists());
    paths
}

pub fn machine_paths() -> impl Iterator<Item = PathBuf> {
    MACHINE_FILES.split(' ').map(PathBuf::from)
}

/// Adds to `granted` all of `path` that is not hidden. Landlock can only allow, so a folder with
/// something hidden inside is replaced by its other entries.
pub fn grant_except_hidden(path: &Path, hidden: &[PathBuf], granted: &mut Vec<PathBuf>) {
    let Ok(path) = path.canonicalize() else {
        return;
    };
    let contains_hidden = hidden
        .iter()
        .any(|secret| *secret != path && secret.starts_with(&path));
    if !contains_hidden {
        granted.push(path);
        return;
    }

    let Ok(entries) = fs::read_dir(path) else {
        return;
    };
    for entry in entries.flatten() {
        let is_no_link = entry.file_type().is_ok_and(|kind| !kind.is_symlink());
        if is_no_link && !hidden.contains(&entry.path()) {
            grant_except_hidden(&entry.path(), hidden, granted);
        }
    }
}

/// Returns a ruleset that allows reading `readable`, using the devices, and anything in `scratch`.
pub fn ruleset<'a>(
    version: i32,
    readable: impl Iterator<Item = &'a PathBuf>,
    scratch: &Path,
) -> IoResult<OwnedFd> {
    let scratch = PathFd::new(scratch).map_err(std::io::Error::other)?;
    let ruleset = create_ruleset(version, readable, scratch).map_err(std::io::Error::other)?;
    ruleset.ok_or_else(|| IoError(message::no_landlock()))
}

fn create_ruleset<'a>(
    version: i32,
    readable: impl Iterator<Item = &'a PathBuf>,
    scratch: PathFd,
) -> Result<Option<OwnedFd>, RulesetError> {
    // Later versions add sockets, which the seccomp filter handles on every kernel.
    let abi = ABI::from(version.min(LANDLOCK_WITH_SCOPES));
    let mut ruleset = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    ruleset = ruleset.handle_access(AccessFs::from_all(abi))?;
    if version >= LANDLOCK_WITH_SCOPES {
        ruleset = ruleset.scope(Scope::from_all(abi))?;
    }

    // From here on, best effort only means that a file gets the rights that apply to files.
    let mut ruleset = ruleset.create()?.set_compatibility(CompatLevel::BestEffort);
    for path in readable {
        if let Ok(path) = PathFd::new(path) {
            ruleset = ruleset.add_rule(PathBeneath::new(path, AccessFs::from_read(abi)))?;
        }
    }
    for device in DEVICES {
        if let Ok(device) = PathFd::new(device) {
            let read_and_write = AccessFs::ReadFile | AccessFs::WriteFile;
            ruleset = ruleset.add_rule(PathBeneath::new(device, read_and_write))?;
        }
    }
    ruleset = ruleset.add_rule(PathBeneath::new(scratch, AccessFs::from_all(abi)))?;
    Ok(ruleset.into())
}

/// Lets the calling process read its own folder of `/proc`, then binds it to the ruleset.
/// This allocates nothing.
pub fn restrict_self(ruleset: i32) -> std::io::Result<()> {
    /// The kernel's `struct landlock_path_beneath_attr`.
    #[repr(C, packed)]
    struct Rule {
        allowed_access: u64,
        parent_fd: i32,
    }
    const PATH_BENEATH: usize = 1;
    const READ_FILES_AND_FOLDERS: u64 = 0b1100;

    // SAFETY: the path and the rule outlive the calls, and `execve` closes the descriptor.
    unsafe {
        let rule = Rule {
            allowed_access: READ_FILES_AND_FOLDERS,
            parent_fd: libc::open(c"/proc/self".as_ptr(), libc::O_PATH | libc::O_CLOEXEC),
        };
        libc::syscall(
            libc::SYS_landlock_add_rule,
            ruleset,
            PATH_BENEATH,
            &raw const rule,
            0,
        );
        super::filter::privileged(libc::SYS_landlock_restrict_self, [ruleset as usize])?;
    }
    Ok(())
}
