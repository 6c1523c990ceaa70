//! What a league prints.

use super::outcome::Outcome;
use super::{conclusions, table};
use crate::console::Screen;
use crate::league::options::LeagueOptions;
use crate::league::schedule::Schedule;
use crate::league::standings::Standing;

pub fn introduction(
    screen: &mut Screen,
    options: &LeagueOptions,
    schedule: &Schedule,
    changes: &[String],
    played: u64,
) {
    let roster = schedule.roster;
    if !roster.passed_over.is_empty() {
        screen.say(format!("Passed over, as nobody's program: {}.", roster.passed_over.join(", ")));
    }
    for (name, unfit) in &roster.left_out {
        screen.say(format!("{name} is left out. {unfit}"));
    }
    screen.say(format!(
        "{}{} games of {}, with seed {}. {}",
        if options.until_decided { "At most " } else { "" },
        schedule.games(),
        schedule.terms.variant.as_str(),
        schedule.terms.seed,
        schedule.terms.sentence(),
    ));
    changes.iter().for_each(|change| screen.say(change));
    if played > 0 && played == schedule.games() {
        screen.say("All were played before, and no entrant has changed.");
    } else if played > 0 {
        screen.say(format!("Going on after the {played} that were played before."));
    }
}

pub fn results(screen: &mut Screen, outcome: &Outcome) {
    let left_out = Vec::from_iter(outcome.roster().left_out.iter().map(|(name, _)| name.as_str()));
    let paragraphs = [
        table::lines(&outcome.standings),
        outcome.standings.iter().filter_map(commonest_fault).collect(),
        Vec::from_iter(
            (!left_out.is_empty()).then(|| format!("Left out: {}.", left_out.join(", "))),
        ),
        conclusions::sentences(outcome),
        vec![conclusions::key(outcome.roster())],
    ];
    for paragraph in paragraphs.iter().filter(|it| !it.is_empty()) {
        screen.say("");
        paragraph.iter().for_each(|line| screen.say(line));
    }
}

fn commonest_fault(standing: &Standing) -> Option<String> {
    let cause = *standing.totals.causes().first()?;
    let faults = table::faults(standing);
    Some(format!(
        "{}'s faults: {faults}. In game {}: {}",
        standing.name, cause.example, cause.report
    ))
}
