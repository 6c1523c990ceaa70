//! A league from start to end, and what it prints.

use std::pin::pin;
use std::thread::available_parallelism;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;
use tokio::sync::watch;

use super::folder::{Folder, PAGE, STANDINGS};
use super::options::LeagueOptions;
use super::schedule::Schedule;
use super::tally::{Standing, Tally};
use super::{conclusions, page, run, table};
use crate::bot::Bot;
use crate::console::{Console, Screen};

pub async fn play(console: &mut Console, options: LeagueOptions) -> Result<()> {
    for entrant in &options.entrants {
        if let Some(command) = entrant.command() {
            Bot::check(command).await.with_context(|| entrant.name.clone())?;
        }
    }
    let schedule = Schedule::of(&options);
    let scratch = TempDir::new()?;
    let folder = Folder::open(options.out.as_deref().unwrap_or(scratch.path()), &options)?;
    let mut tally = recall(&folder, &schedule, options.entrants.len())?;
    introduce(&mut console.screen, &options, &schedule, tally.games);
    let jobs = jobs(&mut console.screen, options.jobs);
    let stop = watch::Sender::new(false);
    {
        let mut games =
            pin!(run::play_the_rest(&options, &schedule, jobs, (&folder, &mut tally), &stop));
        match console.wait_for(&mut games).await {
            Ok(played) => played?,
            Err(_) => {
                stop.send_replace(true);
                games.await?;
            }
        }
    }
    let standings = tally.standings(&Vec::from_iter(options.entrants.iter().map(|it| &*it.name)));
    let verdict = conclusions::sentences(&standings, tally.repeats);
    show(&mut console.screen, &standings, &verdict);
    if options.out.is_some() {
        let csv = folder.path.join(STANDINGS);
        let html = folder.path.join(PAGE);
        table::write_csv(&csv, &standings).context("cannot write the standings")?;
        page::write(&folder, &options, &schedule, &standings, &verdict)
            .context("cannot write the page")?;
        console.screen.say(format!("Open {} to see every game.", html.display()));
    } else {
        console.screen.say("Nothing was kept. With --out DIR, a page shows every game.");
    }
    if tally.games < schedule.games {
        let advice =
            if options.out.is_some() { " The same command goes on from there." } else { "" };
        console.fail(format!("Stopped after {} of {} games.{advice}", tally.games, schedule.games));
    }
    Ok(())
}

/// Adds up the games that the folder already has.
fn recall(folder: &Folder, schedule: &Schedule, entrants: usize) -> Result<Tally> {
    let mut tally = Tally::new(entrants);
    folder.read(|record| {
        let (seats, _) = schedule.check(&record)?;
        ensure!(!tally.done.contains(record.game), "game {} is there twice", record.game);
        tally.add(seats, &record);
        Ok(())
    })?;
    Ok(tally)
}

fn introduce(screen: &mut Screen, options: &LeagueOptions, schedule: &Schedule, played: u64) {
    let LeagueOptions { variant, seed, move_ms, margin_ms, .. } = options;
    screen.say(format!(
        "{} games of {}, with seed {seed}. A move has {move_ms} ms, and a margin of {margin_ms} ms.",
        schedule.games,
        variant.as_str(),
    ));
    if played == schedule.games {
        screen.say("All were played before. If a bot has changed, delete the folder or choose another --out.");
    } else if played > 0 {
        screen.say(format!("Going on after the {played} that were played before."));
    }
}

fn jobs(screen: &mut Screen, given: Option<u16>) -> usize {
    let cores = available_parallelism().map_or(1, usize::from);
    let jobs = given.map_or(cores.div_ceil(2), usize::from);
    if jobs > cores {
        screen.say(format!(
            "Warning: --jobs {jobs} is more than the {cores} cores here, so bots may lose on time."
        ));
    }
    jobs
}

fn show(screen: &mut Screen, standings: &[Standing], verdict: &[String]) {
    let first_fault = |standing: &Standing| {
        let (game, reason) = standing.totals.first_fault.as_ref()?;
        let faults = table::faults(standing);
        Some(format!("{}'s faults: {faults}. In game {game}: {reason}", standing.name))
    };
    let paragraphs = [
        table::lines(standings),
        standings.iter().filter_map(first_fault).collect(),
        verdict.to_vec(),
        vec![conclusions::KEY.to_owned()],
    ];
    for paragraph in paragraphs.iter().filter(|it| !it.is_empty()) {
        screen.say("");
        paragraph.iter().for_each(|line| screen.say(line));
    }
}
