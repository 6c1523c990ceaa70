//! The copy of this program that gives up its rights, and then becomes a bot.

use std::convert::Infallible;
use std::env::{self, ArgsOs};
use std::fs::{self, File};
use std::io::Write;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitCode};

use anyhow::{Context, Result};
use caps::{CapSet, Capability};
use nix::sys::resource::{Resource, getrlimit, setrlimit};
use serde::{Deserialize, Serialize};

use super::{calls, files};
use crate::process::launch::{Access, MOST_MEMORY_MB};

/// The helper's first argument. An [`Order`] as JSON and the command follow.
pub const FLAG: &str = "--become-confined";

#[derive(Serialize, Deserialize)]
pub struct Order {
    pub access: Access,
    pub failure_pipe: RawFd,
}

/// In the helper, this returns only if it has failed. Otherwise it does nothing.
pub fn become_confined_if_asked() -> Option<ExitCode> {
    let mut words = env::args_os();
    if words.nth(1)? != FLAG {
        return None;
    }
    let order: Order = serde_json::from_str(words.next()?.to_str()?).ok()?;
    // Opened anew, it is closed by a successful `exec`.
    let pipe = format!("/proc/self/fd/{}", order.failure_pipe);
    let mut pipe = File::options().write(true).open(pipe).ok()?;
    let Err(error) = become_confined(&order.access, words, &pipe);
    let _ = write!(pipe, "{error:#}");
    Some(ExitCode::FAILURE)
}

fn become_confined(access: &Access, mut command: ArgsOs, pipe: &File) -> Result<Infallible> {
    let program = command.next().context("the command is empty")?;
    close_inherited_files(pipe.as_raw_fd())?;
    set_limits()?;
    drop_capabilities()?;
    files::restrict(access).context("Landlock failed")?;
    calls::restrict().context("seccomp failed")?;
    Err(Command::new(program).args(command).exec().into())
}

/// Landlock has no say over a file that the user's shell left open.
fn close_inherited_files(kept: RawFd) -> Result<()> {
    let entries = fs::read_dir("/proc/self/fd")?.flatten();
    let open: Vec<RawFd> = entries.filter_map(|it| it.file_name().to_str()?.parse().ok()).collect();
    for file in open.into_iter().filter(|&file| file > 2 && file != kept) {
        // One of them was the listing itself, which has been closed.
        let _ = nix::unistd::close(file);
    }
    Ok(())
}

/// These stop one process at once, with an error of its own language. The warden adds up all of them.
fn set_limits() -> Result<()> {
    let bytes = MOST_MEMORY_MB << 20;
    let limits = [
        (Resource::RLIMIT_DATA, bytes),
        (Resource::RLIMIT_FSIZE, bytes),
        (Resource::RLIMIT_CORE, 0),
    ];
    for (resource, limit) in limits {
        let limit = limit.min(getrlimit(resource)?.1);
        setrlimit(resource, limit, limit)?;
    }
    Ok(())
}

/// Root keeps only the right to ignore a file's owner, without which it could not read the user's bot.
fn drop_capabilities() -> Result<()> {
    let mut kept = caps::read(None, CapSet::Effective)?;
    kept.retain(|&it| it == Capability::CAP_DAC_OVERRIDE);
    for set in [CapSet::Effective, CapSet::Permitted] {
        caps::set(None, set, &kept)?;
    }
    Ok(())
}
