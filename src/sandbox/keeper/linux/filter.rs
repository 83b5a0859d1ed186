//! Compiles rules about system calls to a seccomp filter, and installs it.
//!
//! Installing a filter costs a fifth of a trivial run, so the keeper installs one and every
//! program inherits it. The keeper itself gets past it with a random pass, carried in the sixth
//! argument, which none of the calls that it needs has. (`seccompiler` cannot express the cut-off
//! for unknown calls, or more than one error number in a filter.)

use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long,
    sock_filter,
};

static PASS: AtomicU64 = AtomicU64::new(0);

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: Option<u32> = Some(0xc000_003e);
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: Option<u32> = Some(0xc000_00b7);
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const ARCHITECTURE: Option<u32> = None;

/// `mseal`, the newest call that the policy was written against. Later ones, and all of the x32
/// range, are reported as missing, which every runtime is prepared for.
const NEWEST_CALL: u32 = 462;

/// A condition on the low half of an argument.
#[derive(Clone, Copy)]
pub struct Condition {
    argument: u32,
    mask: u32,
    value: u32,
    equal: bool,
}

pub fn is(argument: u32, value: i32) -> Condition {
    masked_is(argument, -1, value)
}

pub fn is_not(argument: u32, value: i32) -> Condition {
    masked_is_not(argument, -1, value)
}

pub fn masked_is(argument: u32, mask: i32, value: i32) -> Condition {
    Condition {
        argument,
        mask: mask as u32,
        value: value as u32,
        equal: true,
    }
}

pub fn masked_is_not(argument: u32, mask: i32, value: i32) -> Condition {
    Condition {
        equal: false,
        ..masked_is(argument, mask, value)
    }
}

pub struct Filter(Vec<sock_filter>);

fn step(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn load(offset: u32) -> sock_filter {
    step(BPF_LD | BPF_W | BPF_ABS, offset)
}

fn jump(comparison: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    let near = |distance| u8::try_from(distance).expect("a rule is shorter than the longest jump");
    sock_filter {
        jt: near(if_true),
        jf: near(if_false),
        ..step(BPF_JMP | comparison | BPF_K, k)
    }
}

fn fail_with(errno: i32) -> sock_filter {
    step(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | errno as u32)
}

fn allow() -> sock_filter {
    step(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW)
}

fn argument_offset(index: u32) -> u32 {
    16 + 8 * index
}

impl Filter {
    pub fn new() -> io::Result<Self> {
        let architecture =
            ARCHITECTURE.ok_or_else(|| io::Error::other("it needs x86-64 or 64-bit Arm"))?;
        if PASS.load(Ordering::Relaxed) == 0 {
            let mut bytes = [0; 8];
            io::Read::read_exact(&mut std::fs::File::open("/dev/urandom")?, &mut bytes)?;
            PASS.store(u64::from_ne_bytes(bytes), Ordering::Relaxed);
        }
        Ok(Self(vec![
            load(4),
            jump(BPF_JEQ, architecture, 1, 0),
            fail_with(libc::ENOSYS),
            load(0),
            jump(BPF_JGT, NEWEST_CALL, 0, 1),
            fail_with(libc::ENOSYS),
        ]))
    }

    /// Makes each of `calls` fail with `errno` when all of `tests` hold. Zero feigns success.
    pub fn deny(&mut self, calls: &[c_long], tests: &[Condition], errno: i32) {
        let pass = PASS.load(Ordering::Relaxed);
        let verdict = [
            load(argument_offset(5)),
            jump(BPF_JEQ, pass as u32, 0, 3),
            load(argument_offset(5) + 4),
            jump(BPF_JEQ, (pass >> 32) as u32, 0, 1),
            allow(),
            fail_with(errno),
        ];
        let body = 3 * tests.len() + verdict.len();
        self.0.push(load(0));
        for (left, &call) in calls.iter().rev().enumerate().rev() {
            self.0.push(jump(
                BPF_JEQ,
                call as u32,
                left,
                if left == 0 { body } else { 0 },
            ));
        }
        for (done, test) in (1..).zip(tests) {
            let out = body - 3 * done;
            let (if_equal, if_not) = if test.equal { (0, out) } else { (out, 0) };
            self.0.push(load(argument_offset(test.argument)));
            self.0.push(step(BPF_ALU | BPF_AND | BPF_K, test.mask));
            self.0.push(jump(BPF_JEQ, test.value, if_equal, if_not));
        }
        self.0.extend(verdict);
    }

    pub fn allow_the_rest(mut self) -> Self {
        self.0.push(allow());
        self
    }

    /// Changes what the tests compare with, without allocating.
    pub fn substitute(&mut self, old: i32, new: i32) {
        for index in 1..self.0.len() {
            if self.0[index - 1].code == (BPF_ALU | BPF_AND | BPF_K) as u16
                && self.0[index].k == old as u32
            {
                self.0[index].k = new as u32;
            }
        }
    }

    pub fn install(&self) -> io::Result<()> {
        let program = libc::sock_fprog {
            len: self.0.len() as u16,
            filter: self.0.as_ptr().cast_mut(),
        };
        // Without SPEC_ALLOW, older kernels turn on a mitigation that slows the program down.
        let flags = libc::SECCOMP_FILTER_FLAG_SPEC_ALLOW as usize;
        let arguments = [
            libc::SECCOMP_SET_MODE_FILTER as usize,
            flags,
            &raw const program as usize,
        ];
        // SAFETY: the kernel only reads the program, which outlives the call.
        unsafe { privileged(libc::SYS_seccomp, arguments) }.map(drop)
    }
}

/// Makes a system call that the filter may deny to programs. Missing arguments are zero.
///
/// # Safety
/// The arguments must be valid for the call.
pub unsafe fn privileged<const N: usize>(
    call: c_long,
    arguments: [usize; N],
) -> io::Result<c_long> {
    let [a, b, c, d, e] = std::array::from_fn(|index| arguments.get(index).copied().unwrap_or(0));
    // SAFETY: the caller vouches for the arguments.
    match unsafe { libc::syscall(call, a, b, c, d, e, PASS.load(Ordering::Relaxed)) } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}
