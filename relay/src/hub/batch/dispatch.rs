//! Takes each input to its handler, and lends that the parts that it uses.

use tictactoe_core::protocol::{Opening, Order, Request};
use tictactoe_core::{Refusal, RoomCode};

use super::Hub;
use crate::hub::announcement::Announcement;
use crate::hub::handlers::{
    ActionHandler, HostHandler, OpeningHandler, TournamentChanges, orders, play, token_of,
};
use crate::hub::messages::{ConnectionId, Input};
use crate::hub::outgoing::Wanted;
use crate::hub::parts::{Caller, Connection, LiveRoom, Location, Quota, Role};

impl Hub {
    pub(super) fn handle(&mut self, id: ConnectionId, input: Input) {
        match input {
            _ if self.must_postpone(id, &input) => self.postponed.push((id, input)),
            Input::Connected(address) => self.connections.add(id, address),
            Input::Request(request) => {
                if let Some(sender) = self.connections.get(id)
                    && let Err(refusal) = self.handle_request(sender, request)
                {
                    self.transaction.announce(Announcement::Refused { asker: id, refusal });
                }
            }
            Input::Stalled(is_stalled) => self.set_stalled(id, is_stalled),
            Input::Answered => self.take_answer(id),
            Input::Disconnected => self.presence().disconnect(id),
        }
        // A waiter who was passed over may be back, or on a new connection.
        if let Some(room) = self.connections.get(id).and_then(|it| it.room) {
            self.seek_partner(room);
        }
    }

    pub(super) fn set_stalled(&mut self, id: ConnectionId, is_stalled: bool) {
        self.presence().update(id, |connection| connection.is_stalled = is_stalled);
        self.start_or_hold_clock(id);
    }

    /// Whether an input comes from a waiter's room that is being paired, or asks for the place of a
    /// token that is being seated. What it means depends on whether the commit works.
    fn must_postpone(&self, id: ConnectionId, input: &Input) -> bool {
        if let Input::Request(Request::Open(opening)) = input
            && token_of(opening).is_some_and(|token| self.transaction.saves_place_of(token))
        {
            return true;
        }
        let Some(code) = self.connections.get(id).and_then(|it| it.room) else { return false };
        self.transaction.saves(code) && self.rooms.get(code).is_some_and(LiveRoom::is_waiting)
    }

    fn handle_request(&mut self, sender: Connection, request: Request) -> Result<(), Refusal> {
        let Hub { store, admission, rooms, lobby, outgoing, transaction, .. } = self;
        let now = self.now;
        match request {
            Request::Act { action, room } => {
                ActionHandler {
                    store,
                    admission,
                    rooms,
                    lobby,
                    outgoing,
                    transaction,
                    sender,
                    now,
                }
                .act(action, room)?;
            }
            Request::React(reaction) => play::react(rooms, outgoing, sender, reaction, now)?,
            Request::Open(opening) => self.open(sender, &opening, None)?,
            Request::Order(order) => {
                let named = |refusal| Refusal { order: Some(order.kind().to_owned()), ..refusal };
                self.order(sender, &order).map_err(named)?;
            }
            Request::Hidden(is_hidden) => {
                outgoing.send_pong(sender.id);
                self.presence().update(sender.id, |connection| connection.is_hidden = is_hidden);
                self.start_or_hold_clock(sender.id);
            }
            Request::Ping => outgoing.send_pong(sender.id),
        }
        Ok(())
    }

    pub(super) fn open(
        &mut self,
        sender: Connection,
        opening: &Opening,
        answered: Option<RoomCode>,
    ) -> Result<(), Refusal> {
        let Hub { store, admission, rooms, tournaments, lobby, transaction, drafts, .. } = self;
        let now = self.now;
        let steps_before = transaction.count_steps();
        let location = OpeningHandler {
            store,
            admission,
            rooms,
            tournaments,
            lobby,
            transaction,
            drafts,
            sender,
            answered,
            now,
        }
        .decide(opening)?;
        let has_stored = transaction.count_steps() > steps_before;
        if let Location::Held(waiter) = location {
            self.call(waiter, Caller::Newcomer(sender.id, opening.clone()));
        } else if has_stored {
            transaction.announce(Announcement::Entered { asker: sender.id, location });
            if let Some(quota) = Quota::for_opening(opening) {
                admission.charge_unsaved(quota, sender.address, now);
            }
        } else {
            // A return, a watcher or a waiter stores nothing, so it is free and needs no working disk.
            self.presence().enter(sender.id, location);
            self.start_or_hold_clock(sender.id);
        }
        if let Some(code) = location.code() {
            self.sweeper().renew_if_due(code);
        }
        Ok(())
    }

    fn start_or_hold_clock(&mut self, id: ConnectionId) {
        if let Some(connection) = self.connections.get(id) {
            play::start_or_hold_clock(
                &self.store,
                &mut self.rooms,
                &mut self.transaction,
                connection,
                self.now,
            );
        }
    }

    fn order(&mut self, sender: Connection, order: &Order) -> Result<(), Refusal> {
        let (code, role) = orders::check_sender(sender, order)?;
        if let Order::Games { from, round, .. } = *order {
            let wanted = Wanted { role, round, from };
            return self.presence().tournament_messages().send_games(code, sender.id, wanted);
        }
        let Hub { store, rooms, tournaments, admission, transaction, drafts, .. } = self;
        let live = tournaments.require(code)?;
        let tournament = drafts.latest(live, transaction, self.now);
        let changes =
            TournamentChanges { store, rooms, transaction, tournament: code, now: self.now };
        match role {
            Role::Entrant(id) => orders::decide_for_entrant(changes, tournament, id, order)?,
            _ => {
                let places = admission.limits.entrants;
                let date = (self.expiry.calendar.latest() / 1_000) as u32;
                HostHandler { changes, tournament, audience: &live.audience, places, date }
                    .decide(order)?;
            }
        }
        transaction.announce(Announcement::OrderDone { asker: sender.id, tournament: code, role });
        Ok(())
    }
}
