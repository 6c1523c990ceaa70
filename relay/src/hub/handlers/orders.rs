//! What a tournament's host and entrants ask of it.

use tictactoe_core::protocol::{Order, Stage};
use tictactoe_core::tournament::{Entrant, EntrantId, Intent, Schedule, Tournament, Update};
use tictactoe_core::{Reason, Refusal, RoomCode};

use super::tournament_changes::TournamentChanges;
use crate::hub::parts::{Audience, Connection, Role};

/// Returns the sender's tournament and role, if they may give this order.
pub fn check_sender(sender: Connection, order: &Order) -> Result<(RoomCode, Role), Reason> {
    let is_for_entrants =
        matches!(order, Order::Ready | Order::Rest | Order::Games { own: true, .. });
    match sender.tournament {
        Some((code, role @ Role::Entrant(_))) if is_for_entrants => Ok((code, role)),
        Some((code, Role::Host)) if !is_for_entrants => Ok((code, Role::Host)),
        _ if is_for_entrants => Err(Reason::NotEntered),
        _ => Err(Reason::NotHost),
    }
}

/// Decides what an entrant's `ready` or `rest` changes.
pub fn decide_for_entrant(
    mut changes: TournamentChanges,
    tournament: &Tournament,
    id: EntrantId,
    order: &Order,
) -> Result<(), Refusal> {
    let entrant = tournament.remaining_entrant(id)?;
    let intent =
        if *order == Order::Rest { Intent::Break } else { tournament.intent_when_ready(id) };
    if intent != entrant.intent && entrant.is_ranked() {
        changes.update(Update::Entrant(entrant.wanting(intent)));
    }
    Ok(())
}

pub struct HostHandler<'a> {
    pub changes: TournamentChanges<'a>,
    pub tournament: &'a Tournament,
    pub audience: &'a Audience,
    /// The most entrants that a tournament may have.
    pub places: usize,
    /// In seconds since 1970.
    pub date: u32,
}

impl HostHandler<'_> {
    /// Decides what the host's order changes.
    pub fn decide(mut self, order: &Order) -> Result<(), Refusal> {
        let tournament = self.tournament;
        let before = tournament.schedule();
        let mut schedule = self.reschedule(order);
        // An order that is a repeat, or comes at the wrong stage, leaves the schedule as it is.
        let applies = schedule != before;
        match *order {
            Order::Start if applies && before.round > 1 => self.leave_out_the_absent(),
            Order::Finish if applies => self.end_every_game()?,
            Order::Delete => {
                tournament.games_under_way().for_each(|game| self.changes.call_off(game));
                self.changes.transaction.delete_tournament(before.code);
            }
            Order::Pause { .. } => {
                for game in tournament.games_under_way() {
                    self.changes.set_clock_held(game, schedule.is_paused);
                }
            }
            Order::EndGame { room } => {
                for game in tournament.games_under_way().filter(|game| game.room == room) {
                    self.changes.stop_as_tie(game);
                }
            }
            Order::Again { .. } if applies => self.begin_next_round()?,
            _ => {}
        }
        if let Some(entrant) = self.changed_entrant(order)? {
            schedule.name_changes = schedule.name_changes.wrapping_add(1);
            self.replace(entrant);
        }
        if schedule != before {
            self.changes.update(Update::Schedule(schedule));
        }
        Ok(())
    }

    fn reschedule(&self, order: &Order) -> Schedule {
        let schedule = self.tournament.schedule();
        match *order {
            Order::Start => schedule.started(self.date),
            Order::Entry { open } => Schedule { entry_open: open, ..schedule },
            Order::Length { seconds } => schedule.lengthened(seconds),
            Order::Pause { paused } => schedule.paused(paused),
            Order::Finish if schedule.stage != Stage::Finished => {
                schedule.started(self.date).finished()
            }
            Order::Again { round } => schedule.again(round),
            _ => schedule,
        }
    }

    /// Returns the entrant as an order leaves them, if it changes one.
    fn changed_entrant(&self, order: &Order) -> Result<Option<Entrant>, Refusal> {
        let (Order::Remove { id } | Order::Readmit { id } | Order::Rename { id, .. }) = *order
        else {
            return Ok(None);
        };
        let Some(before) = self.tournament.roster().get(id) else { return Ok(None) };
        let after = match order {
            Order::Rename { name, .. } => {
                Some(Entrant { player: before.player.renamed(name)?, ..*before })
            }
            Order::Readmit { .. } => self.tournament.readmit(id, self.places)?,
            _ => Some(before.wanting(Intent::Removed)),
        };
        Ok(after.filter(|after| after != before))
    }

    fn replace(&mut self, entrant: Entrant) {
        if entrant.intent == Intent::Removed
            && let Some(game) = self.tournament.game_under_way(entrant.id)
        {
            self.changes.remove(game, game.seat_of(entrant.id));
        }
        self.changes.rename_in_rooms(&entrant);
        self.changes.update(Update::Entrant(entrant));
    }

    /// In a Swiss each game counts as a tie, or whoever had a bye or was quick would have had one more.
    fn end_every_game(&mut self) -> Result<(), Refusal> {
        let tournament = self.tournament;
        if !tournament.schedule().format.is_swiss() {
            tournament.games_under_way().for_each(|game| self.changes.call_off(game));
            return Ok(());
        }
        let mut games = Vec::from_iter(tournament.games_under_way());
        for pair in tournament.planned_games() {
            games.push(self.changes.begin_game(tournament, pair)?);
        }
        games.into_iter().for_each(|game| self.changes.stop_as_tie(game));
        Ok(())
    }

    fn begin_next_round(&mut self) -> Result<(), Reason> {
        self.tournament.check_another_round()?;
        self.changes.update(Update::Keep(self.tournament.finished_round()));
        self.roll().into_iter().for_each(|entrant| self.changes.update(Update::Entrant(entrant)));
        Ok(())
    }

    /// The lobby may have been open since last week, when others were there.
    fn leave_out_the_absent(&mut self) {
        for entrant in self.roll().into_iter().filter(|it| it.intent == Intent::Absent) {
            self.changes.update(Update::Entrant(entrant));
        }
    }

    /// Returns the entrants who change to ready or to absent, by whether they are connected.
    fn roll(&self) -> Vec<Entrant> {
        let is_there = |id| !self.audience.connections_of(Role::Entrant(id)).is_empty();
        self.tournament.call_the_roll(is_there, self.places)
    }
}
