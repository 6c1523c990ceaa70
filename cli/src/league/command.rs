//! A league from start to end.

use std::pin::pin;
use std::thread::available_parallelism;

use anyhow::{Context, Result};
use tempfile::TempDir;
use tokio::sync::watch;

use super::folder::{Folder, MARKS, PAGE};
use super::options::LeagueOptions;
use super::recall::recall;
use super::roster::{self, Roster};
use super::run::Run;
use super::schedule::Schedule;
use super::show::{self, Outcome};
use crate::console::{Console, Screen};

pub async fn play(console: &mut Console, options: LeagueOptions) -> Result<()> {
    let options = &options;
    roster::check_out_is_outside(options)?;
    let jobs = jobs(&mut console.screen, options.jobs);
    let scratch = TempDir::new().context("cannot make a temporary folder")?;
    let folder = &Folder::open(options.out.as_deref().unwrap_or(scratch.path()), options)?;
    if let Some(submissions) = &options.submissions {
        console.screen.say(format!("Building the submissions in {}.", submissions.path.display()));
    }
    let roster = console.wait_for(Roster::gather(options, &folder.path, jobs)).await;
    let roster = roster.ok().context("stopped before any game")??;
    let schedule = &Schedule::new(&roster, folder.terms, options.games_a_pair());
    let (mut tally, changes) = recall(folder, schedule)?;
    show::introduction(&mut console.screen, options, schedule, &changes, tally.games());

    let played =
        play_until_stopped(console, Run { options, schedule, folder, tally: &mut tally }, jobs)
            .await;
    let outcome = Outcome::new(options, schedule, &tally);
    show::results(&mut console.screen, &outcome);
    let kept = keep(&mut console.screen, folder, &outcome, jobs);
    if !outcome.is_complete() {
        let advice =
            if options.out.is_some() { " The same command goes on from there." } else { "" };
        console.fail(format!(
            "Stopped after {} of {} games.{advice}",
            tally.games(),
            schedule.games()
        ));
    }
    played.context("no bot is to blame for this").and(kept)
}

async fn play_until_stopped(console: &mut Console, run: Run<'_>, jobs: usize) -> Result<()> {
    let stop = watch::Sender::new(false);
    let mut games = pin!(run.play_the_rest(jobs, &stop));
    match console.wait_for(&mut games).await {
        Ok(played) => played,
        Err(_) => {
            stop.send_replace(true);
            games.await
        }
    }
}

fn keep(screen: &mut Screen, folder: &Folder, outcome: &Outcome, jobs: usize) -> Result<()> {
    if outcome.options.out.is_none() {
        screen.say(
            "Nothing was kept. With --out DIR, there are marks and a report for each entrant.",
        );
        return Ok(());
    }
    folder.sort_games()?;
    show::write_files(folder, outcome, jobs)?;
    let [page, marks] = [PAGE, MARKS].map(|name| folder.path.join(name));
    screen.say(format!(
        "Open {} for each entrant's report. The marks are in {}.",
        page.display(),
        marks.display()
    ));
    Ok(())
}

fn jobs(screen: &mut Screen, given: Option<u16>) -> usize {
    let cores = available_parallelism().map_or(1, usize::from);
    let jobs = given.map_or(cores.div_ceil(2), usize::from);
    if jobs > cores {
        screen.say(format!(
            "Warning: --jobs {jobs} is more than the {cores} cores here, so a bot that goes by the clock gets less done."
        ));
    }
    jobs
}
