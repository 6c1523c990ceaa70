//! Plays the games that are still to be played, several at once.

use std::collections::BTreeMap;
use std::future::ready;

use anyhow::Result;
use futures_util::{StreamExt, stream};
use indicatif::{ProgressBar, ProgressStyle};
use tictactoe_core::Mark;
use tokio::sync::watch;

use super::folder::Folder;
use super::game;
use super::options::LeagueOptions;
use super::schedule::Schedule;
use super::tally::Tally;

/// Plays until the schedule is done or `stop` is set, which a failure to write also does.
pub async fn play_the_rest(
    options: &LeagueOptions,
    schedule: &Schedule<'_>,
    jobs: usize,
    (folder, tally): (&Folder, &mut Tally),
    stop: &watch::Sender<bool>,
) -> Result<()> {
    let progress = progress_bar(tally.games, schedule.games)?;
    let done = tally.done.clone();
    let numbers = (1..=schedule.games).filter(|&number| !done.contains(number));
    let mut games = stream::iter(numbers.enumerate())
        .take_while(|_| ready(!*stop.borrow()))
        .map(|(place, number)| async move {
            (place, number, game::play(options, schedule.fixture(number), stop.subscribe()).await)
        })
        .buffer_unordered(jobs);
    // Games wait here for those before them, so that the file's order does not depend on `jobs`.
    let mut waiting = BTreeMap::new();
    let mut next = 0;
    let mut outcome = Ok(());
    while let Some((place, number, played)) = games.next().await {
        let keep = || {
            let seats = schedule.fixture(number).seats;
            waiting.insert(place, None);
            if let Some(played) = played? {
                for mark in Mark::BOTH {
                    folder.log(seats[mark], &played.record, mark, &played.errors[mark])?;
                }
                waiting.insert(place, Some((seats, played.record)));
                progress.inc(1);
            }
            while let Some(game) = waiting.remove(&next) {
                next += 1;
                let Some((seats, record)) = game else { continue };
                folder.append(&record)?;
                tally.add(seats, &record);
            }
            Ok(())
        };
        outcome = outcome.and_then(|()| keep()).inspect_err(|_| _ = stop.send_replace(true));
    }
    progress.finish_and_clear();
    outcome
}

/// It is drawn only if standard error is a terminal.
fn progress_bar(done: u64, games: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{pos} of {len} games {wide_bar} {eta} left")?;
    let bar = ProgressBar::new(games).with_style(style).with_position(done);
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}
