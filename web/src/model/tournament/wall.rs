//! The boards of games under way. Each keeps its slot until another game needs it.

use tictactoe_core::protocol::{Tournament, WallBoard};

pub struct Slot {
    pub board: WallBoard,
    pub is_over: bool,
}

#[derive(Default)]
pub struct Wall {
    pub slots: Vec<Slot>,
    /// In a Swiss, which of everybody's games they show.
    games_begun: Option<u32>,
    name_changes: u32,
}

impl Wall {
    pub fn follow(&mut self, tournament: &Tournament) {
        let have_new_games_begun = self.games_begun != tournament.games_begun;
        self.games_begun = tournament.games_begun;
        if have_new_games_begun || (tournament.you.is_some() && tournament.boards.is_empty()) {
            self.slots.clear();
        }
        for slot in &mut self.slots {
            slot.is_over = tournament.boards.iter().all(|board| board.room != slot.board.room);
        }
        // The relay sends no new names for a game that is over.
        if std::mem::replace(&mut self.name_changes, tournament.name_changes)
            != tournament.name_changes
        {
            self.slots.retain(|slot| !slot.is_over);
        }
        for board in &tournament.boards {
            let own = self.slots.iter().position(|slot| slot.board.room == board.room);
            let slot = Slot { board: board.clone(), is_over: false };
            match own.or_else(|| self.slots.iter().position(|slot| slot.is_over)) {
                Some(index) => self.slots[index] = slot,
                None => self.slots.push(slot),
            }
        }
    }
}
