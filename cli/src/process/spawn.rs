//! Starts a program with its streams, as the leader of all that it starts in turn.

use std::io;
use std::path::Path;
use std::process::Stdio;

use process_wrap::tokio::{ChildWrapper, CommandWrap};
use tokio::io::AsyncRead;
use tokio::process::Command;

use super::confinement;
use super::launch::Launch;

pub type Output = Box<dyn AsyncRead + Send + Unpin>;

/// A program and its descendants, which are killed when this is dropped.
pub struct Child(pub Box<dyn ChildWrapper>);

impl Drop for Child {
    fn drop(&mut self) {
        let _ = self.0.start_kill();
    }
}

/// Returns once the program itself is running, or with the reason why it is not.
pub async fn spawn(launch: &Launch, scratch: &Path) -> io::Result<(Child, Output)> {
    let Some(access) = &launch.confinement else {
        return spawn_command(Command::new(&launch.program), launch);
    };
    let (command, start) = confinement::command(&launch.program, access, scratch)?;
    let spawned = spawn_command(command, launch)?;
    start.finished().await?;
    Ok(spawned)
}

fn spawn_command(mut command: Command, launch: &Launch) -> io::Result<(Child, Output)> {
    command.args(&launch.arguments).envs(launch.variables.iter().cloned());
    if let Some(folder) = &launch.folder {
        command.current_dir(folder);
    }
    let (output, far_end) = if launch.writes_to_terminal { terminal()? } else { pipe() };
    command.stdin(Stdio::piped()).stdout(far_end).stderr(Stdio::piped());
    let mut child = Child(as_leader(command)?.spawn()?);
    let piped = child.0.stdout().take().map(|it| Box::new(it) as Output);
    Ok((child, output.or(piped).ok_or(io::ErrorKind::BrokenPipe)?))
}

/// The reading end of a pipe comes with the child.
fn pipe() -> (Option<Output>, Stdio) {
    (None, Stdio::piped())
}

#[cfg(unix)]
fn terminal() -> io::Result<(Option<Output>, Stdio)> {
    use std::os::fd::AsFd;

    let (terminal, far_end) = pty_process::open().map_err(io::Error::other)?;
    Ok((Some(Box::new(terminal)), far_end.as_fd().try_clone_to_owned()?.into()))
}

/// Windows has no terminal for one stream alone.
#[cfg(windows)]
fn terminal() -> io::Result<(Option<Output>, Stdio)> {
    Ok(pipe())
}

/// Makes killing the command kill what it has started too.
fn as_leader(command: Command) -> io::Result<CommandWrap> {
    let mut command = CommandWrap::from(command);
    // A session of its own also parts it from the user's terminal.
    #[cfg(unix)]
    command.wrap(process_wrap::tokio::ProcessSession);
    #[cfg(windows)]
    command.wrap(process_wrap::tokio::KillOnDrop).wrap(process_wrap::tokio::JobObject);
    // For when this program is itself killed.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    command.wrap(process_wrap::tokio::PropagateThreadDeath::new(nix::sys::signal::SIGKILL as i32)?);
    Ok(command)
}
