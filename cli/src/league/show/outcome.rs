//! All that there is to show of a league.

use crate::league::options::LeagueOptions;
use crate::league::roster::Roster;
use crate::league::schedule::Schedule;
use crate::league::sequential::{self, Decision};
use crate::league::standings::{self, Standing};
use crate::league::tally::Tally;

pub struct Outcome<'a> {
    pub options: &'a LeagueOptions,
    pub schedule: &'a Schedule<'a>,
    pub tally: &'a Tally,
    pub standings: Vec<Standing<'a>>,
    /// With `--until-decided`.
    pub decision: Option<Decision>,
}

impl<'a> Outcome<'a> {
    pub fn new(
        options: &'a LeagueOptions,
        schedule: &'a Schedule<'a>,
        tally: &'a Tally,
    ) -> Outcome<'a> {
        let decision =
            options.until_decided.then(|| sequential::decide(&tally.observations((0, 1))));
        Outcome { options, schedule, tally, standings: standings::rank(schedule, tally), decision }
    }

    pub fn roster(&self) -> &'a Roster {
        self.schedule.roster
    }

    pub fn is_complete(&self) -> bool {
        self.tally.games() == self.schedule.games()
            || self.decision.is_some_and(|it| it != Decision::Open)
    }

    /// What to say beside an entrant's score, if the league was stopped before that was final.
    pub fn shortfall(&self, standing: &Standing) -> Option<String> {
        let opponents =
            self.roster().opponents().filter(|&it| it != standing.member).count() as u64;
        let due = 2 * u64::from(self.schedule.rounds) * opponents;
        let played = standing.totals.results.games();
        (played < due && !self.is_complete())
            .then(|| format!("Only {played} of its {due} games have been played."))
    }
}
