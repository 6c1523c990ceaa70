//! A match on the relay, from the wait for an opponent to its statistics.

mod online_match;
mod stranger;

use engine::{Answer, Question};
pub use online_match::OnlineMatch;
use stranger::{Stranger, Verdict};
use tictactoe_core::connection::{self, Millis};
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
    "decline" => Decline(Variant),
    "withdraw" => Withdraw(Variant),
    "react" => React(Reaction),
    "review" => Review,
    "another" => FindAnother,
    "new-match" => NewMatch,
}

pub struct Online {
    pub game: OnlineMatch,
    /// A game against the computer, to pass the wait for a quick match.
    pub practice: Option<Box<Local>>,
    /// The same, set aside until the stranger has shown a sign of life.
    set_aside: Option<Box<Local>>,
    /// The opponent of a quick match, until then.
    stranger: Option<Stranger>,
}

impl Online {
    pub fn new(seating: Seating, practice: Option<Local>) -> Online {
        let stranger = seating.is_new_pairing.then(Stranger::default);
        let practice = practice.map(Box::new);
        let (practice, set_aside) =
            if seating.is_queued() { (practice, None) } else { (None, practice) };
        Online { game: OnlineMatch::new(seating), practice, set_aside, stranger }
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

    /// Goes back to the search and the practice game, if the stranger has gone without a sign of
    /// life. Returns the seat that is no longer wanted.
    fn search_on_if_deserted(&mut self, moment: Moment, storage: &mut Storage) -> Option<Seating> {
        let OnlineMatch { seating, play, .. } = &self.game;
        let state = seating
            .state
            .as_deref()
            .filter(|_| seating.connection.is(connection::Status::Online))?;
        let has_reacted = play.reaction.is_some_and(|(by, ..)| Some(by) != state.you);
        match self.stranger.as_mut()?.judge(state, has_reacted, moment.now) {
            Verdict::Unknown => None,
            Verdict::There => {
                (self.stranger, self.set_aside) = (None, None);
                self.game.seating.is_new_pairing = false;
                None
            }
            Verdict::Gone => {
                let search = Seating::quick_match(state.series.settings(), moment, storage);
                let search = Online::new(search, self.set_aside.take().map(|practice| *practice));
                Some(std::mem::replace(self, search).game.seating)
            }
        }
    }

    fn obey(
        &mut self,
        control: Control,
        is_confirmed: bool,
        moment: Moment,
        storage: &mut Storage,
    ) -> Option<Next> {
        let (shown, _) = self.game.shown()?;
        let (game, settings) = (shown.series.game_number(), shown.series.settings());
        match control {
            Control::Cancel => return Some(Next::StopWaiting { gives_up: game == 0 }),
            Control::Practise if self.game.seating.is_queued() => {
                let saved = SavedMatch::new(
                    settings,
                    Some((storage.preferences.level(settings.variant), Mark::X)),
                );
                self.practice = Some(Box::new(Local::practice(saved, moment, storage)));
            }
            Control::Practise => {}
            // The second half of a double click deserves no complaint.
            Control::PlayAgain | Control::Offer(_) | Control::Decline(_) | Control::Withdraw(_)
                if shown.pending().is_some() => {}
            Control::PlayAgain => self.game.submit(Action::PlayAgain { game }),
            Control::Offer(variant) => self.game.submit(Action::Offer { game, variant }),
            Control::Decline(variant) => self.game.submit(Action::Decline { game, variant }),
            Control::Withdraw(variant) => self.game.submit(Action::Withdraw { game, variant }),
            Control::FunTimes => match shown.before_ending().filter(|_| !is_confirmed) {
                Some(confirmation) => return Some(Next::Confirm(confirmation)),
                None => self.game.submit(Action::FunTimes),
            },
            Control::Resign if !is_confirmed => {
                return Some(Next::Confirm(shown.before_resigning()));
            }
            Control::Resign => self.game.submit(Action::Resign { game }),
            Control::React(reaction) => self.game.react(reaction),
            Control::Review => return Some(Next::Review(shown.reviewable()?, shown.you())),
            Control::FindAnother => {
                return Some(Next::Swap(Box::new(Seating::quick_match(settings, moment, storage))));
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
        self.practice.as_deref().map_or(&self.game.play.notice, Screen::notice)
    }

    fn notice_mut(&mut self) -> &mut Notice {
        self.practice.as_deref_mut().map_or(&mut self.game.play.notice, Screen::notice_mut)
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        match (Control::read(input), &mut self.practice) {
            (Some(Control::Cancel), _) if self.game.seating.state.is_none() => {
                Some(Next::StopWaiting { gives_up: false })
            }
            (control @ Some(Control::Cancel), _) | (control, None) => {
                self.obey(control?, input.is_confirmed, moment, storage)
            }
            (_, Some(practice)) => {
                let next = practice.act(input, moment, storage);
                self.practice.take_if(|practice| practice.layout() == Layout::Ended);
                next
            }
        }
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        if self.phase().is_some_and(|phase| phase != Phase::Waiting) && self.practice.is_some() {
            self.set_aside = self.practice.take();
        }
        let tune = self.game.update(event, moment.now, &mut storage.preferences);
        if let Some(deserted) = self.search_on_if_deserted(moment, storage) {
            return Some(Next::CallOff(Box::new(deserted)));
        }
        match &mut self.practice {
            Some(practice) => practice.update(event, moment, storage),
            None => tune.map(PageEffect::Sound).map(Next::Effect),
        }
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        let game =
            self.practice.as_deref().map_or_else(|| self.game.deadline(now), |it| it.deadline(now));
        let is_online = self.game.seating.connection.is(connection::Status::Online);
        let stranger = self.stranger.as_ref().filter(|_| is_online).and_then(|it| it.gone_at);
        game.into_iter().chain(stranger).min()
    }

    fn shown(&self) -> Option<(ShownMatch<'_>, &Play)> {
        self.practice.as_deref().map_or_else(|| self.game.shown(), Screen::shown)
    }

    /// Between games, practice has nothing to lose.
    fn before_leaving(&self) -> Option<Confirmation> {
        self.shown().filter(|(shown, _)| shown.series.to_move().is_some())?.0.before_leaving()
    }

    fn saved_match(&self) -> Option<&SavedMatch> {
        self.practice.as_deref().or(self.set_aside.as_deref())?.saved_match()
    }

    fn question(&self) -> Option<Question> {
        self.practice.as_deref()?.question()
    }

    fn answered(&mut self, question: &Question, answer: Answer) {
        if let Some(practice) = &mut self.practice {
            practice.answered(question, answer);
        }
    }

    fn seating(&self) -> Option<&Seating> {
        Some(&self.game.seating)
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        Some(&mut self.game.seating)
    }
}
