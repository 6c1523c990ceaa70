//! Tournaments as the transaction under way will leave them, for the next decision to start from.

use std::collections::HashMap;

use tictactoe_core::RoomCode;
use tictactoe_core::connection::Millis;
use tictactoe_core::tournament::{Tournament, Update};

use super::live_tournament::LiveTournament;
use crate::hub::announcement::Transaction;

struct Draft {
    tournament: Tournament,
    /// How many of the transaction's steps it has taken in.
    steps_applied: usize,
}

/// Lasts as long as one transaction, so that a batch copies each tournament at most once.
#[derive(Default)]
pub struct Drafts(HashMap<RoomCode, Draft>);

impl Drafts {
    /// Returns a tournament with its clock at `now`, and with all that `transaction` does to it.
    pub fn latest(
        &mut self,
        live: &LiveTournament,
        transaction: &Transaction,
        now: Millis,
    ) -> &Tournament {
        let schedule = live.schedule(now);
        let draft = self.0.entry(schedule.code).or_insert_with(|| {
            let mut tournament = live.tournament().clone();
            tournament.apply(Update::Schedule(schedule));
            Draft { tournament, steps_applied: 0 }
        });
        for update in transaction.updates(schedule.code, draft.steps_applied) {
            draft.tournament.apply(update);
        }
        draft.steps_applied = transaction.count_steps();
        &draft.tournament
    }
}
