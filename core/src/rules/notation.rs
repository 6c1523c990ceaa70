//! How a move and a game are written in a link.

use std::str::Chars;

use super::any_game::AnyGame;
use super::cell::Cell;
use super::game::Rules;
use super::point::Point;
use super::variant::Variant;
use crate::mark::Mark;

impl Point {
    /// The point as its cell's [digit](Cell::digit). Where there are small boards, the digit of its
    /// board comes first.
    pub fn notation(self, variant: Variant) -> String {
        self.digits(variant).collect()
    }

    fn digits(self, variant: Variant) -> impl Iterator<Item = char> {
        let board = variant.has_small_boards().then(|| self.board());
        board.into_iter().chain([self.cell()]).map(Cell::digit)
    }

    /// Takes what [`Point::notation`] wrote off the front of a text.
    pub fn from_notation(variant: Variant, text: &mut Chars) -> Option<Point> {
        let mut cell = || Cell::from_digit(text.next()?);
        Some(if variant.has_small_boards() {
            Point::within(cell()?, cell()?)
        } else {
            cell()?.into()
        })
    }
}

impl AnyGame {
    /// What follows the `#` in the link to its review on the page.
    pub fn review_fragment(&self) -> String {
        match self.variant() {
            Variant::Classic => format!("review={}", self.notation()),
            variant => format!("review={}&game={}", self.notation(), variant.as_str()),
        }
    }

    /// The mark that opened and then [each move](Point::notation), such as `X53`.
    pub fn notation(&self) -> String {
        let digits = self.moves().flat_map(|point| point.digits(self.variant()));
        self.first().as_str().chars().chain(digits).collect()
    }

    /// Replays what [`AnyGame::notation`] wrote, unless that is no legal game.
    pub fn from_notation(variant: Variant, text: &str) -> Option<AnyGame> {
        let (first, moves) = text.split_at_checked(1)?;
        let mut game = AnyGame::new(variant, Mark::parse(first)?);
        let mut moves = moves.chars();
        while !moves.as_str().is_empty() {
            game.advance(Point::from_notation(variant, &mut moves)?).ok()?;
        }
        Some(game)
    }
}
