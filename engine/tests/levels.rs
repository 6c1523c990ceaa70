//! Whole games between the levels, which the referee checks move by move.
#![cfg(test)]

use engine::{Engine, Strength};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Mark, Outcome};

/// X's percentage of the points in 100 games, opened by each side in turn.
fn score(variant: Variant, x: Strength, o: Strength) -> u32 {
    let mut engine = Engine::new(1);
    let points = Mark::BOTH.repeat(50).into_iter().map(|first| {
        let mut game = AnyGame::new(variant, first);
        while let Some(mark) = game.to_move() {
            let strength = if mark == Mark::X { x } else { o };
            let chosen = engine.choose(&game, strength, &mut |nodes| nodes >= 2_000);
            game.advance(chosen.unwrap()).unwrap();
        }
        assert_eq!(engine.choose(&game, x, &mut |_| true), None);
        match game.outcome().unwrap() {
            Outcome::Win(Mark::X) => 2,
            Outcome::Tie => 1,
            Outcome::Win(Mark::O) => 0,
        }
    });
    points.sum::<u32>() / 2
}

#[test]
fn each_level_of_the_new_games_scores_four_fifths_against_the_one_below() {
    for variant in [Variant::Vanishing, Variant::Ultimate] {
        for pair in Strength::ALL.windows(2) {
            let score = score(variant, pair[1], pair[0]);
            assert!(score >= 80, "{variant:?}, {pair:?}: {score}%");
        }
    }
}

#[test]
fn classic_is_still_a_tie_between_perfect_players() {
    assert_eq!(score(Variant::Classic, Strength::Hard, Strength::Hard), 50);
}
