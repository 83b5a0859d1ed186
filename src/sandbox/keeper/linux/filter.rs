//! Compiles rules about system calls to a seccomp filter, and installs it.
//!
//! Installing a filter costs a fifth of a trivial run, so the keeper installs one and every
//! program inherits it. The keeper itself gets past it with a random password in the sixth
//! argument, which none of the calls that it needs has.
//!
//! The `seccompiler` crate would not do: it cannot express the cut-off for unknown calls, or more
//! than one error number in a filter.

use std::fs::File;
use std::io::{self, Read};
use std::sync::atomic::{AtomicU64, Ordering};

use libc::{
    BPF_ABS, BPF_ALU, BPF_AND, BPF_JEQ, BPF_JGT, BPF_JMP, BPF_K, BPF_LD, BPF_RET, BPF_W, c_long,
    sock_filter,
};

static PASSWORD: AtomicU64 = AtomicU64::new(0);

#[cfg(target_arch = "x86_64")]
const ARCHITECTURE: Option<u32> = Some(0xc000_003e);
#[cfg(target_arch = "aarch64")]
const ARCHITECTURE: Option<u32> = Some(0xc000_00b7);
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
const ARCHITECTURE: Option<u32> = None;

/// `mseal`, the newest call that the policy was written against. Later ones, and all of the x32
/// range, are reported as missing, which every runtime is prepared for.
const NEWEST_CALL: u32 = 462;

/// Offsets into the kernel's `struct seccomp_data`, which is what a filter reads.
const CALL_OFFSET: u32 = 0;
const ARCHITECTURE_OFFSET: u32 = 4;
const ARGUMENTS_OFFSET: u32 = 16;

const PASSWORD_ARGUMENT: u32 = 5;
const ALL_BITS: i32 = -1;
/// A condition is a load, a mask and a jump.
const CONDITION_LENGTH: usize = 3;
const MASK_CODE: u32 = BPF_ALU | BPF_AND | BPF_K;

/// A condition on the low 32 bits of an argument. Arguments are numbered from 0.
#[derive(Clone, Copy)]
pub struct ArgumentTest {
    argument: u32,
    mask: u32,
    value: u32,
    equal: bool,
}

pub fn is(argument: u32, value: i32) -> ArgumentTest {
    masked_is(argument, ALL_BITS, value)
}

pub fn is_not(argument: u32, value: i32) -> ArgumentTest {
    masked_is_not(argument, ALL_BITS, value)
}

pub fn masked_is(argument: u32, mask: i32, value: i32) -> ArgumentTest {
    ArgumentTest {
        argument,
        mask: mask as u32,
        value: value as u32,
        equal: true,
    }
}

pub fn masked_is_not(argument: u32, mask: i32, value: i32) -> ArgumentTest {
    ArgumentTest {
        equal: false,
        ..masked_is(argument, mask, value)
    }
}

pub struct Filter(Vec<sock_filter>);

fn instruction(code: u32, k: u32) -> sock_filter {
    sock_filter {
        code: code as u16,
        jt: 0,
        jf: 0,
        k,
    }
}

fn load(offset: u32) -> sock_filter {
    instruction(BPF_LD | BPF_W | BPF_ABS, offset)
}

/// Compares the loaded value with `k`, and then skips `if_true` or `if_false` instructions.
fn jump(comparison: u32, k: u32, if_true: usize, if_false: usize) -> sock_filter {
    let near = |distance| u8::try_from(distance).expect("a rule is shorter than the longest jump");
    sock_filter {
        jt: near(if_true),
        jf: near(if_false),
        ..instruction(BPF_JMP | comparison | BPF_K, k)
    }
}

fn fail_with(errno: i32) -> sock_filter {
    instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ERRNO | errno as u32)
}

fn allow() -> sock_filter {
    instruction(BPF_RET | BPF_K, libc::SECCOMP_RET_ALLOW)
}

fn argument_offset(index: u32) -> u32 {
    ARGUMENTS_OFFSET + 8 * index
}

/// Returns the end of a rule, which fails the call unless it carries the keeper's password.
fn fail_without_password(errno: i32) -> [sock_filter; 6] {
    let password = PASSWORD.load(Ordering::Relaxed);
    let low_half = argument_offset(PASSWORD_ARGUMENT);
    let high_half = low_half + 4;
    [
        load(low_half),
        jump(BPF_JEQ, password as u32, 0, 3),
        load(high_half),
        jump(BPF_JEQ, (password >> 32) as u32, 0, 1),
        allow(),
        fail_with(errno),
    ]
}

impl Filter {
    /// Starts a filter that reports calls of another architecture, and unknown calls, as missing.
    pub fn new() -> io::Result<Self> {
        let architecture =
            ARCHITECTURE.ok_or_else(|| io::Error::other("it needs x86-64 or 64-bit Arm"))?;
        if PASSWORD.load(Ordering::Relaxed) == 0 {
            let mut bytes = [0; 8];
            File::open("/dev/urandom")?.read_exact(&mut bytes)?;
            PASSWORD.store(u64::from_ne_bytes(bytes), Ordering::Relaxed);
        }

        Ok(Self(vec![
            load(ARCHITECTURE_OFFSET),
            jump(BPF_JEQ, architecture, 1, 0),
            fail_with(libc::ENOSYS),
            load(CALL_OFFSET),
            jump(BPF_JGT, NEWEST_CALL, 0, 1),
            fail_with(libc::ENOSYS),
        ]))
    }

    /// Makes each of `calls` fail with `errno` when all of `conditions` hold. With an `errno` of 0,
    /// the call does nothing but seems to succeed.
    pub fn deny(&mut self, calls: &[c_long], conditions: &[ArgumentTest], errno: i32) {
        let failure = fail_without_password(errno);
        let body_length = CONDITION_LENGTH * conditions.len() + failure.len();

        // A call that matches jumps to the body. If not even the last does, the body is skipped.
        self.0.push(load(CALL_OFFSET));
        for (index, &call) in calls.iter().enumerate() {
            let calls_left = calls.len() - 1 - index;
            let if_other = if calls_left == 0 { body_length } else { 0 };
            self.0
                .push(jump(BPF_JEQ, call as u32, calls_left, if_other));
        }

        // A condition that does not hold skips the rest of the body.
        let mut rest_of_body = body_length;
        for condition in conditions {
            rest_of_body -= CONDITION_LENGTH;
            let comparison = if condition.equal {
                jump(BPF_JEQ, condition.value, 0, rest_of_body)
            } else {
                jump(BPF_JEQ, condition.value, rest_of_body, 0)
            };
            self.0.push(load(argument_offset(condition.argument)));
            self.0.push(instruction(MASK_CODE, condition.mask));
            self.0.push(comparison);
        }
        self.0.extend(failure);
    }

    pub fn allow_the_rest(mut self) -> Self {
        self.0.push(allow());
        self
    }

    /// Makes the conditions that compare with `old` compare with `new`. This allocates nothing.
    pub fn substitute(&mut self, old: i32, new: i32) {
        for index in 1..self.0.len() {
            let follows_mask = self.0[index - 1].code == MASK_CODE as u16;
            if follows_mask && self.0[index].k == old as u32 {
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
        unsafe { privileged(libc::SYS_seccomp, arguments) }?;
        Ok(())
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
    match unsafe { libc::syscall(call, a, b, c, d, e, PASSWORD.load(Ordering::Relaxed)) } {
        -1 => Err(io::Error::last_os_error()),
        result => Ok(result),
    }
}
