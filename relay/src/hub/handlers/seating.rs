//! Gives a newcomer a seat or a tournament: in a new room, in a friend's, or opposite a stranger.

use tictactoe_core::protocol::Version;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::{AnyRoom, AnySeries, Credentials, Settings};
use tictactoe_core::tournament::{Schedule, Tournament};
use tictactoe_core::{Mark, PerMark, Reason, Refusal, RoomCode};

use crate::hub::announcement::{Announcement, Transaction};
use crate::hub::parts::{Admission, Lobby, Location, Queue, Role, Rooms, Waiter};
use crate::store::{RoomRecord, Store};

pub type Located = Result<Location, Refusal>;

pub struct Newcomers<'a> {
    pub store: &'a Store,
    pub admission: &'a Admission,
    pub rooms: &'a mut Rooms,
    pub lobby: &'a mut Lobby,
    pub transaction: &'a mut Transaction,
    pub version: Version,
}

impl Newcomers<'_> {
    pub fn create(self, host: &Credentials, seat: Mark, settings: Settings) -> Located {
        check_version(settings, self.version)?;
        self.admission.check_private_rooms(self.store)?;
        let code = self.rooms.unused_code(self.store, self.transaction)?;
        let room = AnyRoom::hosted(code, AnySeries::with(settings), seat, host);
        self.transaction.save_room(RoomRecord::new(room, PerMark::default()));
        Ok(Location::Room(code, Some(seat)))
    }

    pub fn host(
        self,
        schedule: impl FnOnce(RoomCode) -> Schedule,
        nicknames: Vec<String>,
    ) -> Located {
        let schedule = schedule(self.rooms.unused_code(self.store, self.transaction)?);
        check_version(schedule.settings(), self.version)?;
        self.admission.check_private_rooms(self.store)?;
        self.transaction.add_tournament(Tournament::new(schedule, nicknames)?);
        Ok(Location::Tournament(schedule.code, Role::Host))
    }

    /// Gives a guest the free seat in a copy of a room, which starts its match.
    pub fn join(self, mut room: AnyRoom, guest: &Credentials) -> Located {
        let (code, seat) = (room.code(), room.admit(guest)?);
        let mut present = self.rooms.present_in(code);
        present[seat] = true;
        self.transaction.save_room(RoomRecord::new(room, present));
        self.transaction.notify(Announcement::Started(code));
        Ok(Location::Room(code, Some(seat)))
    }

    /// Seats a player opposite the longest waiter who suits, or else has them wait.
    pub fn pair(
        self,
        player: Credentials,
        seat: Option<Mark>,
        variant: Option<Variant>,
        alternate: bool,
    ) -> Located {
        let queue = if self.admission.single_match {
            Queue { variant: self.hosted_variant(variant)?, bots: false, seat }
        } else {
            Queue { variant: variant.unwrap_or_default(), bots: player.bot, seat }
        };
        let mut settings = Settings::usual(queue.variant).alternating(alternate);
        check_version(settings, self.version)?;
        let Some(waiter) = self.lobby.partner_for(queue) else {
            let room = self.rooms.unused_code(self.store, self.transaction)?;
            self.rooms.add_waiting(room, settings, seat.unwrap_or(Mark::X), &player);
            self.lobby.add(Waiter { player, room, queue, alternate, is_cancelled: false });
            return Ok(Location::Room(room, seat.or(Some(Mark::X))));
        };
        let takes_what_is_hosted = self.admission.single_match && variant.is_none();
        settings.alternate = waiter.alternate && (alternate || takes_what_is_hosted);
        let theirs = waiter.queue.seat.or(seat.map(Mark::opponent)).unwrap_or(Mark::X);
        let room = AnyRoom::hosted(waiter.room, AnySeries::with(settings), theirs, &waiter.player);
        self.join(room, &player)
    }

    /// Returns the game that the host of a single match is waiting for, if the caller can join it.
    fn hosted_variant(&self, wanted: Option<Variant>) -> Result<Variant, Refusal> {
        if self.store.count_rooms()? > 0 {
            return Err(Reason::HostBusy.into());
        }
        let hosted = self.lobby.wanted_games(&[]).first().copied().or(wanted).unwrap_or_default();
        if wanted.is_some_and(|wanted| wanted != hosted) {
            let message = format!("This host is waiting to play {}.", hosted.as_str());
            return Err(Refusal::because(Reason::OtherGame, message));
        }
        Ok(hosted)
    }
}

/// Refuses a client of protocol 1 any room that is not plain, since it would misread that.
pub fn check_version(settings: Settings, version: Version) -> Result<(), Reason> {
    if settings.is_plain() || version == Version::Two { Ok(()) } else { Err(Reason::NewerRoom) }
}
