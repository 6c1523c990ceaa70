//! Home: the ways to begin, and the matches that can be returned to.

mod followed;
mod rows;

use engine::Strength;
use followed::FollowedRooms;
pub use rows::rows;
use tictactoe_core::connection::{self, Millis};
use tictactoe_core::identity::RoomAddress;
use tictactoe_core::protocol::Opening;
use tictactoe_core::rules::{AnyGame, Variant};
use tictactoe_core::{ErrorCode, Mark, Reason, Refusal, RoomCode};

use super::dialog::Confirmation;
use super::event::{Event, Input, Moment};
use super::navigation::{Addresses, Route};
use super::network::{PageConnection, Purpose, Seating};
use super::screen::{Layout, Next, Screen};
use super::status::{Beside, Notice, Status};
use super::storage::{Holder, SavedMatch, Storage};
use crate::text::{self, Text};

controls! {
    "name" => Name(String),
    /// Enter in the name field: joins if there is a code, and otherwise invites.
    "name-entered" => NameEntered,
    "repair" => UseSuggestedName,
    "forget" => Forget,
    "game" => Game(Variant),
    "invite" => Invite,
    "quick" => Quick,
    /// A quick match in the game that somebody is waiting to play.
    "meet" => Meet(Variant),
    "code" => Code(String),
    "join" => Join,
    /// Calls off the request for a room.
    "leave" => Cancel,
    "local" => Local,
    "computer" => Computer,
    "level" => Level(Strength),
    "alternate" => Alternate(bool),
    "seat" => Seat(Mark),
    "clock" => Clock(Option<u32>),
    "second-name" => SecondName(String),
    "side" => Side(Mark),
    "puzzle" => Puzzle,
    "explore" => Explore,
    "host" => HostTournament,
    "resume-room" => ResumeRoom(RoomCode),
    "resume-hosting" => ResumeHosting(RoomCode),
    "resume-local" => ResumeLocal(u32),
    "all-games" => AllGames,
    "clear" => ClearHistory,
}

/// The ways into a room that need a name.
#[derive(Clone, Copy)]
enum RoomRequest {
    Invite,
    Quick,
    Join,
}

pub struct Home {
    /// The room code as it stands in its field.
    pub code: String,
    /// A room that has been asked for, until the relay has answered.
    pub attempt: Option<Seating>,
    /// Whether "Your games" comes first. It is settled as Home opens, so that nothing jumps.
    pub are_games_first: bool,
    /// The request that was last tried, which a suggested name tries again.
    request: RoomRequest,
    /// The page that a pasted link was for, if it was not this one.
    foreign_page: Option<String>,
    addresses: Addresses,
    lobby: Option<PageConnection>,
    followed: FollowedRooms,
    notice: Notice,
}

impl Home {
    pub fn new(attempt: Option<Seating>, addresses: Addresses, storage: &Storage) -> Home {
        Home {
            are_games_first: storage.seats.unfinished().next().is_some(),
            code: String::new(),
            attempt,
            request: RoomRequest::Invite,
            foreign_page: None,
            addresses,
            lobby: None,
            followed: FollowedRooms::default(),
            notice: Notice::default(),
        }
    }

    /// The games that somebody is waiting to play.
    pub fn waiting(&self) -> &[Variant] {
        self.lobby.as_ref().map_or(&[], |lobby| lobby.waiting())
    }

    fn ask_for_room(
        &mut self,
        request: RoomRequest,
        moment: Moment,
        storage: &mut Storage,
    ) -> Option<Next> {
        // One that is still on its request has been asked for twice, as by a double click.
        if self.attempt.as_ref().is_some_and(|it| it.connection.is(connection::Status::Connecting))
        {
            return None;
        }
        let (preferences, settings) = (&storage.preferences, storage.preferences.settings());
        let mut seating = match request {
            RoomRequest::Invite => {
                let create =
                    Opening::create(&preferences.player_name(), moment.token().as_str(), settings);
                Seating::open(create.in_seat(preferences.seat), moment)
            }
            RoomRequest::Quick => Seating::quick_match(settings, moment, storage),
            RoomRequest::Join => self
                .open_code(moment)
                .map_err(|it| self.notice.alert_beside(Beside::Code, it))
                .ok()?,
        };
        (self.request, seating.is_from_home) = (request, true);
        self.replace_attempt(Some(seating))
    }

