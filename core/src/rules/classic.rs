//! The classic game, whose rules are those of [`Game`].

use super::common::{Illegal, Rules};
use super::point::Point;
use super::variant::Variant;
use crate::{Game, Mark, Outcome};

impl Rules for Game {
    fn variant(&self) -> Variant {
        Variant::Classic
    }

    fn restarted(&self, first: Mark) -> Game {
        Game::new(first)
    }

    fn first(&self) -> Mark {
        Game::first(self)
    }

    fn turn(&self) -> usize {
        Game::turn(self)
    }

    fn played(&self, turn: usize) -> Option<Point> {
        Game::moves(self).get(turn).map(|&cell| cell.into())
    }

    fn mark_at(&self, point: Point) -> Option<Mark> {
        self.board().mark_at(point.cell())
    }

    fn outcome(&self) -> Option<Outcome> {
        Game::outcome(self)
    }

    fn advance(&mut self, point: Point) -> Result<(), Illegal> {
        self.check(point).map(|()| self.push(point.cell()))
    }
}
