//! Which system calls a program is denied, and why. Landlock covers paths; this covers the rest.

#[allow(clippy::wildcard_imports)]
use libc::*;

use super::access::{LANDLOCK_WITH_SCOPES, LANDLOCK_WITH_TRUNCATE};
use super::filter::{Filter, is, is_not, masked_is, masked_is_not};
use crate::sandbox::level::Level;

/// Stands for the program's own process id until that is known.
pub const OWN_PID: i32 = 0x7fff_fff0;

const SYS_FCHMODAT2: c_long = 452;
const F_SETOWN_EX: i32 = 15;
/// The bits of a socket's type that are no flags.
const SOCKET_TYPE_MASK: i32 = 0xf;
/// The low byte of an `ioctl` is its number within a group.
const IOCTL_GROUP_MASK: i32 = !0xff;
const TERMINAL_IOCTLS: i32 = 0x5400;
/// With this error number, a denied call does nothing but seems to succeed.
const FEIGN_SUCCESS: i32 = 0;

/// Calls that newer architectures have only in their `*at` form.
#[cfg(target_arch = "x86_64")]
mod old {
    use libc::c_long;
    pub const OWNER: &[c_long] = &[libc::SYS_chown, libc::SYS_lchown];
    pub const MODE: &[c_long] = &[
        libc::SYS_chmod,
        libc::SYS_utime,
        libc::SYS_utimes,
        libc::SYS_futimesat,
    ];
    pub const OTHER: &[c_long] = &[
        libc::SYS_inotify_init,
        libc::SYS_iopl,
        libc::SYS_ioperm,
        libc::SYS_modify_ldt,
    ];
    pub const OPEN: &[c_long] = &[libc::SYS_open];
}
#[cfg(not(target_arch = "x86_64"))]
mod old {
    pub const OWNER: &[libc::c_long] = &[];
    pub const MODE: &[libc::c_long] = &[];
    pub const OTHER: &[libc::c_long] = &[];
    pub const OPEN: &[libc::c_long] = &[];
}