    fn replace_attempt(&mut self, attempt: Option<Seating>) -> Option<Next> {
        self.notice.clear();
        std::mem::replace(&mut self.attempt, attempt).map(Box::new).map(Next::CallOff)
    }

    /// A link to another address is tried here first, since one relay can have several.
    fn open_code(&mut self, moment: Moment) -> Result<Seating, Text> {
        let address: RoomAddress =
            self.code.parse().map_err(|_| text::refusal(&Reason::CodeMalformed.into()))?;
        self.foreign_page = address.page.filter(|page| !self.addresses.includes(page));
        match (address.seat, &self.foreign_page) {
            (None, _) => Ok(Seating::look(address.room, Purpose::Join, moment)),
            (Some(token), None) => {
                Ok(Seating::open(Opening::resume(address.room, token.as_str()), moment))
            }
            // A seat's secret is never sent to a relay that may not be its own.
            (Some(_), Some(page)) => Err(text::other_relay(Text::plain(page))),
        }
    }

    fn explain(&mut self, refusal: &Refusal) {
        match self.foreign_page.take() {
            _ if refusal.code != ErrorCode::NoSuchRoom => self.notice.refuse(refusal),
            Some(page) => {
                self.notice.alert_beside(Beside::Code, text::other_relay(Text::plain(&page)))
            }
            None => self.notice.alert_beside(Beside::Code, text::refusal(refusal)),
        }
    }
}

impl Screen for Home {
    fn layout(&self) -> Layout {
        Layout::Home
    }

    fn route(&self) -> Route {
        Route::Home
    }

    fn status(&self, _: Millis) -> Status {
        let news = match (&self.attempt, self.addresses.has_relay) {
            (Some(_), _) => text::connecting(),
            (None, true) => text::home_tagline(),
            (None, false) => text::home_tagline_here(),
        };
        Status::new(text::home_headline(), news)
    }

    fn notice(&self) -> &Notice {
        &self.notice
    }

    fn notice_mut(&mut self) -> &mut Notice {
        &mut self.notice
    }

