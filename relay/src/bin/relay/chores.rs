//! What the program can do in place of serving.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::options::Options;

/// The name of a file that means standard input or standard output.
const STREAM: &str = "-";

pub fn back_up(options: &Options, copy: &Path) -> Result<()> {
    let data = options.data_file()?.context("a database in memory cannot be backed up")?;
    if copy != Path::new(STREAM) {
        return Ok(relay::back_up(&data, copy)?);
    }
    let advice =
        "a backup is not for a terminal: add `> backup.db`, and in a container leave out -t";
    ensure!(!io::stdout().is_terminal(), advice);
    let mut backup = relay::snapshot(&data)?;
    let written = io::copy(&mut backup, &mut io::stdout()).and_then(|_| io::stdout().flush());
    written.context("cannot write the backup")
}

pub fn restore(options: &Options, backup: &Path) -> Result<()> {
    let data = options.data_file()?.context("a database in memory cannot be restored")?;
    let restored = if backup == Path::new(STREAM) {
        ensure!(!io::stdin().is_terminal(), "add `< backup.db`, and in a container leave out -t");
        relay::restore_stream(&data, io::stdin())?
    } else {
        relay::restore(&data, backup)?
    };
    let rooms = counted(restored.rooms, "room");
    let tournaments = counted(restored.tournaments, "tournament");
    let _ = writeln!(io::stdout(), "Restored {rooms} and {tournaments} to {}.", data.display());
    if let Some(replaced) = restored.replaced {
        let _ = writeln!(io::stdout(), "What it held before is in {}.", replaced.display());
    }
    Ok(())
}

fn counted(count: u32, noun: &str) -> String {
    if count == 1 { format!("1 {noun}") } else { format!("{count} {noun}s") }
}

pub fn export(options: &Options, folder: &Path) -> Result<()> {
    let name = folder.display();
    relay::export(folder, options.about_url.as_ref())
        .with_context(|| format!("cannot export to {name}"))?;
    let _ = writeln!(io::stdout(), "Wrote the page to {name}. Put that folder on any web server.");
    Ok(())
}
