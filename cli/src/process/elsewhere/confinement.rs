//! What stands for confinement on a system other than Linux: a refusal.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use tokio::process::Command;

use super::launch::Access;

const REASON: &str = "that needs Linux";

pub fn can_confine() -> Result<(), String> {
    Err(REASON.into())
}

pub fn become_confined_if_asked() -> Option<ExitCode> {
    None
}

pub fn command(_: &Path, _: &Access, _: &Path) -> io::Result<(Command, Start)> {
    Err(io::Error::other(REASON))
}

pub enum Start {}

impl Start {
    pub async fn finished(self) -> io::Result<()> {
        match self {}
    }
}

pub struct Warden;

impl Warden {
    pub fn watch(_leader: u32, _scratch: &Path) -> Warden {
        Warden
    }

    pub fn excess(self) -> Option<String> {
        None
    }
}
