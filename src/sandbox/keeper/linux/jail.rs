//! The namespaces of the `full` level, and the small read-only root that programs see.
//!
//! The keeper keeps its view of the host, so that it can add a toolchain to the root at any time.
//! A program is moved into the root by `chroot`, and then has neither the capability nor the
//! system calls to leave it.

use std::fs;
use std::os::unix::fs::{MetadataExt, symlink};
use std::path::{Path, PathBuf};

use libc::{MS_BIND, MS_NODEV, MS_NOEXEC, MS_NOSUID, MS_PRIVATE, MS_RDONLY, MS_REC};
use rustix::process::{Resource, Rlimit, getegid, geteuid, setrlimit};

use super::access;
use super::filter::privileged;
use super::process::c_path;
use crate::error::{IoError, IoResult};
use crate::message;
use crate::sandbox::invocation::MAX_TASKS;
use crate::sandbox::level::{SHARED_MEMORY_FOLDER, TEMPORARY_FOLDER};

/// Where programs find the scratch folder.
pub const SCRATCH: &str = "/scratch";
/// The user and group id inside the namespace. It is not root's, so `execve` drops every capability.
const USER: u32 = 1000;

/// Enters new namespaces. The warden calls this, and its next child becomes process 1 of the new
/// pid namespace.
pub fn enter_namespaces() -> IoResult<()> {
    let user = geteuid().as_raw();
    let group = getegid().as_raw();
    let enter = || {
        unshare(
            libc::CLONE_NEWUSER | libc::CLONE_NEWPID | libc::CLONE_NEWNET | libc::CLONE_NEWIPC,
        )?;
        fs::write("/proc/self/setgroups", "deny")?;
        fs::write("/proc/self/uid_map", format!("{USER} {user} 1"))?;
        fs::write("/proc/self/gid_map", format!("{USER} {group} 1"))
    };
    enter().map_err(|error| IoError(message::no_namespaces(error)))
}

fn unshare(flags: i32) -> std::io::Result<()> {
    // SAFETY: takes no pointer.
    unsafe { privileged(libc::SYS_unshare, [flags as usize]) }?;
    Ok(())
}

pub struct Jail {
    /// The root's own file system, writable, where mount points are made.
    writable_root: PathBuf,
    /// The same, read-only, with everything mounted.
    root: PathBuf,
    hidden: Vec<PathBuf>,
    /// The system's folders at which the scratch folder is mounted too.
    scratch_aliases: Vec<&'static str>,
}

impl Jail {
    pub fn build(home: &Path, scratch: &Path, hidden: &[PathBuf]) -> IoResult<Self> {
        let mut jail = Self {
            writable_root: home.join("stage"),
            root: home.join("root"),
            hidden: hidden.to_vec(),
            scratch_aliases: vec![TEMPORARY_FOLDER, SHARED_MEMORY_FOLDER],
        };
        fs::create_dir(&jail.writable_root)?;
        fs::create_dir(&jail.root)?;
        jail.mount_basics(scratch)
            .map_err(|error| IoError(message::no_namespaces(error.0)))?;

        for path in ["/usr", "/etc"].into_iter().chain(access::DEVICES) {
            jail.expose(Path::new(path))?;
        }
        let devices = jail.writable_root.join("dev");
        symlink("/proc/self/fd", devices.join("fd"))?;
        symlink("/proc/self/fd/0", devices.join("stdin"))?;
        symlink("/proc/self/fd/1", devices.join("stdout"))?;
        symlink("/proc/self/fd/2", devices.join("stderr"))?;

        limit_tasks();
        Ok(jail)
    }

    /// Mounts the empty root, with the scratch folder and `/proc` in it.
    fn mount_basics(&self, scratch: &Path) -> IoResult<()> {
        unshare(libc::CLONE_NEWNS)?;
        mount("", Path::new("/"), "", MS_REC | MS_PRIVATE, "")?;

        let proc = Path::new("/proc");
        let safe = MS_NOSUID | MS_NODEV;
        let proc_flags = safe | MS_RDONLY | MS_NOEXEC;
        mount("proc", proc, "proc", proc_flags, "hidepid=2")?;
        mount("tmpfs", &self.writable_root, "tmpfs", safe, "mode=755")?;
        mount("tmpfs", scratch, "tmpfs", safe, "mode=700")?;
        bind_read_only(&self.writable_root, &self.root)?;

        self.bind(scratch, Path::new(SCRATCH))?;
        for alias in &self.scratch_aliases {
            self.bind(scratch, Path::new(alias))?;
        }
        self.bind(proc, proc)
    }

