//! What the table does and does not show, in sentences.

use std::ops::RangeInclusive;

use super::outcome::Outcome;
use crate::league::rating::Pairing;
use crate::league::roster::Roster;
use crate::league::sequential::{Decision, ERROR_PERCENT, GAIN};
use crate::league::tally::Results;

pub fn key(roster: &Roster) -> String {
    let zero = if roster.has_fixed_opponents() {
        "the average of the levels"
    } else {
        "the average entrant"
    };
    format!(
        "A win is 2 points and a tie 1. A rating is Elo above {zero}, with its 95% margin. \
         Times leave out first moves."
    )
}

pub fn sentences(outcome: &Outcome) -> Vec<String> {
    let mut sentences = Vec::new();
    // The answer is for whichever was named first, since that is usually the new version.
    if outcome.roster().members.len() == 2
        && outcome.tally.games() > 0
        && let Some(first) = outcome.standings.iter().find(|it| it.member == 0)
    {
        let second = outcome.roster().name(1);
        let results @ Results { wins, ties, losses } = first.totals.results;
        let interval = Pairing::new((0, 1), &outcome.tally.observations((0, 1))).interval();
        sentences.push(format!(
            "{} scored {:.1}% against {second}: {wins} won, {ties} tied, {losses} lost. \
             Its 95% interval is {:.0} to {:.0}%.",
            first.name,
            results.percent(),
            100.0 * interval.start().max(0.0),
            100.0 * interval.end(),
        ));
        sentences.extend(match outcome.decision {
            Some(decision) => decided(decision, first.name, second),
            None => vec![compared(&interval, first.name, second)],
        });
    }
    let repeats = outcome.tally.repeats();
    if repeats > 0 {
        sentences.push(format!(
            "{repeats} games repeated earlier ones move for move, and so narrow no margin."
        ));
    }
    sentences
}

/// `interval` is of the first's share of the points.
fn compared(interval: &RangeInclusive<f64>, first: &str, second: &str) -> String {
    if *interval.start() > 0.5 {
        format!("{first} is better than {second}.")
    } else if *interval.end() < 0.5 {
        format!("{second} is better than {first}.")
    } else {
        format!("{first} and {second} cannot be told apart.")
    }
}

fn decided(decision: Decision, first: &str, second: &str) -> Vec<String> {
    let answer = match decision {
        Decision::Better => format!("{first} is better than {second}."),
        Decision::NotBetter => format!("{first} is not better than {second}."),
        Decision::OnlyRepeats => {
            format!("Undecided: {first} and {second} only repeat the same games.")
        }
        Decision::Open => {
            "Undecided so far. With more --games and the same --out, it goes on.".into()
        }
    };
    let errors = format!(
        "This test calls an equal bot better {ERROR_PERCENT}% of the time, and misses a gain of \
         {GAIN} Elo {ERROR_PERCENT}% of the time."
    );
    vec![answer, errors]
}
