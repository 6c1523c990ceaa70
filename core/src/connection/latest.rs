//! The latest message of each kind from the relay, with the time when it arrived.

use super::event::Millis;
use crate::protocol::{Stage, State, Tournament};
use crate::refusal::{Reason, Refusal};
use crate::rules::Variant;
use crate::series::{Action, Applied};

#[derive(Clone, Debug, Default)]
pub(super) struct Latest {
    pub state: Option<(Box<State>, Millis)>,
    pub tournament: Option<(Box<Tournament>, Millis)>,
    pub waiting: Option<Vec<Variant>>,
}

impl Latest {
    pub fn state(&self) -> Option<&State> {
        self.state.as_ref().map(|(state, _)| &**state)
    }

    pub fn tournament(&self) -> Option<&Tournament> {
        self.tournament.as_ref().map(|(tournament, _)| &**tournament)
    }

    /// Stores a tournament message. A new round drops the old round's game, whose end is never
    /// sent.
    pub fn set_tournament(&mut self, tournament: Box<Tournament>, now: Millis) {
        let game = tournament.you.as_ref().and_then(|you| you.room);
        if self.tournament().is_some_and(|before| before.round != tournament.round) {
            self.state.take_if(|(state, _)| Some(state.room) != game);
        }
        self.tournament = Some((tournament, now));
    }

    /// Whether there is a state, or the tournament says that one is on its way.
    pub fn may_have_a_game(&self) -> bool {
        self.state.is_some() || self.tournament().and_then(|it| it.you.as_ref()?.room).is_some()
    }

    pub fn has_anything(&self) -> bool {
        self.state.is_some() || self.tournament.is_some() || self.waiting.is_some()
    }

    /// Holds the clocks still for a time in which the relay was out of reach.
    pub fn skip(&mut self, outage: Millis) {
        let arrivals =
            [self.state.as_mut().map(|it| &mut it.1), self.tournament.as_mut().map(|it| &mut it.1)];
        arrivals.into_iter().flatten().for_each(|at| *at += outage);
    }

    pub fn move_ends(&self) -> Option<Millis> {
        let (state, at) = self.state.as_ref().filter(|(state, _)| !state.is_clock_held)?;
        state.series.to_move().and(state.ms_left).map(|left| at + Millis::from(left))
    }

    pub fn tournament_ends(&self) -> Option<Millis> {
        let (tournament, at) = self.tournament.as_ref()?;
        let is_in_play = tournament.phase == Stage::Running && !tournament.paused;
        (is_in_play && !tournament.format().is_swiss())
            .then(|| at + Millis::from(tournament.ms_left))
    }

    /// Referees an action on a copy of the latest state, as the relay would.
    pub fn dry_run(&self, action: Action) -> Result<Applied, Refusal> {
        let state = self.state().ok_or(Reason::NotSeated)?;
        state.series.clone().act(state.you.ok_or(Reason::NotSeated)?, action)
    }
}
