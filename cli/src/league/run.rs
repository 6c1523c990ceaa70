//! Plays the games that are still to be played, several at once.

use anyhow::Result;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use indicatif::{ProgressBar, ProgressStyle};
use tokio::sync::watch;

use super::folder::Folder;
use super::game::{Fixture, Played};
use super::options::LeagueOptions;
use super::schedule::{Schedule, Slot};
use super::sequential::{self, Decision};
use super::tally::Tally;

/// A league that is under way.
pub struct Run<'a> {
    pub options: &'a LeagueOptions,
    pub schedule: &'a Schedule<'a>,
    pub folder: &'a Folder,
    pub tally: &'a mut Tally,
}

impl Run<'_> {
    /// Plays until all is done or `stop` is set, which the league's own trouble also does.
    pub async fn play_the_rest(mut self, jobs: usize, stop: &watch::Sender<bool>) -> Result<()> {
        let progress = progress_bar(self.tally.games(), self.schedule.games())?;
        let mut slots = self.schedule.slots();
        // A game takes the lowest free number, so one that is played again gets its old one.
        let mut numbers = 1..;
        let mut under_way = FuturesUnordered::new();
        let mut outcome = Ok(());
        loop {
            while under_way.len() < jobs
                && !*stop.borrow()
                && !self.is_decided()
                && let Some(slot) = slots.find(|&slot| !self.tally.has(slot))
                && let Some(number) = numbers.find(|&number| !self.tally.has_number(number))
            {
                let fixture =
                    Fixture { options: self.options, schedule: self.schedule, slot, number };
                under_way.push(async move { (slot, fixture.play(stop.subscribe()).await) });
            }
            let Some((slot, played)) = under_way.next().await else { break };
            outcome = outcome.and_then(|()| self.keep(slot, played?));
            if outcome.is_err() {
                stop.send_replace(true);
            }
            progress.set_position(self.tally.games());
        }
        progress.finish_and_clear();
        outcome
    }

    fn is_decided(&self) -> bool {
        self.options.until_decided
            && sequential::decide(&self.tally.observations((0, 1))) != Decision::Open
    }

    fn keep(&mut self, slot: Slot, played: Option<Played>) -> Result<()> {
        if let Some(Played { game, transcripts }) = played {
            self.folder.keep(&game, &transcripts)?;
            self.tally.add(slot, &game);
        }
        Ok(())
    }
}

/// It is drawn only if standard error is a terminal.
fn progress_bar(done: u64, games: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{pos} of {len} games {wide_bar} {eta} left")?;
    let bar = ProgressBar::new(games).with_style(style).with_position(done);
    bar.reset_eta();
    bar.tick();
    Ok(bar)
}
