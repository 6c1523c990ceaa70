//! The boards of games under way. Each keeps its place until another game needs it.

use tictactoe_core::protocol::{Tournament, WallBoard};

pub struct Place {
    pub board: WallBoard,
    pub is_over: bool,
}

#[derive(Default)]
pub struct Wall {
    pub places: Vec<Place>,
    /// The heat of a Swiss that they belong to.
    heat: Option<u32>,
}

impl Wall {
    pub fn follow(&mut self, tournament: &Tournament) {
        let is_new_heat = std::mem::replace(&mut self.heat, tournament.games_begun) != self.heat;
        if is_new_heat || (tournament.you.is_some() && tournament.boards.is_empty()) {
            self.places.clear();
        }
        for place in &mut self.places {
            place.is_over = tournament.boards.iter().all(|board| board.room != place.board.room);
        }
        for board in &tournament.boards {
            let own = self.places.iter().position(|place| place.board.room == board.room);
            let place = Place { board: board.clone(), is_over: false };
            match own.or_else(|| self.places.iter().position(|place| place.is_over)) {
                Some(index) => self.places[index] = place,
                None => self.places.push(place),
            }
        }
    }
}
