//! Choosing a seat, asking for it and being refused it.
//!
//! A link is always opened by watching first, which takes nothing. Only then is it known whether a
//! seat of this browser's should be taken up again, a free one offered, or neither.

use tictactoe_core::connection::{Millis, Status};
use tictactoe_core::protocol::{Opening, State};
use tictactoe_core::{ErrorCode, Mark, Phase, Reason, Refusal};

use super::Session;
use super::news::News;
use crate::model::event::Moment;
use crate::model::network::{PageConnection, is_about_the_page};
use crate::model::storage::{Holder, Seat, SeatStatus, Storage};

/// How often an entrant who has been taken out asks whether they have been let back in.
const ASK_AGAIN_AFTER: Millis = 3_000;
/// After this, whoever opens a tournament's link at the same computer may well be another pupil.
const SCHOOL_DAY_SECONDS: u32 = 12 * 60 * 60;

/// What is to be done with the relay's answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    /// See who is there, and whether this browser holds a seat.
    Look,
    /// Look, and then take the free seat if it holds none.
    Join,
    /// Look, and then take up its seat even if another tab is in it.
    Return,
    /// Stay as it is: seated, or deciding whether to be.
    Stay,
    /// Follow the match.
    Watch,
}

impl Session {
    /// Whether this is a tournament whose entrants do not choose their names.
    pub fn generates_names(&self) -> bool {
        self.tournament().is_some_and(|tournament| tournament.generated_names)
    }

    /// Who a visitor would be if they joined now.
    pub fn vacancy(&self) -> Option<Holder> {
        match self.tournament() {
            Some(tournament) => tournament.admits_entrants().then_some(Holder::Entrant),
            None => self.state()?.series.free_seat().map(Holder::Player),
        }
    }

    /// Whether it came from Home's list, to a seat that the player believes to be theirs.
    pub fn is_returning(&self) -> bool {
        self.purpose == Purpose::Return
    }

