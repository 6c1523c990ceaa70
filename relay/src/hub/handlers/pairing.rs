//! What a tournament does as time passes: pairs entrants, saves its time, and finishes.

use std::cell::Cell;

use tictactoe_core::connection::Millis;
use tictactoe_core::tournament::{Due, GameNote, Pair, Update};
use tictactoe_core::{Reason, Refusal};

use super::umpire::Umpire;
use crate::address::Address;
use crate::hub::announcement::Transaction;
use crate::hub::parts::{Admission, Connections, LiveTournament, Quota, Rooms};
use crate::store::Store;

/// What a tournament writes at one tick, and what follows if that is committed.
pub struct Tick {
    pub transaction: Transaction,
    pub games: Vec<GameNote>,
    /// An address to charge for each game that was paired.
    pub payers: Vec<Address>,
}

pub fn decide(
    store: &Store,
    rooms: &mut Rooms,
    connections: &Connections,
    admission: &Admission,
    live: &mut LiveTournament,
    now: Millis,
) -> Result<Tick, Refusal> {
    let (schedule, is_over_budget) = (live.schedule(now), Cell::new(false));
    let may_play = |address| {
        let has_budget = admission.check(Quota::Games, address, now).is_ok();
        is_over_budget.set(is_over_budget.get() || !has_budget);
        has_budget
    };
    let due = live.due(connections, may_play, now);
    let wants_rooms = matches!(&due, Due::Games(pairs) if !pairs.is_empty());
    let is_full = wants_rooms && admission.check_space(store).is_err();
    let over_budget = is_over_budget.get().then_some(Reason::GamesFromAddress);
    live.hold_up(is_full.then_some(Reason::TooManyRooms).or(over_budget), now);

    let payers_of = |pairs: &[Pair]| {
        Vec::from_iter(pairs.iter().filter_map(|pair| live.address_of(pair.x, connections)))
    };
    let (mut umpire, mut games, mut payers) =
        (Umpire::new(store, rooms, schedule.code), vec![], vec![]);
    if live.should_save_time(now) {
        umpire.update(Update::Schedule(schedule));
    }
    match due {
        Due::Finish => umpire.update(Update::Schedule(schedule.finished())),
        Due::Heat(heat) => {
            payers = payers_of(&heat.pairs);
            umpire.update(Update::Heat(heat));
        }
        Due::Games(_) if is_full => {}
        Due::Games(pairs) => {
            // A heat's games have been paid for.
            if schedule.games_each.is_none() {
                payers = payers_of(&pairs);
            }
            for pair in pairs {
                games.push(umpire.begin(live.tournament(), pair)?);
            }
        }
    }
    Ok(Tick { transaction: umpire.transaction, games, payers })
}
