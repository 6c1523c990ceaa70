//! The ways in which a league's results are shown: in the terminal, as spreadsheets and as pages.

mod board_picture;
mod conclusions;
mod html;
mod losses;
mod marks;
mod outcome;
mod overview;
mod replay;
mod report;
mod table;
mod terminal;

use anyhow::Result;

use super::folder::{self, Folder, MARKS, PAGE, STANDINGS};
pub use outcome::Outcome;
pub use terminal::{introduction, results};

pub fn write_files(folder: &Folder, outcome: &Outcome, jobs: usize) -> Result<()> {
    folder.write(STANDINGS, table::csv(&outcome.standings)?)?;
    folder.write(MARKS, marks::csv(outcome)?)?;
    folder.write(PAGE, overview::page(outcome).into_string())?;
    for (name, unfit) in &outcome.roster().left_out {
        folder.write(folder::report(name), report::of_unfit(name, unfit).into_string())?;
    }
    let losses = losses::choose(folder, outcome)?;
    // Finding the move that lost takes the engine a while, so several entrants are done at once.
    for standings in outcome.standings.chunks(jobs) {
        let pages = std::thread::scope(|scope| {
            let start = |it: &'_ _| report::page(folder, outcome, it, &losses);
            let threads = Vec::from_iter(standings.iter().map(|it| scope.spawn(move || start(it))));
            Vec::from_iter(threads.into_iter().map(|thread| thread.join()))
        });
        for (standing, page) in standings.iter().zip(pages) {
            let page = page.unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            folder.write(folder::report(standing.name), page.into_string())?;
        }
    }
    Ok(())
}
