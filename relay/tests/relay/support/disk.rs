//! A disk that a test can make slow, stuck or broken. `disk.c` is the other half.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::Program;

pub struct Disk(TempDir);

impl Disk {
    pub fn new() -> Disk {
        let folder = tempfile::tempdir().unwrap();
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/relay/support/disk.c");
        let mut compiler = std::process::Command::new("cc");
        compiler.args(["-shared", "-fPIC", "-Wall", "-Wextra", "-Werror", source, "-o"]);
        assert!(compiler.arg(folder.path().join("disk.so")).status().unwrap().success());
        Disk(folder)
    }

    pub fn database(&self) -> PathBuf {
        self.0.path().join("relay.db")
    }

    /// Starts a relay on this disk.
    pub async fn relay(&self) -> Program {
        let mut command = Program::command(self.database());
        command.env("DISK_CONTROLS", self.0.path());
        Program::spawn(command.env("LD_PRELOAD", self.0.path().join("disk.so"))).await
    }

    /// Turns on "hangs", "slow" or "fails".
    pub fn set(&self, fault: &str) {
        fs::write(self.0.path().join(fault), "").unwrap();
    }

    pub fn clear(&self, fault: &str) {
        fs::remove_file(self.0.path().join(fault)).unwrap();
    }

    /// How often the relay has begun a "flush" or a "sleep".
    pub fn count(&self, call: &str) -> usize {
        fs::read_to_string(self.0.path().join("calls")).unwrap_or_default().matches(call).count()
    }
}
