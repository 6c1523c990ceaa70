//! A room or a tournament that a link has led to, until the visitor has a seat or chooses to watch.

use tictactoe_core::connection::{Effect, Millis};
use tictactoe_core::protocol::{Stage, Tournament};
use tictactoe_core::{Mark, Reason};

use super::dialog::Confirmation;
use super::event::{Event, Input, Moment};
use super::game::ShownMatch;
use super::game::row::dotted;
use super::navigation::Route;
use super::network::{Purpose, RoomUpdate, Seating};
use super::screen::{Layout, Next, Screen};
use super::status::{Beside, Notice, Status};
use super::storage::Storage;
use crate::text::{self, Text};

controls! {
    "name" => Name(String),
    /// Enter in the name field.
    "name-entered" => NameEntered,
    "repair" => UseSuggestedName,
    "forget" => Forget,
    "join" => Join,
    "watch" => Watch,
    "continue" => Continue,
    "leave" => Cancel,
}

pub struct Guest {
    pub seating: Seating,
    notice: Notice,
}

impl Guest {
    pub fn new(seating: Seating) -> Guest {
        Guest { seating, notice: Notice::default() }
    }

    fn join(&mut self, moment: Moment, storage: &mut Storage) {
        self.notice.clear();
        self.seating.join(moment, storage);
    }
}

impl Screen for Guest {
    fn layout(&self) -> Layout {
        if self.seating.is_answered() { Layout::Guest } else { Layout::Connecting }
    }

    fn route(&self) -> Route {
        self.seating.route()
    }

    fn status(&self, _: Millis) -> Status {
        match (&self.seating.tournament, ShownMatch::online(&self.seating)) {
            (Some(tournament), _) => tournament_status(tournament),
            (None, Some(shown)) => room_status(&shown),
            (None, None) => Status::new(text::connecting(), Text::NOTHING),
        }
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        match Control::read(input)? {
            Control::Name(name) => {
                storage.preferences.typed_name = name;
                self.notice.clear_beside(Beside::Name);
            }
            Control::Join | Control::NameEntered => self.join(moment, storage),
            Control::UseSuggestedName => {
                storage.preferences.typed_name = self.notice.suggestion.take()?;
                self.join(moment, storage);
            }
            Control::Forget if !input.is_confirmed => {
                return Some(Next::Confirm(Confirmation::before_forgetting()));
            }
            Control::Forget => {
                storage.forget_player(moment);
                self.notice.say_beside(Beside::Name, text::forgotten());
            }
            Control::Watch => self.seating.purpose = Purpose::Watch,
            Control::Continue => self.seating.resume_stored_seat(moment, storage),
            Control::Cancel => return Some(Next::StopWaiting { gives_up: false }),
        }
        None
    }

    fn update(&mut self, _: &Event, moment: Moment, _: &mut Storage) -> Option<Next> {
        for update in self.seating.updates.drain(..) {
            match update {
                RoomUpdate::Other(Effect::Refused(it)) if it.reason == Some(Reason::NoFreeSeat) => {
                    self.notice.alert(text::seat_taken());
                }
                _ => update.tell(&mut self.notice, moment.now),
            }
        }
        None
    }

    fn seating(&self) -> Option<&Seating> {
        Some(&self.seating)
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        Some(&mut self.seating)
    }
}

fn tournament_status(tournament: &Tournament) -> Status {
    let entry = match tournament.phase {
        Stage::Finished => text::refusal(&Reason::TournamentOver.into()),
        _ if !tournament.entry_open => text::entry_is_closed().then(text::join_when_reopened()),
        _ => tournament.generated_names.then(text::name_will_be_given).into(),
    };
    let headline = text::tournament_of(text::game(tournament.variant));
    let games = tournament.games_each.map(text::everyone_plays);
    Status::new(headline, dotted(text::entrant_count(tournament.entrants), games.into())).and(entry)
}

fn room_status(shown: &ShownMatch) -> Status {
    let (headline, news) = match shown.series.free_seat() {
        Some(free) => {
            (text::invited_you(shown.label(free.opponent())), text::you_will_be(free.as_str()))
        }
        None => (text::are_playing(shown.label(Mark::X), shown.label(Mark::O)), Text::NOTHING),
    };
    Status::new(headline, news).and(shown.away().map(|mark| text::is_away(shown.name(mark))))
}