/// Returns the filter that the keeper installs once, for itself and all its programs.
#[rustfmt::skip]
pub fn inherited(level: Level, landlock_version: i32) -> std::io::Result<Filter> {
    let mut filter = Filter::new()?;
    let mut deny = |calls: &[c_long], conditions: &[_], errno| {
        if !calls.is_empty() {
            filter.deny(calls, conditions, errno);
        }
    };

    // The network and the host's Unix sockets. A datagram pair could still be sent anywhere, and
    // a file passed over a pair would be out of the sampler's sight.
    deny(&[SYS_socket, SYS_connect, SYS_bind, SYS_sendmsg, SYS_sendmmsg], &[], EACCES);
    deny(&[SYS_socketpair], &[is_not(0, AF_UNIX)], EACCES);
    let is_datagram = [
        masked_is_not(1, SOCKET_TYPE_MASK, SOCK_STREAM),
        masked_is_not(1, SOCKET_TYPE_MASK, SOCK_SEQPACKET),
    ];
    deny(&[SYS_socketpair], &is_datagram, EACCES);

    // Leaving the process group, by which everything is counted and killed.
    deny(&[SYS_setsid, SYS_setpgid], &[], FEIGN_SUCCESS);
    deny(&[SYS_prctl], &[is(0, PR_SET_PDEATHSIG)], EPERM);

    // Reaching into other processes, or slowing oneself to pass for a victim of a busy machine.
    let other_processes = [
        SYS_ptrace, SYS_process_vm_readv, SYS_process_vm_writev, SYS_process_madvise, SYS_kcmp,
        SYS_pidfd_getfd, SYS_migrate_pages, SYS_move_pages, SYS_setpriority, SYS_ioprio_set,
        SYS_sched_setscheduler, SYS_sched_setparam, SYS_sched_setattr,
    ];
    deny(&other_processes, &[], EPERM);
    deny(&[SYS_prlimit64, SYS_sched_setaffinity], &[is_not(0, 0)], EPERM);

    // Memory and files that no sample would see, or that outlive the run.
    let unseen_memory = [
        SYS_memfd_create, SYS_memfd_secret, SYS_shmget, SYS_shmat, SYS_shmctl, SYS_msgget,
        SYS_msgsnd, SYS_msgrcv, SYS_msgctl, SYS_semget, SYS_semop, SYS_semtimedop, SYS_semctl,
        SYS_mq_open, SYS_mq_unlink, SYS_add_key, SYS_request_key, SYS_keyctl, SYS_vmsplice,
    ];
    deny(&unseen_memory, &[], ENOSYS);
    deny(&[SYS_fallocate], &[], EOPNOTSUPP);
    deny(&[SYS_fcntl], &[is(1, F_SETPIPE_SZ)], EPERM);
    deny(&[SYS_setsockopt], &[], EPERM);
    deny(&[SYS_prctl], &[is(0, PR_SET_DUMPABLE)], EPERM);
    deny(&[SYS_clone], &[masked_is(0, CLONE_THREAD | CLONE_FILES, CLONE_THREAD)], EPERM);
    deny(&[SYS_close_range], &[masked_is_not(2, CLOSE_RANGE_UNSHARE as i32, 0)], EINVAL);

    // New namespaces, which would give back the capabilities that were dropped.
    let namespaces = CLONE_NEWUSER | CLONE_NEWNS | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC
        | CLONE_NEWUTS | CLONE_NEWCGROUP;
    deny(&[SYS_clone], &[masked_is_not(0, namespaces, 0)], EPERM);
    let namespaces_and_mounts = [
        SYS_unshare, SYS_setns, SYS_mount, SYS_umount2, SYS_pivot_root, SYS_chroot, SYS_open_tree,
        SYS_move_mount, SYS_fsopen, SYS_fspick, SYS_mount_setattr,
    ];
    deny(&namespaces_and_mounts, &[], EPERM);

    // Calls whose arguments a filter cannot read, and parts of the kernel that no solution needs.
    let unneeded = [
        SYS_clone3, SYS_openat2, SYS_io_uring_setup, SYS_bpf, SYS_perf_event_open, SYS_userfaultfd,
        SYS_name_to_handle_at, SYS_open_by_handle_at, SYS_inotify_init1, SYS_fanotify_init,
        SYS_syslog, SYS_quotactl, SYS_quotactl_fd, SYS_sync, SYS_syncfs,
    ];
    deny(&unneeded, &[], ENOSYS);
    deny(old::OTHER, &[], ENOSYS);

    // Changes that Landlock allows to a file that may only be read: its owner, attributes, flags
    // and leases. Flags are set by ioctls, so only the terminal's group of those is left, which
    // holds FIONREAD and the like.
    let owners_and_attributes = [
        SYS_fchown, SYS_fchownat, SYS_setxattr, SYS_lsetxattr, SYS_fsetxattr, SYS_removexattr,
        SYS_lremovexattr, SYS_fremovexattr,
    ];
    deny(&owners_and_attributes, &[], EPERM);
    deny(old::OWNER, &[], EPERM);
    deny(&[SYS_ioctl], &[masked_is_not(1, IOCTL_GROUP_MASK, TERMINAL_IOCTLS)], ENOTTY);
    deny(&[SYS_fcntl], &[is(1, F_SETLEASE)], EPERM);

    if level == Level::Light {
        // Modes and times too, as there is no read-only mount. `touch` may believe that it worked.
        deny(&[SYS_utimensat], &[is(1, 0), is(2, 0)], FEIGN_SUCCESS);
        deny(&[SYS_fchmod, SYS_fchmodat, SYS_FCHMODAT2, SYS_utimensat], &[], EPERM);
        deny(old::MODE, &[], EPERM);

        if landlock_version < LANDLOCK_WITH_TRUNCATE {
            // Truncation, also by opening a file with O_TRUNC in a mode that does not write.
            deny(&[SYS_truncate], &[], EACCES);
            let mask = O_TRUNC | O_ACCMODE;
            for (calls, flags_argument) in [(old::OPEN, 1), (&[SYS_openat], 2)] {
                deny(calls, &[masked_is(flags_argument, mask, O_TRUNC)], EACCES);
                deny(calls, &[masked_is(flags_argument, mask, O_TRUNC | O_ACCMODE)], EACCES);
            }
        }
    }
    Ok(filter.allow_the_rest())
}

/// Returns a filter that keeps signals inside the run, if neither a pid namespace nor Landlock
/// does. It names the program's id, so it is installed for each run.
pub fn for_signals(level: Level, landlock_version: i32) -> std::io::Result<Option<Filter>> {
    if level == Level::Full || landlock_version >= LANDLOCK_WITH_SCOPES {
        return Ok(None);
    }

    let mut filter = Filter::new()?;
    filter.deny(&[SYS_kill], &[is_not(0, 0), is_not(0, OWN_PID)], EPERM);
    let calls_with_a_target = [
        SYS_tkill,
        SYS_tgkill,
        SYS_rt_sigqueueinfo,
        SYS_rt_tgsigqueueinfo,
    ];
    filter.deny(&calls_with_a_target, &[is_not(0, OWN_PID)], EPERM);
    filter.deny(&[SYS_pidfd_send_signal], &[], EPERM);
    for command in [F_SETOWN, F_SETOWN_EX] {
        filter.deny(&[SYS_fcntl], &[is(1, command)], EPERM);
    }
    Ok(Some(filter.allow_the_rest()))
}
