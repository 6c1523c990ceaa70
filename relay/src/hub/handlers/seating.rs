//! Gives a newcomer a seat or a tournament: in a new room, in a friend's, or opposite a stranger.

use tictactoe_core::rules::Variant;
use tictactoe_core::series::{Credentials, Room, Series, Settings};
use tictactoe_core::tournament::{Schedule, Tournament};
use tictactoe_core::{Mark, PerMark, Reason, Refusal, RoomCode};

use crate::hub::announcement::{Announcement, Transaction};
use crate::hub::parts::{Admission, Lobby, Location, Queue, Role, Rooms, Waiter};
use crate::store::{RoomRecord, Store};

pub struct Seating<'a> {
    pub store: &'a Store,
    pub admission: &'a Admission,
    pub rooms: &'a mut Rooms,
    pub lobby: &'a mut Lobby,
    pub transaction: &'a mut Transaction,
}

impl Seating<'_> {
    pub fn create(
        self,
        host: &Credentials,
        seat: Mark,
        settings: Settings,
    ) -> Result<Location, Refusal> {
        self.admission.check_private_rooms(self.store)?;
        let code = self.rooms.unused_code(self.store, self.transaction)?;
        let room = Room::hosted(code, Series::new(settings), seat, host);
        self.transaction.save_room(RoomRecord::new(room, PerMark::default()));
        Ok(Location::Room(code, Some(seat)))
    }

    pub fn host(
        self,
        schedule_for: impl FnOnce(RoomCode) -> Schedule,
        title: String,
        nicknames: Vec<String>,
    ) -> Result<Location, Refusal> {
        let schedule = schedule_for(self.rooms.unused_code(self.store, self.transaction)?);
        self.admission.check_private_rooms(self.store)?;
        self.transaction.add_tournament(Tournament::new(schedule, title, nicknames)?);
        Ok(Location::Tournament(schedule.code, Role::Host))
    }

    /// Gives a guest the free seat in a copy of a room, which starts its match.
    pub fn join(self, mut room: Room, guest: &Credentials) -> Result<Location, Refusal> {
        let code = room.code();
        let seat = room.admit(guest)?;
        let mut present = self.rooms.present_in(code);
        present[seat] = true;
        self.transaction.save_room(RoomRecord::new(room, present));
        self.transaction.announce(Announcement::Started(code));
        Ok(Location::Room(code, Some(seat)))
    }

    /// Seats a player opposite the waiter who has just `answered`. Otherwise it holds them for a call to
    /// the longest waiter who suits, or has them wait.
    pub fn pair(
        self,
        player: Credentials,
        seat: Option<Mark>,
        variant: Option<Variant>,
        alternate: bool,
        answered: Option<RoomCode>,
    ) -> Result<Location, Refusal> {
        let queue = if let Some(hosted) = self.admission.single_match {
            self.check_guest(hosted, variant)?;
            Queue { variant: hosted, is_for_bots: false, seat }
        } else {
            Queue { variant: variant.unwrap_or_default(), is_for_bots: player.bot, seat }
        };
        if let Some(waiter) =
            answered.and_then(|room| self.lobby.free_waiter_in(room, self.transaction)).cloned()
        {
            let takes_what_is_hosted = self.admission.single_match.is_some() && variant.is_none();
            return self.seat_opposite(&waiter, &player, seat, alternate || takes_what_is_hosted);
        }
        if let Some(waiter) = self.lobby.partner_for(queue, None, self.transaction) {
            return Ok(Location::Held(waiter.room));
        }
        let room = self.rooms.unused_code(self.store, self.transaction)?;
        let seat_for_now = seat.unwrap_or(Mark::X);
        let settings = Settings::usual(queue.variant).alternating(alternate);
        self.rooms.add_waiting(room, settings, seat_for_now, &player);
        self.lobby.add(Waiter { player, room, queue, alternate, is_cancelled: false });
        Ok(Location::Room(room, Some(seat_for_now)))
    }

    /// Starts a match in a waiter's room. `seat` and `alternate` are what the other player asks for.
    pub fn seat_opposite(
        self,
        waiter: &Waiter,
        player: &Credentials,
        seat: Option<Mark>,
        alternate: bool,
    ) -> Result<Location, Refusal> {
        let settings =
            Settings::usual(waiter.queue.variant).alternating(waiter.alternate && alternate);
        let waiters_seat = waiter.queue.seat.or(seat.map(Mark::opponent)).unwrap_or(Mark::X);
        let room = Room::hosted(waiter.room, Series::new(settings), waiters_seat, &waiter.player);
        self.join(room, player)
    }

    /// Refuses a guest of a single match if that has begun, or is not of the game that they want.
    fn check_guest(&self, hosted: Variant, wanted: Option<Variant>) -> Result<(), Refusal> {
        if self.store.count_rooms()? + self.transaction.most_rooms_added() > 0 {
            return Err(Reason::HostBusy.into());
        }
        if wanted.is_some_and(|wanted| wanted != hosted) {
            let message = format!("This host is waiting to play {}.", hosted.as_str());
            return Err(Refusal::because(Reason::OtherGame, message));
        }
        Ok(())
    }
}
