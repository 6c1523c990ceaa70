//! What a tournament does as time passes: pairs entrants, saves its time, and finishes.

use std::cell::Cell;

use tictactoe_core::Reason;
use tictactoe_core::connection::Millis;
use tictactoe_core::tournament::{Due, GameNote, Pair, Update};

use super::tournament_changes::TournamentChanges;
use crate::hub::announcement::Announcement;
use crate::hub::parts::{Admission, Connections, LiveTournament, Quota};

/// Decides a tournament's tick, and returns the games that it begins. It starts from what is saved,
/// so it must come first in its batch.
pub fn decide(
    mut changes: TournamentChanges,
    live: &LiveTournament,
    connections: &Connections,
    admission: &mut Admission,
    now: Millis,
) -> Vec<GameNote> {
    let schedule = live.schedule(now);
    let is_anybody_over_quota = Cell::new(false);
    let may_play = |address| {
        let is_within_quota = admission.check(Quota::Games, address, now).is_ok();
        if !is_within_quota {
            is_anybody_over_quota.set(true);
        }
        is_within_quota
    };
    let (due, waiting) = live.due(connections, may_play, now);
    let wants_rooms = matches!(&due, Due::Games(pairs) if !pairs.is_empty());
    let is_full = wants_rooms && admission.check_space(changes.store, changes.transaction).is_err();
    let limit = if is_full {
        Some(Reason::TooManyRooms)
    } else if is_anybody_over_quota.get() {
        Some(Reason::GamesFromAddress)
    } else {
        None
    };
    let waiting = Box::new(waiting);
    changes.transaction.announce(Announcement::Ticked {
        tournament: schedule.code,
        waiting,
        limit,
    });

    let mut charge_x = |pair: Pair| {
        if let Some(address) = live.address_of(pair.x, connections) {
            admission.charge_unsaved(Quota::Games, address, now);
        }
    };
    if live.should_save_time(now) {
        changes.update(Update::Schedule(schedule));
    }
    let mut games = Vec::new();
    match due {
        Due::Finish => changes.update(Update::Schedule(schedule.finished())),
        Due::Heat(heat) => {
            heat.pairs.iter().copied().for_each(charge_x);
            changes.update(Update::Heat(heat));
        }
        Due::Games(_) if is_full => {}
        Due::Games(pairs) => {
            for pair in pairs {
                // A game that cannot begin is tried again at the next tick.
                let Ok(game) = changes.begin_game(live.tournament(), pair) else { break };
                games.push(game);
                // In a Swiss, a game was charged for when its heat was planned.
                if !schedule.format.is_swiss() {
                    charge_x(pair);
                }
            }
        }
    }
    games
}
