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
use crate::sandbox::invocation::MOST_TASKS;
use crate::sandbox::level::{SHARED_MEMORY_FOLDER, TEMPORARY_FOLDER};

/// Where programs find the scratch folder.
pub const SCRATCH: &str = "/scratch";
/// Not root, so that `execve` drops every capability.
const USER: u32 = 1000;

/// Enters new namespaces. The warden calls it, and its next child is process 1 of the new pid namespace.
pub fn enter_namespaces() -> IoResult<()> {
    let (user, group) = (geteuid().as_raw(), getegid().as_raw());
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
    unsafe { privileged(libc::SYS_unshare, [flags as usize]) }.map(drop)
}

pub struct Jail {
    /// The root's own file system, writable, where mount points are made.
    stage: PathBuf,
    /// The same, read-only, with everything mounted.
    root: PathBuf,
    hidden: Vec<PathBuf>,
    /// The system's folders at which the scratch folder is mounted too.
    lent: Vec<&'static str>,
}

impl Jail {
    pub fn build(home: &Path, scratch: &Path, hidden: &[PathBuf]) -> IoResult<Self> {
        let lent = vec![TEMPORARY_FOLDER, SHARED_MEMORY_FOLDER];
        let mut jail = Self {
            stage: home.join("stage"),
            root: home.join("root"),
            hidden: hidden.to_vec(),
            lent,
        };
        fs::create_dir(&jail.stage)?;
        fs::create_dir(&jail.root)?;
        jail.mount_basics(scratch)
            .map_err(|error| IoError(message::no_namespaces(error.0)))?;
        for path in ["/usr", "/etc"].into_iter().chain(access::DEVICES) {
            jail.expose(Path::new(path))?;
        }
        for (name, target) in [
            ("fd", ""),
            ("stdin", "/0"),
            ("stdout", "/1"),
            ("stderr", "/2"),
        ] {
            symlink(
                format!("/proc/self/fd{target}"),
                jail.stage.join("dev").join(name),
            )?;
        }
        cap_tasks();
        Ok(jail)
    }

    fn mount_basics(&self, scratch: &Path) -> IoResult<()> {
        unshare(libc::CLONE_NEWNS)?;
        mount("", Path::new("/"), "", MS_REC | MS_PRIVATE, "")?;
        mount(
            "proc",
            Path::new("/proc"),
            "proc",
            MS_RDONLY | MS_NOSUID | MS_NODEV | MS_NOEXEC,
            "hidepid=2",
        )?;
        mount(
            "tmpfs",
            &self.stage,
            "tmpfs",
            MS_NOSUID | MS_NODEV,
            "mode=755",
        )?;
        mount("tmpfs", scratch, "tmpfs", MS_NOSUID | MS_NODEV, "mode=700")?;
        bind_read_only(&self.stage, &self.root)?;
        let writable = [&SCRATCH]
            .into_iter()
            .chain(&self.lent)
            .map(|inside| (scratch, *inside));
        for (source, inside) in writable.chain([(Path::new("/proc"), "/proc")]) {
            fs::create_dir_all(under(&self.stage, Path::new(inside)))?;
            mount(
                source,
                &under(&self.root, Path::new(inside)),
                "",
                MS_BIND,
                "",
            )?;
        }
        Ok(())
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
        for folder in self.lent.extract_if(.., |folder| {
            path.starts_with(*folder) || real.starts_with(*folder)
        }) {
            let point = c_path(&under(&self.root, Path::new(folder)))?;
            // SAFETY: the path outlives the call.
            unsafe {
                privileged(
                    libc::SYS_umount2,
                    [point.as_ptr() as usize, libc::MNT_DETACH as usize],
                )
            }?;
        }
        let attempt = || -> IoResult<()> {
            if path.is_symlink() && under(&self.root, path).symlink_metadata().is_err() {
                symlink(&real, self.make_parent(path)?)?;
            }
            let identity =
                |path: &Path| path.metadata().ok().map(|found| (found.dev(), found.ino()));
            if identity(&under(&self.root, &real)) == identity(&real) {
                return Ok(());
            }
            let point = self.make_parent(&real)?;
            if real.is_dir() {
                fs::create_dir_all(point)?
            } else {
                fs::write(point, "")?
            }
            bind_read_only(&real, &under(&self.root, &real))?;
            // Landlock would deny reading these, but not asking for the size of an answer.
            for secret in self
                .hidden
                .iter()
                .filter(|secret| **secret != real && secret.starts_with(&real))
            {
                if secret.is_dir() && under(&self.root, secret).is_dir() {
                    fs::create_dir_all(under(&self.stage, secret))?;
                    bind_read_only(&under(&self.stage, secret), &under(&self.root, secret))?;
                }
            }
            Ok(())
        };
        attempt().map_err(|error| IoError(message::cannot_mount(path, error.0)))
    }

    fn make_parent(&self, path: &Path) -> std::io::Result<PathBuf> {
        let staged = under(&self.stage, path);
        fs::create_dir_all(staged.parent().unwrap_or(&self.stage))?;
        Ok(staged)
    }
}

/// Sets hard caps behind the sampled one, for a fork bomb that outruns the sampler.
fn cap_tasks() {
    let cap = 2 * MOST_TASKS as u64;
    let _ = setrlimit(
        Resource::Nproc,
        Rlimit {
            current: Some(cap),
            maximum: Some(cap),
        },
    );
}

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
    let [source, point, kind, options] =
        [source.as_ref(), target, kind.as_ref(), options.as_ref()].map(c_path);
    let texts = [source?, point?, kind?, options?];
    let [source, point, kind, options] = texts.each_ref().map(|text| text.as_ptr() as usize);
    // SAFETY: the strings outlive the call.
    let mounted = unsafe {
        privileged(
            libc::SYS_mount,
            [source, point, kind, flags as usize, options],
        )
    };
    mounted
        .map(drop)
        .map_err(|error| IoError(message::cannot_mount(target, error)))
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
