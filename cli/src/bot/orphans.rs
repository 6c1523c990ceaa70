//! Ends the processes that a bot started outside its process group, as a daemon is.
//!
//! Linux hands them to this program when their parents end. A variable in their environment tells
//! which bot they came from.

use std::{fs, io, process};

use nix::sys::prctl::set_child_subreaper;
use nix::sys::signal::{Signal, kill};
use nix::sys::wait::{WaitPidFlag, waitpid};
use nix::unistd::{Pid, getsid};
use tokio::process::Command;

const VARIABLE: &str = "TICTACTOE_PROCESS";
/// Each one that ends may leave more, and a bot could keep that up for ever.
const MOST_GENERATIONS: usize = 100;

/// Whatever descends from one command.
pub struct Orphans {
    entry: String,
}

impl Orphans {
    pub fn of(command: &mut Command) -> io::Result<Orphans> {
        set_child_subreaper(true)?;
        let value = getrandom::u64().map_err(io::Error::other)?.to_string();
        command.env(VARIABLE, &value);
        Ok(Orphans { entry: format!("{VARIABLE}={value}") })
    }

    /// Call it once the command itself has ended.
    pub fn end(&self) {
        for _ in 0..MOST_GENERATIONS {
            let (own, others): (Vec<_>, Vec<_>) =
                children().into_iter().partition(|&child| self.includes(child));
            // A process that has already ended shows no environment. No bot is in another session.
            for child in others.into_iter().filter(|&child| getsid(Some(child)) != getsid(None)) {
                let _ = waitpid(child, Some(WaitPidFlag::WNOHANG));
            }
            if own.is_empty() {
                return;
            }
            for child in own.into_iter().filter(|&it| kill(it, Signal::SIGKILL).is_ok()) {
                let _ = waitpid(child, None);
            }
        }
    }

    fn includes(&self, child: Pid) -> bool {
        let environment = fs::read(format!("/proc/{child}/environ"));
        environment
            .is_ok_and(|it| it.split(|&byte| byte == 0).any(|it| it == self.entry.as_bytes()))
    }
}

fn children() -> Vec<Pid> {
    let list = fs::read_to_string(format!("/proc/self/task/{}/children", process::id()));
    let list = list.unwrap_or_default();
    list.split_whitespace().filter_map(|id| id.parse().ok().map(Pid::from_raw)).collect()
}
