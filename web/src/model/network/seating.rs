//! Claiming a seat, holding it and losing it.
//!
//! A link is always opened by watching first, which takes nothing. Only then is it known whether a
//! seat of this browser's should be taken up again, a free one offered, or neither.

use tictactoe_core::connection::{Effect, Millis, Status};
use tictactoe_core::protocol::{Opening, State, Tournament};
use tictactoe_core::series::{Action, Settings};
use tictactoe_core::{ErrorCode, Invite, Mark, PerMark, Phase, Reason, Refusal, RoomCode};

use super::connection::{PageConnection, is_about_the_page};
use crate::model::event::{Event, Moment};
use crate::model::navigation::Route;
use crate::model::status::Notice;
use crate::model::storage::{HistoryState, Holder, Seat, SeatStatus, Seats, Storage};
use crate::text;

/// How long both players count as present while they move to the room of a new match.
const TIME_TO_CHANGE_ROOMS: Millis = 3_000;
const SLOW_AFTER: Millis = 1_500;

/// What is to be done with the relay's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// See who is there, and whether this browser holds a seat.
    Look,
    /// The same, and then take the free seat if it holds none.
    Join,
    /// The same, and then take up its seat even if another tab is in it.
    Return,
    /// Stay as it is: seated, or deciding whether to be.
    Stay,
    /// Follow the match.
    Watch,
}

/// Something for the screen to tell the player.
pub enum RoomUpdate {
    /// The room or the tournament has changed. This was the room's state before.
    Changed(Option<Box<State>>),
    /// The connection was lost or made, so the latest notice is out of date.
    StatusChanged { is_back: bool },
    /// An effect of the connection that has nothing to do with seats.
    Other(Effect),
}

impl RoomUpdate {
    /// Puts into a notice what every screen says of this.
    pub fn tell(&self, notice: &mut Notice, now: Millis) {
        match self {
            RoomUpdate::StatusChanged { is_back: true } => {
                notice.say_briefly(text::connected_again(), now)
            }
            RoomUpdate::StatusChanged { is_back: false } => notice.clear(),
            RoomUpdate::Other(Effect::Refused(refusal)) => notice.refuse(refusal),
            RoomUpdate::Other(Effect::Lapsed(Action::Move { .. })) => {
                notice.alert(notice.text.clone().then(text::move_lapsed()));
            }
            RoomUpdate::Changed(_) | RoomUpdate::Other(_) => {}
        }
    }
}

pub struct Seating {
    pub connection: PageConnection,
    pub purpose: Purpose,
    /// The room as last shown, which outlives a connection that is being replaced.
    pub state: Option<Box<State>>,
    pub tournament: Option<Box<Tournament>>,
    /// When this browser saw the current turn begin, in seconds since 1970.
    pub turn_began: Option<u32>,
    /// Whether the opponent is a stranger from quick match.
    pub is_quick: bool,
    /// Whether this tab asked for that stranger, who has yet to show a sign of life.
    pub is_new_pairing: bool,
    /// From when the wait for the first answer is long enough to offer a way out.
    pub slow_from: Millis,
    /// Whether Home asked for it and is still on screen, and so deals with a refused name.
    pub is_from_home: bool,
    /// Why there is no way in, once that is so.
    pub turned_away: Option<Refusal>,
    /// What the screen has yet to take in.
    pub updates: Vec<RoomUpdate>,
    /// Tokens that this room has refused, so that none is tried twice.
    refused_tokens: Vec<String>,
    changing_rooms_until: Option<Millis>,
}

impl Seating {
    pub fn open(opening: Opening, moment: Moment) -> Seating {
        Seating::new(PageConnection::open(opening, moment), Purpose::Stay, moment)
    }

    pub fn look(room: RoomCode, purpose: Purpose, moment: Moment) -> Seating {
        Seating::new(PageConnection::open(Opening::watch(room), moment), purpose, moment)
    }

    pub fn quick_match(settings: Settings, moment: Moment, storage: &mut Storage) -> Seating {
        let (name, token) = (storage.preferences.player_name(), moment.token());
        storage.preferences.note_wait(token.as_str());
        let pair = Opening::pair(&name, token.as_str(), Some(settings.variant), settings.alternate);
        // The relay may not have heard yet that an earlier wait was cancelled.
        Seating::open(pair.cancelling(storage.leaving_tokens.clone()), moment)
    }

