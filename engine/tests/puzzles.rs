//! The shipped puzzles, proved with the referee's own rules. The engine only suggests which move
//! to look at first, so a fault in it can slow a proof and never fake one.
#![cfg(test)]

use std::collections::HashSet;

use engine::ultimate::{Position, forced};
use engine::{Engine, Task, after, puzzle};
use sha2::{Digest, Sha256};
use tictactoe_core::Outcome;
use tictactoe_core::rules::{AnyGame, Point, Rules};

const COLLECTION: &str = include_str!("../../web/assets/puzzles.txt");

fn puzzles() -> impl Iterator<Item = (u32, AnyGame, u8)> {
    (1..=puzzle::COUNT)
        .map(|it| (it, puzzle::position(COLLECTION, it).unwrap(), puzzle::length(it)))
}

fn bitboards(game: &AnyGame) -> Position {
    Position::of(&game.ultimate().unwrap())
}

fn children(game: &AnyGame) -> impl Iterator<Item = AnyGame> {
    game.legal().map(|point| after(game, point).unwrap())
}

/// Proves that the mover wins within `moves`, against every reply.
fn is_proved_won(game: &AnyGame, moves: u8) -> bool {
    let suggested = forced::winning_moves(bitboards(game), moves).next();
    suggested.and_then(|it| after(game, it.point()?)).is_some_and(|next| match next.outcome() {
        Some(outcome) => outcome == Outcome::Win(game.mover(game.turn())),
        None => moves > 1 && children(&next).all(|reply| is_proved_won(&reply, moves - 1)),
    })
}

/// Proves that no move of the mover's wins within `moves`.
fn is_proved_not_won(game: &AnyGame, moves: u8) -> bool {
    children(game).all(|next| match next.outcome() {
        Some(outcome) => outcome == Outcome::Tie,
        None if moves == 1 => true,
        None => {
            let suggested = forced::escapes(bitboards(&next), moves - 1).next();
            suggested
                .and_then(|it| after(&next, it.point()?))
                .is_some_and(|it| is_proved_not_won(&it, moves - 1))
        }
    })
}

#[test]
fn each_is_a_win_in_exactly_its_length() {
    for (number, game, length) in puzzles() {
        assert!(is_proved_won(&game, length), "{number} is no win in {length}");
        assert!(is_proved_not_won(&game, length - 1), "{number} has a shorter win");
    }
}

#[test]
fn each_is_different_and_has_few_first_moves_that_work() {
    assert_eq!(COLLECTION.lines().collect::<HashSet<_>>().len(), puzzle::COUNT as usize);
    for (number, game, length) in puzzles() {
        let working = forced::winning_moves(bitboards(&game), length).count();
        assert!(working <= 2 && game.legal().count() >= 4 * working, "{number}");
    }
}

#[test]
fn the_defence_accepts_every_move_that_wins_in_time_and_refutes_every_other() {
    let mut engine = Engine::new(1);
    let mut defend = |game: &AnyGame, point: Point, left: u8| {
        let next = after(game, point).filter(|it| it.outcome().is_none())?;
        let answer = engine.answer(&next, Task::Defend(left), &mut |_| true);
        Some((after(&next, answer.best_move(game.variant()).unwrap()).unwrap(), answer.exact))
    };
    for (number, game, length) in puzzles().take(28) {
        let replies = game.legal().filter_map(|point| defend(&game, point, length - 1));
        let (accepted, refuted): (Vec<_>, Vec<_>) = replies.partition(|it| it.1);
        assert_eq!(accepted.len(), forced::winning_moves(bitboards(&game), length).count());
        for (reply, _) in accepted {
            let is_stubborn = length == 2 || is_proved_not_won(&reply, length - 2);
            assert!(is_proved_won(&reply, length - 1) && is_stubborn, "{number}");
        }
        assert!(refuted.iter().all(|(reply, _)| is_proved_not_won(reply, length - 1)), "{number}");
    }
}

/// Links and stored results name puzzles by number, so the collection may never change.
#[test]
fn a_number_always_means_the_same_puzzle() {
    let hash = Sha256::digest(COLLECTION.lines().collect::<String>());
    assert_eq!(
        format!("{hash:x}"),
        "42a9af430c6c4c3edb1e070eb604afbe6c370d07d7959c8a1cad07190770f136"
    );
    assert_eq!(puzzle::position(COLLECTION, puzzle::COUNT + 5), puzzle::position(COLLECTION, 5));
    assert_eq!(puzzle::length(puzzle::COUNT + 5), puzzle::length(5));
}

#[test]
fn the_first_is_on_new_years_day_2026_and_they_lengthen_from_monday() {
    let midnight = 1_767_225_600;
    assert_eq!([0, 86_399, 86_400].map(|it| puzzle::number_at(midnight + it)), [1, 1, 2]);
    assert_eq!(puzzle::number_at(-5), 1);
    assert_eq!([5, 6, 7, 8, 9, 10, 11].map(puzzle::length), [2, 2, 3, 3, 4, 4, 5]);
}
