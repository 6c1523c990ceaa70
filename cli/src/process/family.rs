//! A program and all that it has started, as Linux shows them in `/proc`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use nix::unistd::{Pid, SysconfVar, getpgid, sysconf};

/// The unit of the times in `stat`, on every processor that Linux runs on.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// The folder in `/proc` of each process of one group.
pub struct Family(Vec<PathBuf>);

impl Family {
    pub fn of(leader: u32) -> Family {
        let group = Pid::from_raw(leader.cast_signed());
        let is_member = |folder: &PathBuf| {
            let id = folder.file_name().and_then(|name| name.to_str()?.parse().ok());
            id.is_some_and(|id| getpgid(Some(Pid::from_raw(id))) == Ok(group))
        };
        Family(folders_in(Path::new("/proc")).filter(is_member).collect())
    }

    pub fn leader_alone(leader: u32) -> Family {
        Family(vec![format!("/proc/{leader}").into()])
    }

    pub fn processes(&self) -> usize {
        self.0.len()
    }

    pub fn resident_bytes(&self) -> u64 {
        let page = sysconf(SysconfVar::PAGE_SIZE).ok().flatten().unwrap_or_default();
        self.sum_of(&[24]) * page.unsigned_abs()
    }

    /// Of its members, and of the children that they have waited for.
    pub fn processor_time(&self) -> Duration {
        CLOCK_TICK.saturating_mul(self.sum_of(&[14, 15, 16, 17]) as u32)
    }

    /// Whether any of its threads is running, or waiting to run.
    pub fn wants_a_core(&self) -> bool {
        let mut threads = self.0.iter().flat_map(|member| folders_in(&member.join("task")));
        threads.any(|thread| stat(&thread).first().is_some_and(|state| state == "R"))
    }

    /// `fields` are numbered as in proc_pid_stat(5).
    fn sum_of(&self, fields: &[usize]) -> u64 {
        let sum = |stat: Vec<String>| -> u64 {
            fields.iter().filter_map(|field| stat.get(field - 3)?.parse::<u64>().ok()).sum()
        };
        self.0.iter().map(|member| sum(stat(member))).sum()
    }
}

fn folders_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The fields from the third on, or none if the process has gone. The second is a name in brackets,
/// which may hold anything.
fn stat(folder: &Path) -> Vec<String> {
    let bytes = fs::read(folder.join("stat")).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit(')').next().unwrap_or_default().split_whitespace().map(String::from).collect()
}