    /// Carries on from where a history entry left off, if it was in a room.
    pub fn restore(state: &HistoryState, moment: Moment) -> Option<Seating> {
        let opening = state.opening.clone()?;
        let purpose = if opening.token().is_some() { Purpose::Stay } else { Purpose::Watch };
        let mut seating = Seating::new(
            PageConnection::take_over(opening, state.pending, moment),
            purpose,
            moment,
        );
        seating.is_quick |= state.is_quick;
        seating.is_new_pairing |= state.is_new_pairing;
        Some(seating)
    }

    pub fn history_state(&self) -> HistoryState {
        let opening = Some(self.connection.reopening());
        HistoryState {
            opening: opening.filter(|it| it.token().is_some() || self.purpose == Purpose::Watch),
            pending: self.connection.pending(),
            is_quick: self.is_quick,
            is_new_pairing: self.is_new_pairing,
            ..HistoryState::default()
        }
    }

    pub fn route(&self) -> Route {
        self.connection.code().map_or(Route::Quick, Route::Room)
    }

    /// Whether this is a wait for a quick match.
    pub fn is_queued(&self) -> bool {
        matches!(self.connection.reopening(), Opening::Pair { .. })
    }

    /// Whether a free seat has been asked for, and not yet given.
    pub fn is_joining(&self) -> bool {
        matches!(self.connection.reopening(), Opening::Join { .. })
            && !self.connection.is(Status::Stopped)
    }

    pub fn is_answered(&self) -> bool {
        self.state.is_some() || self.tournament.is_some()
    }

    /// The page's URL as the relay gives it out, where it has.
    pub fn public_page(&self) -> Option<String> {
        let tournaments = self.tournament.as_ref().map(|it| &it.invite);
        let invite = tournaments.or(self.state.as_ref().map(|it| &it.invite))?.as_ref()?;
        Some(invite.parse::<Invite>().ok()?.page().to_owned())
    }

    /// Whether this is a tournament whose entrants do not choose their names.
    pub fn generates_names(&self) -> bool {
        self.tournament.as_ref().is_some_and(|it| it.generated_names)
    }

    /// Who a visitor would be if they joined now.
    pub fn vacancy(&self) -> Option<Holder> {
        match (&self.tournament, &self.state) {
            (Some(tournament), _) => tournament.admits_entrants().then_some(Holder::Entrant),
            (None, state) => state.as_ref()?.series.free_seat().map(Holder::Player),
        }
    }

