//! A match in a room on the relay, for whichever screen shows one.

use tictactoe_core::Phase;
use tictactoe_core::connection::{Effect, Millis, Status};
use tictactoe_core::protocol::{Reaction, State};
use tictactoe_core::series::Action;

use crate::model::effect::Tune;
use crate::model::event::Event;
use crate::model::game::{Play, ShownMatch};
use crate::model::network::{RoomUpdate, Seating};
use crate::model::storage::Preferences;
use crate::text;

pub struct OnlineMatch {
    pub seating: Seating,
    pub play: Play,
    /// The player's latest reaction, until the relay has answered it.
    unanswered_reaction: Option<Reaction>,
}

impl OnlineMatch {
    pub fn new(seating: Seating) -> OnlineMatch {
        OnlineMatch { seating, play: Play::default(), unanswered_reaction: None }
    }

    pub fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        Some((ShownMatch::online(&self.seating)?, &self.play))
    }

    pub fn deadline(&self, now: Millis) -> Option<Millis> {
        self.play.deadline(&self.shown()?.0, now)
    }

    pub fn submit(&mut self, action: Action) {
        if let Err(refusal) = self.seating.connection.submit(action) {
            self.play.notice.refuse(&refusal);
        }
    }

    /// Sends a reaction now, or when the connection is back.
    pub fn react(&mut self, reaction: Reaction) {
        self.unanswered_reaction = Some(reaction);
        self.seating.connection.react(reaction);
        if !self.seating.connection.is(Status::Online) {
            self.play.notice.say(text::reaction_pending());
        }
    }

    /// Takes in the room's updates, and then an event. Returns the sound to make.
    pub fn update(
        &mut self,
        event: &Event,
        now: Millis,
        preferences: &mut Preferences,
    ) -> Option<Tune> {
        let updates = std::mem::take(&mut self.seating.updates);
        let tune = updates.iter().filter_map(|update| self.tell(update, now, preferences)).last();
        let shown = ShownMatch::online(&self.seating).filter(|it| it.series.game_number() > 0)?;
        let tune = self.play.tick(&shown, now).or(tune);
        if let Event::Board(input) = event
            && let Some(point) = self.play.handle(*input, &shown, preferences)
        {
            self.submit(shown.series.move_to(point));
        }
        tune
    }

    fn tell(
        &mut self,
        update: &RoomUpdate,
        now: Millis,
        preferences: &mut Preferences,
    ) -> Option<Tune> {
        update.tell(&mut self.play.notice, now);
        let you = self.seating.state.as_ref().and_then(|state| state.you);
        match (update, self.unanswered_reaction) {
            (RoomUpdate::StatusChanged { is_back: true }, Some(reaction)) => self.react(reaction),
            (RoomUpdate::Other(Effect::Reacted(by, _)), _) if Some(*by) == you => {
                self.unanswered_reaction = None
            }
            (RoomUpdate::Other(Effect::Refused(_)), _) => self.unanswered_reaction = None,
            _ => {}
        }
        let (shown, state) = (ShownMatch::online(&self.seating)?, self.seating.state.as_deref()?);
        match update {
            RoomUpdate::Changed(Some(before)) if is_same_seat(before, state) => {
                let tune = self.play.follow(&shown, &state.changes_since(Some(before)));
                self.play.consider_suggesting(&shown, preferences);
                tune
            }
            RoomUpdate::Changed(before) => {
                self.play.arrive(&shown);
                (before.is_some() && state.series.phase() == Phase::Playing).then_some(Tune::Start)
            }
            &RoomUpdate::Other(Effect::Reacted(mark, reaction)) => {
                if state.you == Some(mark) || !preferences.are_reactions_muted {
                    self.play.react(&shown, mark, reaction, now);
                }
                None
            }
            RoomUpdate::StatusChanged { .. } | RoomUpdate::Other(_) => None,
        }
    }
}

fn is_same_seat(before: &State, now: &State) -> bool {
    before.room == now.room && before.you.is_some() == now.you.is_some()
}
