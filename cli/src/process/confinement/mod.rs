//! Confines a program on Linux, with no privileges and no set-up.
//!
//! Code that runs between `fork` and `exec` would be `unsafe`. So this program starts a copy of
//! itself, which gives up its rights and then becomes the program that is wanted.

mod calls;
mod files;
mod helper;
mod warden;

use std::env;
use std::io::{self, PipeReader, PipeWriter};
use std::os::fd::AsRawFd;
use std::path::Path;

use nix::fcntl::{FcntlArg, FdFlag, fcntl};
use tokio::io::AsyncReadExt;
use tokio::net::unix::pipe::Receiver;
use tokio::process::Command;

use super::launch::{Access, MOST_MEMORY_MB};
use helper::Order;
pub use helper::become_confined_if_asked;
pub use warden::Warden;

/// All that a confined program learns of the user's environment: what chooses its language.
const PASSED_ON: [&str; 3] = ["PATH", "HOME", "PYENV_VERSION"];

/// Says why programs cannot be confined here, if they cannot.
pub fn can_confine() -> Result<(), String> {
    files::check().map_err(|_| "this system has no Landlock, which came in Linux 5.13")?;
    calls::processor().map(drop).map_err(|error| error.to_string())
}

/// A pipe on which the helper says why it failed. It closes when the program takes the helper's place.
pub struct Start {
    reader: PipeReader,
    writer: PipeWriter,
}

/// The command that runs `program` confined. Spawn it at once, or another child could inherit the pipe.
pub fn command(program: &Path, access: &Access, scratch: &Path) -> io::Result<(Command, Start)> {
    let (reader, writer) = io::pipe()?;
    fcntl(&writer, FcntlArg::F_SETFD(FdFlag::empty()))?;
    let mut order = Order { access: access.clone(), failure_pipe: writer.as_raw_fd() };
    order.access.writable.push(scratch.to_owned());
    // This path still works if the file is replaced meanwhile.
    let mut command = Command::new("/proc/self/exe");
    command.arg(helper::FLAG).arg(serde_json::to_string(&order)?).arg(program);
    command
        .env_clear()
        .envs(env::vars_os().filter(|(name, _)| PASSED_ON.iter().any(|it| name == it)));
    command.env("TMPDIR", scratch).env("LANG", "C.UTF-8");
    // Java and numpy would otherwise size themselves by the machine, and not by the limit.
    let heap = MOST_MEMORY_MB / 2;
    let java = format!("-Xmx{heap}m -XX:-UsePerfData '-Djava.io.tmpdir={}'", scratch.display());
    command.env("JAVA_TOOL_OPTIONS", java).env("OMP_NUM_THREADS", "1");
    Ok((command, Start { reader, writer }))
}

impl Start {
    pub async fn finished(self) -> io::Result<()> {
        drop(self.writer);
        let mut failure = String::new();
        Receiver::from_owned_fd(self.reader.into())?.read_to_string(&mut failure).await?;
        if failure.is_empty() { Ok(()) } else { Err(io::Error::other(failure)) }
    }
}
