//! The system calls that a confined program can make, which seccomp enforces. Any other is refused.

use std::collections::BTreeMap;
use std::{env, process};

use anyhow::Result;
use nix::libc;
use seccompiler::SeccompCmpOp::{Eq, MaskedEq, Ne};
use seccompiler::{
    BackendError, BpfProgram, SeccompAction, SeccompCmpArgLen, SeccompCmpOp, SeccompCondition,
    SeccompFilter, SeccompRule, TargetArch,
};
use syscalls::Sysno;

/// These touch only the program itself, or a file that Landlock decides about. Notably missing are
/// `socket`, `connect`, `truncate`, and all that change a file's mode, owner, times or attributes.
const HARMLESS: &str = "
    read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range
    dup dup2 dup3 pipe pipe2 sendfile splice copy_file_range ftruncate fallocate fsync fdatasync
    fadvise64 readahead flock umask
    stat fstat lstat newfstatat fstatat statx statfs fstatfs access faccessat faccessat2 readlink
    readlinkat getdents getdents64 getcwd chdir fchdir
    creat mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat symlink symlinkat
    brk mmap munmap mremap mprotect madvise msync mincore membarrier get_mempolicy
    pkey_alloc pkey_free pkey_mprotect
    clone clone3 fork vfork execve execveat wait4 waitid exit exit_group
    arch_prctl prctl set_tid_address set_robust_list rseq futex futex_waitv riscv_flush_icache
    sched_yield sched_getaffinity sched_getparam sched_getscheduler sched_get_priority_max
    sched_get_priority_min getpriority getcpu getrlimit setrlimit getrusage times sysinfo uname
    getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid getresgid
    getgroups capget getrandom
    rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait sigaltstack
    restart_syscall pause alarm getitimer setitimer timer_create timer_settime timer_gettime timer_delete
    time gettimeofday clock_gettime clock_getres nanosleep clock_nanosleep
    poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2
    eventfd eventfd2 signalfd4 timerfd_create timerfd_settime timerfd_gettime
    sendto recvfrom sendmsg recvmsg shutdown getsockname getpeername getsockopt setsockopt";

/// These would let a child leave the group that is killed after the game. They do nothing and succeed,
/// since a shell or `timeout` makes them for no ill purpose.
const IGNORED: &str = "setsid setpgid";

/// Not in the `libc` crate.
const F_SETOWN_EX: u64 = 15;

/// Something that holds of an argument: its place, a comparison and a value.
type Condition = (u8, SeccompCmpOp, u64);
type Rules = BTreeMap<i64, Vec<SeccompRule>>;

pub fn processor() -> Result<TargetArch, BackendError> {
    env::consts::ARCH.try_into()
}

pub fn restrict() -> Result<()> {
    let mut allowed = always(HARMLESS);
    allowed.extend(always(IGNORED));
    for (name, conditions) in allowed_on_conditions() {
        if let Some(number) = number_of(name) {
            allowed.entry(number).or_default().push(rule(conditions)?);
        }
    }
    apply(always(IGNORED), SeccompAction::Allow, SeccompAction::Errno(0))?;
    apply(allowed, SeccompAction::Errno(libc::EPERM.unsigned_abs()), SeccompAction::Allow)
}

/// Each entry is one way to make a call, with all that must hold of it.
fn allowed_on_conditions() -> Vec<(&'static str, Vec<Condition>)> {
    let number = |value: i32| u64::from(value.cast_unsigned());
    let own_id = process::id().cast_signed();
    let mut ways = vec![
        ("tgkill", vec![(0, Eq, number(own_id))]),
        ("tkill", vec![(0, Eq, number(own_id))]),
        ("prlimit64", vec![(0, Eq, 0)]),
        // A file's owner gets a signal when it is ready, and a lease holds up whoever opens it.
        (
            "fcntl",
            vec![
                (1, Ne, number(libc::F_SETOWN)),
                (1, Ne, F_SETOWN_EX),
                (1, Ne, number(libc::F_SETLEASE)),
            ],
        ),
    ];
    // Itself, or its own group.
    ways.extend([own_id, -own_id, 0].map(|target| ("kill", vec![(0, Eq, number(target))])));
    // A pair for datagrams could also send to any socket that has a name.
    for kind in [libc::SOCK_STREAM, libc::SOCK_SEQPACKET] {
        let of_kind = (1, MaskedEq(0xf), number(kind));
        ways.push(("socketpair", vec![(0, Eq, number(libc::AF_UNIX)), of_kind]));
    }
    let queries = [libc::TCGETS, libc::TCGETS2, libc::TIOCGWINSZ, libc::FIONREAD];
    let settings = [libc::FIONBIO, libc::FIOCLEX, libc::FIONCLEX];
    for request in queries.into_iter().chain(settings) {
        ways.push(("ioctl", vec![(1, Eq, number(request as i32))]));
    }
    // Before Linux 6.2, Landlock lets a file be emptied by opening it for reading with `O_TRUNC`.
    for (name, flags) in [("open", 1), ("openat", 2)] {
        ways.push((name, vec![(flags, MaskedEq(number(libc::O_TRUNC)), 0)]));
        for mode in [libc::O_WRONLY, libc::O_RDWR] {
            ways.push((name, vec![(flags, MaskedEq(number(libc::O_ACCMODE)), number(mode))]));
        }
    }
    ways
}

/// A processor has only some of the names.
fn number_of(name: &str) -> Option<i64> {
    name.parse::<Sysno>().ok().map(|call| call.id().into())
}

fn always(names: &str) -> Rules {
    names.split_whitespace().filter_map(number_of).map(|number| (number, Vec::new())).collect()
}

fn rule(conditions: Vec<Condition>) -> Result<SeccompRule, BackendError> {
    let condition = |(place, comparison, value)| {
        SeccompCondition::new(place, SeccompCmpArgLen::Dword, comparison, value)
    };
    SeccompRule::new(conditions.into_iter().map(condition).collect::<Result<_, _>>()?)
}

fn apply(rules: Rules, otherwise: SeccompAction, if_listed: SeccompAction) -> Result<()> {
    let filter = SeccompFilter::new(rules, otherwise, if_listed, processor()?)?;
    Ok(seccompiler::apply_filter(&BpfProgram::try_from(filter)?)?)
}
