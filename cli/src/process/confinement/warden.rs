//! Kills a confined program that takes too much. The system's own limits hold for one process or
//! one file, so this adds them up.

use std::path::Path;
use std::time::Duration;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;
use tokio::sync::oneshot;
use walkdir::WalkDir;

use crate::process::family::Family;
use crate::process::launch::MOST_MEMORY_MB;

const BETWEEN_LOOKS: Duration = Duration::from_millis(100);
const MOST_PROCESSES: usize = 64;
const MOST_FILES: usize = 1_000;

/// It stops watching when it is dropped.
pub struct Warden(oneshot::Receiver<String>);

impl Warden {
    pub fn watch(leader: u32, scratch: &Path) -> Warden {
        let (report, reported) = oneshot::channel();
        let scratch = scratch.to_owned();
        tokio::spawn(async move {
            loop {
                tokio::time::sleep(BETWEEN_LOOKS).await;
                if report.is_closed() {
                    return;
                }
                if let Some(excess) = excess(&Family::of(leader), &scratch) {
                    let _ = report.send(excess);
                    let _ = killpg(Pid::from_raw(leader.cast_signed()), Signal::SIGKILL);
                    return;
                }
            }
        });
        Warden(reported)
    }

    /// What the program was killed for, if it was.
    pub fn excess(mut self) -> Option<String> {
        self.0.try_recv().ok()
    }
}

fn excess(family: &Family, scratch: &Path) -> Option<String> {
    let files = WalkDir::new(scratch).min_depth(1).into_iter().flatten().take(MOST_FILES + 1);
    let sizes = Vec::from_iter(files.filter_map(|file| Some(file.metadata().ok()?.len())));
    if family.processes() > MOST_PROCESSES {
        Some(format!("{MOST_PROCESSES} processes"))
    } else if sizes.len() > MOST_FILES {
        Some(format!("{MOST_FILES} scratch files"))
    } else if family.resident_bytes() + sizes.iter().sum::<u64>() > MOST_MEMORY_MB << 20 {
        Some(format!("{MOST_MEMORY_MB} MB of memory and scratch files"))
    } else {
        None
    }
}
