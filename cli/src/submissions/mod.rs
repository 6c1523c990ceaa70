//! Turns what a course's site gives into bots that can run.
//!
//! `download` lists the files, and `students` says whose each is. `work` reads one student's, in which
//! `entry_point` finds the program. `recipe` says how to build and run that with the `tools` of this
//! machine, and `workshop` does it, in a copy.

mod archive;
mod download;
mod entry_point;
mod java;
mod language;
mod recipe;
mod students;
mod tools;
mod unfit;
mod work;
mod workshop;

pub use unfit::Unfit;
pub use workshop::{Built, Submission, Workshop};