    /// Mounts the host's folder `source` at the path `inside` of the root.
    fn bind(&self, source: &Path, inside: &Path) -> IoResult<()> {
        fs::create_dir_all(under(&self.writable_root, inside))?;
        mount(source, &under(&self.root, inside), "", MS_BIND, "")
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Makes a host path appear in the root under the same name, read-only.
    pub fn expose(&mut self, path: &Path) -> IoResult<()> {
        let Ok(real) = path.canonicalize() else {
            return Ok(());
        };

        // Landlock's right to the scratch folder would extend to whatever is mounted below it.
        let is_above = |alias: &mut &str| path.starts_with(*alias) || real.starts_with(*alias);
        for alias in self.scratch_aliases.extract_if(.., is_above) {
            unmount(&under(&self.root, Path::new(alias)))?;
        }

        self.mount_host_path(path, &real)
            .map_err(|error| IoError(message::cannot_mount(path, error.0)))
    }

    /// Mounts `real`, which is `path` with its links resolved, unless it is already in the root.
    fn mount_host_path(&self, path: &Path, real: &Path) -> IoResult<()> {
        if path.is_symlink() && under(&self.root, path).symlink_metadata().is_err() {
            symlink(real, self.make_mount_parent(path)?)?;
        }
        if file_id(&under(&self.root, real)) == file_id(real) {
            return Ok(());
        }

        let mount_point = self.make_mount_parent(real)?;
        if real.is_dir() {
            fs::create_dir_all(mount_point)?;
        } else {
            fs::write(mount_point, "")?;
        }
        bind_read_only(real, &under(&self.root, real))?;
        self.cover_hidden_folders(real)
    }

    /// Mounts an empty folder over each hidden one inside `folder`. Landlock would deny reading
    /// them, but not asking for the size of an answer.
    fn cover_hidden_folders(&self, folder: &Path) -> IoResult<()> {
        for secret in &self.hidden {
            let is_inside = secret != folder && secret.starts_with(folder);
            if is_inside && secret.is_dir() && under(&self.root, secret).is_dir() {
                let cover = under(&self.writable_root, secret);
                fs::create_dir_all(&cover)?;
                bind_read_only(&cover, &under(&self.root, secret))?;
            }
        }
        Ok(())
    }

    /// Returns where `path` lies in the writable root, and makes the folders above that.
    fn make_mount_parent(&self, path: &Path) -> std::io::Result<PathBuf> {
        let inside = under(&self.writable_root, path);
        fs::create_dir_all(inside.parent().unwrap_or(&self.writable_root))?;
        Ok(inside)
    }
}

/// Sets a hard limit behind the sampled one, for a fork bomb that outruns the sampler.
fn limit_tasks() {
    let max_tasks = Some(2 * MAX_TASKS as u64);
    let limit = Rlimit {
        current: max_tasks,
        maximum: max_tasks,
    };
    let _ = setrlimit(Resource::Nproc, limit);
}

/// Returns a file's device and inode.
fn file_id(path: &Path) -> Option<(u64, u64)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.dev(), metadata.ino()))
}

/// Returns where the absolute `path` lies if `root` stands for `/`.
fn under(root: &Path, path: &Path) -> PathBuf {
    root.join(path.strip_prefix("/").unwrap_or(path))
}

fn mount(
    source: impl AsRef<Path>,
    target: &Path,
    kind: &str,
    flags: libc::c_ulong,
    options: &str,
) -> IoResult<()> {
    let source = c_path(source.as_ref())?;
    let mount_point = c_path(target)?;
    let kind = c_path(kind.as_ref())?;
    let options = c_path(options.as_ref())?;
    let arguments = [
        source.as_ptr() as usize,
        mount_point.as_ptr() as usize,
        kind.as_ptr() as usize,
        flags as usize,
        options.as_ptr() as usize,
    ];
    // SAFETY: the strings outlive the call.
    unsafe { privileged(libc::SYS_mount, arguments) }
        .map_err(|error| IoError(message::cannot_mount(target, error)))?;
    Ok(())
}

fn unmount(mount_point: &Path) -> std::io::Result<()> {
    let path = c_path(mount_point)?;
    let arguments = [path.as_ptr() as usize, libc::MNT_DETACH as usize];
    // SAFETY: the path outlives the call.
    unsafe { privileged(libc::SYS_umount2, arguments) }?;
    Ok(())
}

fn bind_read_only(source: &Path, target: &Path) -> IoResult<()> {
    mount(source, target, "", MS_BIND | MS_REC, "")?;
    // A `struct mount_attr` that sets MOUNT_ATTR_RDONLY and MOUNT_ATTR_NOSUID.
    let attributes: [u64; 4] = [0b11, 0, 0, 0];
    let path = c_path(target)?;
    let arguments = [
        libc::AT_FDCWD as usize,
        path.as_ptr() as usize,
        libc::AT_RECURSIVE as usize,
        attributes.as_ptr() as usize,
        size_of_val(&attributes),
    ];
    // SAFETY: the path and the attributes outlive the call, and the size is theirs.
    unsafe { privileged(libc::SYS_mount_setattr, arguments) }?;
    Ok(())
}
