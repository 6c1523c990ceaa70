//! A match on the relay, from the wait for an opponent to its statistics.

mod online_match;

use engine::Question;
pub use online_match::OnlineMatch;
use tictactoe_core::connection::Millis;
use tictactoe_core::protocol::{Reaction, State};
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Action;
use tictactoe_core::{Mark, Phase};

use super::dialog::Confirmation;
use super::effect::PageEffect;
use super::event::{Event, Input, Moment};
use super::game::{Play, ShownMatch};
use super::local::Local;
use super::navigation::Route;
use super::network::Seating;
use super::screen::{Layout, Next, Screen};
use super::status::{Notice, Status};
use super::storage::{SavedMatch, Storage};
use crate::text::{self, Text};

controls! {
    "leave" => Cancel,
    "computer" => Practise,
    "again" => PlayAgain,
    "fun-times" => FunTimes,
    "resign" => Resign,
    "offer" => Offer(Variant),
    "react" => React(Reaction),
    "review" => Review,
    "another" => FindAnother,
    "new-match" => NewMatch,
}

pub struct Online {
    pub game: OnlineMatch,
    /// A game against the computer, to pass the wait for a quick match.
    pub practice: Option<Local>,
}

impl Online {
    pub fn new(seating: Seating, practice: Option<Local>) -> Online {
        Online { game: OnlineMatch::new(seating), practice }
    }

    /// Whether a stranger from quick match has gone, so that there is no reason to stay.
    pub fn is_deserted(&self) -> bool {
        let has_gone =
            |state: &State| state.away().is_some() || state.series.phase() == Phase::Ended;
        self.game.seating.is_quick && self.game.seating.state.as_deref().is_some_and(has_gone)
    }

    fn phase(&self) -> Option<Phase> {
        Some(self.game.seating.state.as_ref()?.series.phase())
    }

    fn obey(
        &mut self,
        control: Control,
        is_confirmed: bool,
        moment: Moment,
        storage: &Storage,
    ) -> Option<Next> {
        let (shown, _) = self.game.shown()?;
        let (game, settings) = (shown.series.game_number(), shown.series.settings());
        match control {
            Control::Cancel => return Some(Next::StopWaiting { gives_up: game == 0 }),
            Control::Practise if self.game.seating.is_queued() => {
                let saved =
                    SavedMatch::new(settings, Some((storage.preferences.strength, Mark::X)));
                self.practice = Some(Local::practice(saved, moment, storage));
            }
            Control::Practise => {}
            // The second half of a double click deserves no complaint.
            Control::PlayAgain | Control::Offer(_) if shown.pending().is_some() => {}
            Control::PlayAgain => self.game.submit(Action::PlayAgain { game }),
            Control::Offer(variant) => self.game.submit(Action::Offer { game, variant }),
            Control::FunTimes => match shown.before_ending().filter(|_| !is_confirmed) {
                Some(confirmation) => return Some(Next::Confirm(confirmation)),
                None => self.game.submit(Action::FunTimes),
            },
            Control::Resign if !is_confirmed => {
                return Some(Next::Confirm(shown.before_resigning()));
            }
            Control::Resign => self.game.submit(Action::Resign { game }),
            Control::React(reaction) => self.game.seating.connection.react(reaction),
            Control::Review => return shown.reviewable().map(Next::Review),
            Control::FindAnother => {
                return Some(Next::Swap(Box::new(Seating::quick_match(
                    settings,
                    &storage.preferences,
                    moment,
                ))));
            }
            Control::NewMatch => return Some(Next::Home),
        }
        None
    }
}

impl Screen for Online {
    fn layout(&self) -> Layout {
        match self.phase() {
            _ if self.practice.is_some() => Layout::Match,
            None => Layout::Connecting,
            Some(Phase::Waiting) if self.game.seating.is_queued() => Layout::Searching,
            Some(Phase::Waiting) => Layout::Waiting,
            Some(Phase::Playing | Phase::Finished) => Layout::Match,
            Some(Phase::Ended) => Layout::Ended,
        }
    }

    fn route(&self) -> Route {
        self.game.seating.route()
    }

    fn status(&self, _: Millis) -> Status {
        match (self.layout(), self.shown()) {
            (Layout::Searching, _) => Status::new(text::finding_opponent(), text::next_to_come()),
            (Layout::Waiting, _) => Status::new(text::waiting_for_friend(), text::send_the_link()),
            (_, None) => Status::new(text::connecting(), Text::NOTHING),
            (_, Some((shown, play))) => {
                play.status(&shown).and(self.practice.is_some().then(text::still_looking))
            }
        }
    }

    fn notice(&self) -> &Notice {
        self.practice.as_ref().map_or(&self.game.play.notice, Screen::notice)
    }

    fn notice_mut(&mut self) -> &mut Notice {
        self.practice.as_mut().map_or(&mut self.game.play.notice, Screen::notice_mut)
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        match (Control::read(input)?, &mut self.practice) {
            (Control::Cancel, _) if self.game.seating.state.is_none() => {
                Some(Next::StopWaiting { gives_up: false })
            }
            (control @ Control::Cancel, _) | (control, None) => {
                self.obey(control, input.is_confirmed, moment, storage)
            }
            (_, Some(practice)) => {
                let next = practice.act(input, moment, storage);
                self.practice.take_if(|practice| practice.layout() == Layout::Ended);
                next
            }
        }
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        if self.phase().is_some_and(|phase| phase != Phase::Waiting) {
            self.practice = None;
        }
        let tune = self.game.update(event, moment.now, &mut storage.preferences);
        match &mut self.practice {
            Some(practice) => practice.update(event, moment, storage),
            None => tune.map(PageEffect::Sound).map(Next::Effect),
        }
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        self.practice.as_ref().map_or_else(|| self.game.deadline(now), |it| it.deadline(now))
    }

    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        self.practice.as_ref().map_or_else(|| self.game.shown(), Screen::shown)
    }

    /// Between games, practice has nothing to lose.
    fn before_leaving(&self) -> Option<Confirmation> {
        self.shown().filter(|(shown, _)| shown.series.to_move().is_some())?.0.before_leaving()
    }

    fn saved_match(&self) -> Option<&SavedMatch> {
        self.practice.as_ref()?.saved_match()
    }

    fn question(&self) -> Option<Question> {
        self.practice.as_ref()?.question()
    }

    fn has_engine_failed(&self) -> bool {
        self.practice.as_ref().is_some_and(Screen::has_engine_failed)
    }

    fn seating(&self) -> Option<&Seating> {
        Some(&self.game.seating)
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        Some(&mut self.game.seating)
    }
}
