//! A program to start, and what it may do.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// What a confined program may take, together with all that it starts and its scratch folder.
pub const MOST_MEMORY_MB: u64 = 1_024;

#[derive(Clone, Default)]
pub struct Launch {
    pub program: PathBuf,
    pub arguments: Vec<String>,
    /// Where it runs, if not where this program does.
    pub folder: Option<PathBuf>,
    /// What is added to its environment.
    pub variables: Vec<(&'static str, OsString)>,
    /// Whether its output is a terminal, to which C and Python write each line without a flush.
    pub writes_to_terminal: bool,
    /// Whether its standard error is passed on to the user as it comes.
    pub shows_errors: bool,
    /// With none, it has all the user's rights.
    pub confinement: Option<Access>,
}

/// The files and folders that a confined program can reach, besides its scratch folder.
#[derive(Clone, Serialize, Deserialize)]
pub struct Access {
    pub readable: Vec<PathBuf>,
    pub writable: Vec<PathBuf>,
}