    /// The seat of this browser's that best suits this tab: its own, or else one that nobody is in.
    pub fn stored_seat<'a>(&self, storage: &'a Storage) -> Option<&'a Seat> {
        let name = storage.preferences.player_name().to_lowercase();
        let has_name = |seat: &Seat| seat.name.to_lowercase() == name;
        let state = self.state();
        let is_usable = |seat: &&Seat| match (seat.holder, state) {
            _ if self.refused_tokens.contains(&seat.token) => false,
            (Holder::Player(mark), Some(state)) => state.series.name(mark).is_some(),
            // Joining by code under another name means somebody else at the same browser.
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
                is_unattended(seat, state),
                comes_first,
            )
        })
    }

    /// Brings the stored seat up to date with the relay's answer, and the session with the seat.
    pub(super) fn store_seat(&mut self, moment: Moment, storage: &mut Storage) {
        let room = self.connection.code();
        let is_new_here = room.is_some_and(|room| storage.seats.in_room(room).next().is_none());
        let own_name = match (self.connection.tournament(), self.connection.state()) {
            (Some(tournament), _) => tournament.you.as_ref().map(|you| you.name.as_str()),
            (None, state) => state.and_then(|state| state.series.name(state.you?)),
        };
        if let (true, Some(name)) = (is_new_here, own_name) {
            storage.preferences.take_name_if_none(name);
        }
        storage.note_answer(&self.connection, moment.date);
        let Some(room) = room else { return };
        if self.is_quick {
            storage.seats.note_quick_match(room);
        }
        self.is_quick |= storage.seats.in_room(room).any(|seat| seat.is_quick);
    }

    /// Asks for the free seat, unless one has been asked for already, as by a double click.
    pub(super) fn join(&mut self, moment: Moment, storage: &mut Storage) {
        if self.connection.token().is_some() {
            return;
        }
        let Some((room, holder)) = self.connection.code().zip(self.vacancy()) else { return };
        let token = moment.token();
        let name = storage.preferences.player_name();
        let mut seat = Seat::claimed(token.as_str(), room, holder, moment.date);
        if holder == Holder::Entrant {
            seat.name.clone_from(&name);
        }
        storage.seats.save(seat);
        // The relay checks even a name that it will not use.
        let name = if self.generates_names() { storage.preferences.generated_name() } else { name };
        self.reopen(Opening::join(room, &name, token.as_str()), moment);
    }

    pub(super) fn resume_stored_seat(&mut self, moment: Moment, storage: &Storage) {
        if let Some(seat) = self.stored_seat(storage) {
            self.reopen(Opening::resume(seat.room, &seat.token), moment);
        }
    }

    /// After a first look, takes a seat if there is no doubt which. Returns whether it did. A host
    /// who is waiting in another tab may want either seat in this one, and so is asked.
    pub(super) fn take_obvious_seat(&mut self, moment: Moment, storage: &mut Storage) -> bool {
        let purpose = self.purpose;
        if matches!(purpose, Purpose::Stay | Purpose::Watch) {
            return false;
        }
        // A name is on the projector for the whole tournament, so nobody gets one by oversight.
        let lacks_name = self.vacancy() == Some(Holder::Entrant)
            && storage.preferences.typed_name.trim().is_empty()
            && !self.generates_names();
        let may_be_anothers = |seat: &Seat| {
            let is_old = moment.date.saturating_sub(seat.seen) > SCHOOL_DAY_SECONDS;
            seat.holder == Holder::Entrant && purpose == Purpose::Look && is_old
        };
        let is_obvious = |seat: &Seat| {
            purpose == Purpose::Return
                || seat.token == storage.last_token
                || (is_unattended(seat, self.state()) && !may_be_anothers(seat))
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

    pub(super) fn on_refusal(
        &mut self,
        refusal: Refusal,
        moment: Moment,
        storage: &mut Storage,
    ) -> Option<News> {
        let is_looking = self.connection.token().is_none() && !self.is_answered();
        // A limit on watchers or on wrong codes must not keep a player from their seat.
        if is_looking
            && refusal.code != ErrorCode::NoSuchRoom
            && self.stored_seat(storage).is_some()
        {
            self.resume_stored_seat(moment, storage);
            None
        } else if self.connection.is(Status::Stopped) {
            self.on_final_refusal(refusal, moment, storage)
        } else {
            // While the relay is out of reach, the status already gives the refusal as the cause.
            self.connection.trouble().is_none().then_some(News::Refused(refusal))
        }
    }

    fn on_final_refusal(
        &mut self,
        refusal: Refusal,
        moment: Moment,
        storage: &mut Storage,
    ) -> Option<News> {
        let Some(room) = self.connection.code() else { return Some(News::TurnedAway(refusal)) };
        if is_about_the_page(&refusal) {
            return Some(News::TurnedAway(refusal));
        }
        if refusal.code == ErrorCode::NoSuchRoom || self.connection.token().is_some() {
            self.connection.note_gone(&mut storage.seats);
        }
        self.refused_tokens
            .extend(self.connection.token().filter(|it| !self.refused_tokens.contains(it)));
        self.shut_out_until = None;
        let is_shut_out =
            refusal.reason == Some(Reason::Removed) && self.stored_seat(storage).is_none();
        match self.connection.reopening() {
            _ if refusal.reason == Some(Reason::Deleted) => Some(News::TurnedAway(refusal)),
            Opening::Resume { .. } if is_shut_out => {
                self.replaced = None;
                self.shut_out_until = Some(moment.now + ASK_AGAIN_AFTER);
                None
            }
            // The room may still be there, with another seat or a place to watch.
            Opening::Resume { .. } => {
                self.reopen(Opening::watch(room), moment);
                self.replaced = None;
                self.purpose = Purpose::Look;
                None
            }
            Opening::Join { .. } if !is_shut_out && !self.is_behind_a_form => {
                self.reopen(Opening::watch(room), moment);
                Some(News::Refused(refusal))
            }
            _ => Some(News::TurnedAway(refusal)),
        }
    }

    /// Whether a tournament's host has taken this entrant out, and the relay turns them away.
    pub fn is_shut_out(&self) -> bool {
        self.shut_out_until.is_some()
    }

    pub(super) fn ask_to_come_back(&mut self, moment: Moment) {
        if self.connection.is(Status::Stopped)
            && self.shut_out_until.is_some_and(|until| until <= moment.now)
        {
            self.connection = PageConnection::open(self.connection.reopening(), moment);
        }
    }

    /// Replaces the connection with one that has another opening.
    fn reopen(&mut self, opening: Opening, moment: Moment) {
        let old = std::mem::replace(&mut self.connection, PageConnection::open(opening, moment));
        if old.state().is_some() || old.tournament().is_some() {
            self.replaced = Some(old);
        }
        self.purpose = Purpose::Stay;
        self.opened_at = moment.now;
    }
}

/// Whether a seat can be taken up with no fear that another tab is using it.
fn is_unattended(seat: &Seat, state: Option<&State>) -> bool {
    match seat.holder {
        Holder::Player(mark) => {
            state.is_some_and(|state| !state.online[mark] || state.series.phase() == Phase::Ended)
        }
        Holder::Entrant => true,
        Holder::Host => false,
    }
}