    fn act(&mut self, input: &Input, moment: Moment, storage: &mut Storage) -> Option<Next> {
        let preferences = &mut storage.preferences;
        match Control::read(input)? {
            Control::Name(name) => {
                preferences.typed_name = name;
                self.notice.clear_beside(Beside::Name);
            }
            Control::Code(code) => {
                self.code = code;
                self.notice.clear_beside(Beside::Code);
            }
            Control::Game(variant) => preferences.change(|it| it.variant = variant),
            Control::Level(strength) => preferences.change(|it| it.strength = strength),
            Control::Alternate(alternate) => {
                preferences.change(|it| it.alternate = Some(alternate))
            }
            Control::Seat(mark) => preferences.change(|it| it.seat = mark),
            Control::Clock(seconds) => preferences.change(|it| it.move_seconds = seconds),
            Control::SecondName(name) => preferences.change(|it| it.second_name.clone_from(&name)),
            Control::Side(mark) => preferences.change(|it| it.side = mark),
            Control::NameEntered if !self.addresses.has_relay => preferences.remember_name(),
            Control::NameEntered if self.code.trim().is_empty() => {
                return self.ask_for_room(RoomRequest::Invite, moment, storage);
            }
            Control::NameEntered | Control::Join => {
                return self.ask_for_room(RoomRequest::Join, moment, storage);
            }
            Control::Invite => return self.ask_for_room(RoomRequest::Invite, moment, storage),
            Control::Quick => return self.ask_for_room(RoomRequest::Quick, moment, storage),
            Control::Meet(variant) => {
                preferences.change(|it| it.variant = variant);
                return self.ask_for_room(RoomRequest::Quick, moment, storage);
            }
            Control::UseSuggestedName => {
                preferences.typed_name = self.notice.suggestion.take()?;
                return self.ask_for_room(self.request, moment, storage);
            }
            Control::Cancel => return self.replace_attempt(None),
            Control::Local => return Some(start_here(false, storage)),
            Control::Computer => return Some(start_here(true, storage)),
            Control::Puzzle => return Some(Next::Puzzle(None)),
            Control::Explore => {
                return Some(Next::Review(AnyGame::new(preferences.variant, Mark::X), None));
            }
            Control::HostTournament => {
                preferences.remember_name();
                return Some(Next::HostTournament);
            }
            Control::ResumeRoom(room) => return Some(resume(room, false, moment, storage)),
            Control::ResumeHosting(room) => return Some(resume(room, true, moment, storage)),
            Control::ResumeLocal(id) => {
                return storage.local_matches.get(id).cloned().map(Next::Local);
            }
            Control::AllGames => return Some(Next::AllGames),
            Control::ClearHistory if !input.is_confirmed => {
                let answers = [text::keep(), text::clear()];
                return Some(Next::Confirm(Confirmation::new(
                    text::ask_clear(),
                    text::ask_clear_detail(),
                    answers,
                )));
            }
            Control::ClearHistory => {
                storage.clear_history();
                self.notice.say_beside(Beside::Totals, text::history_cleared());
            }
            Control::Forget if !input.is_confirmed => {
                return Some(Next::Confirm(Confirmation::before_forgetting()));
            }
            Control::Forget => {
                storage.forget_player(moment);
                self.notice.say_beside(Beside::Name, text::forgotten());
            }
        }
        None
    }

    fn update(&mut self, event: &Event, moment: Moment, storage: &mut Storage) -> Option<Next> {
        if !self.addresses.has_relay {
            return None;
        }
        // This browser's own waits are left out, so another tab's new one takes a new connection.
        let opening = Opening::lobby(storage.preferences.own_waits().to_vec());
        self.lobby.take_if(|lobby| lobby.reopening() != opening);
        let lobby = self.lobby.get_or_insert_with(|| PageConnection::open(opening, moment));
        lobby.handle(event, moment.now);
        self.followed.handle(event, moment, storage);
        let is_online = lobby.is(connection::Status::Online);
        self.followed
            .follow(if is_online { storage.seats.live_rooms() } else { Vec::new() }, moment);
        let refusal = self.attempt.take_if(|it| it.turned_away.is_some())?.turned_away?;
        self.explain(&refusal);
        None
    }

    fn deadline(&self, now: Millis) -> Option<Millis> {
        // The lobby is opened by the first update.
        (self.addresses.has_relay && self.lobby.is_none()).then_some(now)
    }

    fn seating(&self) -> Option<&Seating> {
        self.attempt.as_ref()
    }

    fn seating_mut(&mut self) -> Option<&mut Seating> {
        self.attempt.as_mut()
    }

    fn connections(&mut self) -> Vec<&mut PageConnection> {
        let attempt = self.attempt.as_mut().map(|seating| &mut seating.connection);
        self.followed.connections.iter_mut().chain(&mut self.lobby).chain(attempt).collect()
    }
}

fn start_here(has_computer: bool, storage: &mut Storage) -> Next {
    let preferences = &mut storage.preferences;
    preferences.remember_name();
    let computer =
        has_computer.then_some((preferences.level(preferences.variant), preferences.side));
    Next::Local(SavedMatch::new(preferences.settings(), computer))
}

/// A host who also plays has a row for each, and `last_token` chooses between the two seats.
fn resume(room: RoomCode, as_host: bool, moment: Moment, storage: &mut Storage) -> Next {
    if let Some(host) = storage.seats.in_room(room).find(|seat| seat.holder == Holder::Host) {
        storage.last_token = if as_host { host.token.clone() } else { String::new() };
    }
    Next::Enter(Box::new(Seating::look(room, Purpose::Return, moment)))
}