    /// The seat of this browser's that best suits this tab: its own, or else one that nobody is in.
    pub fn stored_seat<'a>(&self, storage: &'a Storage) -> Option<&'a Seat> {
        let name = storage.preferences.player_name().to_lowercase();
        let has_name = |seat: &Seat| seat.name.to_lowercase() == name;
        let state = self.connection.state().or(self.state.as_deref());
        let is_usable = |seat: &&Seat| match (seat.holder, state) {
            _ if self.refused_tokens.contains(&seat.token) => false,
            (Holder::Player(mark), Some(state)) => state.series.name(mark).is_some(),
            // A code and another name are somebody else's, at the same browser.
            (Holder::Entrant, _) if self.purpose == Purpose::Join => {
                seat.name.is_empty() || has_name(seat)
            }
            _ => true,
        };
        storage.seats.in_room(self.connection.code()?).filter(is_usable).max_by_key(|seat| {
            let is_confirmed = seat.status != SeatStatus::Claimed;
            let comes_first = matches!(seat.holder, Holder::Player(Mark::X) | Holder::Entrant);
            (
                is_confirmed,
                !seat.is_borrowed,
                seat.token == storage.last_token,
                has_name(seat),
                is_vacant(seat, state),
                comes_first,
            )
        })
    }

    /// Asks for the free seat, unless one has been asked for already, as by a double click.
    pub fn join(&mut self, moment: Moment, storage: &mut Storage) {
        let connection = &self.connection;
        if let (Some(room), Some(holder), None) =
            (connection.code(), self.vacancy(), connection.token())
        {
            let (name, token) = (storage.preferences.player_name(), moment.token());
            let seat = Seat::claimed(token.as_str(), room, holder, moment.date);
            storage.seats.save(Seat {
                name: if holder == Holder::Entrant { name.clone() } else { String::new() },
                ..seat
            });
            // The relay checks even a name that it will not use.
            let name =
                if self.generates_names() { storage.preferences.generated_name() } else { name };
            self.reopen(Opening::join(room, &name, token.as_str()), Purpose::Stay, moment);
        }
    }

    pub fn resume_stored_seat(&mut self, moment: Moment, storage: &Storage) {
        if let Some(seat) = self.stored_seat(storage) {
            self.reopen(Opening::resume(seat.room, &seat.token), Purpose::Stay, moment);
        }
    }

    /// Leaves the room, and with `gives_up` the seat too. Returns the connection, which may still
    /// have that to deliver. A wait for a quick match is always given up.
    pub fn leave(mut self, gives_up: bool, seats: &mut Seats) -> PageConnection {
        if self.is_queued() || (gives_up && self.has_seat_to_give_up(seats)) {
            self.connection.leave();
            if self.connection.is(Status::Stopped) {
                self.connection.note_gone(seats);
            }
        }
        self.connection
    }

    pub fn handle(&mut self, event: &Event, moment: Moment, storage: &mut Storage) {
        let (id, was) = (self.connection.id, self.connection.status());
        let effects = self.connection.handle(event, moment.now);
        match (was, self.connection.status()) {
            (Status::Reconnecting | Status::Unreachable, Status::Online)
            | (Status::Online, Status::Reconnecting) => {
                self.updates
                    .push(RoomUpdate::StatusChanged { is_back: was == Status::Reconnecting });
            }
            _ => {}
        }
        for effect in effects {
            match effect {
                // An earlier effect has replaced the connection.
                _ if self.connection.id != id => {}
                Effect::Updated => self.on_answer(moment, storage),
                Effect::Refused(refusal) => self.on_refusal(refusal, moment, storage),
                other => self.updates.push(RoomUpdate::Other(other)),
            }
        }
        let has_had_time =
            self.changing_rooms_until.take_if(|until| *until <= moment.now).is_some();
        if has_had_time && self.connection.is(Status::Online) {
            self.on_answer(moment, storage);
        }
    }

    fn new(connection: PageConnection, purpose: Purpose, moment: Moment) -> Seating {
        let is_quick = matches!(connection.reopening(), Opening::Pair { .. });
        Seating {
            is_quick,
            is_new_pairing: is_quick,
            slow_from: moment.now + SLOW_AFTER,
            connection,
            purpose,
            state: None,
            tournament: None,
            turn_began: None,
            is_from_home: false,
            turned_away: None,
            updates: Vec::new(),
            refused_tokens: Vec::new(),
            changing_rooms_until: None,
        }
    }

    /// Whether a seat has been asked for or shown, as against one that is only being returned to.
    /// A place in a tournament is never given up: an entrant who is away is not paired.
    fn has_seat_to_give_up(&self, seats: &Seats) -> bool {
        let is_player = |seat: &Seat| matches!(seat.holder, Holder::Player(_));
        let is_match = self.connection.code().is_none_or(|code| seats.in_room(code).all(is_player));
        match self.connection.reopening() {
            Opening::Create { .. } | Opening::Join { .. } | Opening::Pair { .. } => is_match,
            Opening::Resume { .. } => is_match && self.is_answered(),
            _ => false,
        }
    }

    fn on_answer(&mut self, moment: Moment, storage: &mut Storage) {
        storage.note_answer(&self.connection, moment.date);
        let seat = self.connection.token().zip(self.connection.code());
        self.turn_began =
            seat.and_then(|(token, room)| storage.seats.find(&token, room)?.turn_began);
        if let Some(token) = self.connection.token().filter(|token| *token != storage.last_token) {
            storage.last_token = token;
            storage.preferences.remember_name();
        }
        let before =
            std::mem::replace(&mut self.state, self.connection.state().cloned().map(Box::new));
        self.tournament = self.connection.tournament().cloned().map(Box::new);
        if let Some(state) = &mut self.state {
            if before.as_ref().is_some_and(|before| before.next == Some(state.room)) {
                self.changing_rooms_until = Some(moment.now + TIME_TO_CHANGE_ROOMS);
            }
            if self.changing_rooms_until.is_some() {
                state.online = PerMark { x: true, o: true };
            }
        }
        if self.sit_down_unasked(moment, storage) {
            (self.state, self.tournament) = (before, None);
        } else {
            self.is_from_home = false;
            self.updates.push(RoomUpdate::Changed(before));
        }
    }

    /// After a first look, takes a seat if there is no doubt which. Returns whether it did. A host
    /// who is waiting in another tab may want either seat in this one, and so is asked.
    fn sit_down_unasked(&mut self, moment: Moment, storage: &mut Storage) -> bool {
        let purpose = self.purpose;
        if matches!(purpose, Purpose::Stay | Purpose::Watch) {
            return false;
        }
        // A name is on the projector for the whole tournament, so nobody gets one by oversight.
        let lacks_name = self.vacancy() == Some(Holder::Entrant)
            && storage.preferences.typed_name.trim().is_empty()
            && !self.generates_names();
        let is_obvious = |seat: &Seat| {
            purpose == Purpose::Return
                || seat.token == storage.last_token
                || is_vacant(seat, self.state.as_deref())
                || self.vacancy().is_none()
        };
        match self.stored_seat(storage).map(is_obvious) {
            Some(true) => self.resume_stored_seat(moment, storage),
            None if purpose == Purpose::Join && self.vacancy().is_some() && !lacks_name => {
                self.join(moment, storage)
            }
            _ => {
                self.purpose = Purpose::Stay;
                return false;
            }
        }
        true
    }

    fn on_refusal(&mut self, refusal: Refusal, moment: Moment, storage: &mut Storage) {
        let is_looking = self.connection.token().is_none() && !self.is_answered();
        // A limit on watchers or on wrong codes must not keep a player from their seat.
        if is_looking
            && refusal.code != ErrorCode::NoSuchRoom
            && self.stored_seat(storage).is_some()
        {
            self.resume_stored_seat(moment, storage);
        } else if self.connection.is(Status::Stopped) {
            self.on_final_refusal(refusal, moment, storage);
        } else if self.connection.trouble().is_none() {
            self.updates.push(RoomUpdate::Other(Effect::Refused(refusal)));
        }
    }

    fn on_final_refusal(&mut self, refusal: Refusal, moment: Moment, storage: &mut Storage) {
        let Some(room) = self.connection.code().filter(|_| !is_about_the_page(&refusal)) else {
            self.turned_away = Some(refusal);
            return;
        };
        if refusal.code == ErrorCode::NoSuchRoom || self.connection.token().is_some() {
            self.connection.note_gone(&mut storage.seats);
        }
        self.refused_tokens.extend(self.connection.token());
        let is_shut_out =
            refusal.reason == Some(Reason::Removed) && self.stored_seat(storage).is_none();
        match self.connection.reopening() {
            // The room may still be there, with another seat or a place to watch.
            Opening::Resume { .. } if !is_shut_out => {
                (self.state, self.tournament) = (None, None);
                self.reopen(Opening::watch(room), Purpose::Look, moment);
            }
            Opening::Join { .. } if !is_shut_out && !self.is_from_home => {
                self.reopen(Opening::watch(room), Purpose::Stay, moment);
                self.updates.push(RoomUpdate::Other(Effect::Refused(refusal)));
            }
            _ => self.turned_away = Some(refusal),
        }
    }

    fn reopen(&mut self, opening: Opening, purpose: Purpose, moment: Moment) {
        (self.connection, self.purpose) = (PageConnection::open(opening, moment), purpose);
        self.slow_from = moment.now + SLOW_AFTER;
    }
}

/// Whether a seat can be taken up with no fear that another tab is using it.
fn is_vacant(seat: &Seat, state: Option<&State>) -> bool {
    match seat.holder {
        Holder::Player(mark) => {
            state.is_some_and(|state| !state.online[mark] || state.series.phase() == Phase::Ended)
        }
        Holder::Entrant => true,
        Holder::Host => false,
    }
}
