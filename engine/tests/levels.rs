//! Whole games between the levels, which the referee checks move by move.
#![cfg(test)]

use std::collections::HashSet;

use engine::{Engine, Strength};
use tictactoe_core::rules::{AnyGame, Rules, Variant};
use tictactoe_core::{Mark, Outcome};

fn play(engine: &mut Engine, mut game: AnyGame, x: Strength, o: Strength) -> AnyGame {
    while let Some(mark) = game.to_move() {
        let strength = if mark == Mark::X { x } else { o };
        let chosen = engine.choose(&game, strength, &mut |nodes| nodes >= 2_000);
        game.advance(chosen.unwrap()).unwrap();
    }
    assert_eq!(engine.choose(&game, x, &mut |_| true), None);
    game
}

/// X's percentage of the points in 200 games, opened by each side in turn.
fn score(variant: Variant, x: Strength, o: Strength) -> u32 {
    let mut engine = Engine::new(1);
    let points = Mark::BOTH.repeat(100).into_iter().map(|first| {
        match play(&mut engine, AnyGame::new(variant, first), x, o).outcome().unwrap() {
            Outcome::Win(Mark::X) => 2,
            Outcome::Tie => 1,
            Outcome::Win(Mark::O) => 0,
        }
    });
    points.sum::<u32>() / 4
}

fn ladder(variant: Variant) -> Vec<Strength> {
    Strength::ladder(variant).collect()
}

/// The higher ones take too long, and are measured by `scripts/bench engine`.
#[test]
fn the_first_seven_levels_of_ultimate_rise_in_even_steps() {
    for pair in ladder(Variant::Ultimate)[..7].windows(2) {
        let score = score(Variant::Ultimate, pair[1], pair[0]);
        assert!((62..=88).contains(&score), "{pair:?}: {score}%");
    }
}

#[test]
fn each_level_of_vanishing_beats_the_one_below() {
    for pair in ladder(Variant::Vanishing).windows(2) {
        let score = score(Variant::Vanishing, pair[1], pair[0]);
        assert!(score > 53, "{pair:?}: {score}%");
    }
}

#[test]
fn no_level_repeats_a_game_even_on_a_clock_that_never_varies() {
    let start = AnyGame::new(Variant::Ultimate, Mark::X);
    for level in ladder(Variant::Ultimate) {
        let game = |seed| play(&mut Engine::new(seed), start, level, level).notation();
        assert_eq!((0..4).map(game).collect::<HashSet<_>>().len(), 4, "{level:?}");
    }
}

#[test]
fn below_the_top_a_level_plays_the_same_however_little_time_it_has() {
    let game = AnyGame::from_notation(Variant::Ultimate, "X511552255335").unwrap();
    for &level in &ladder(Variant::Ultimate)[..9] {
        let choose = |is_time_up| Engine::new(1).choose(&game, level, &mut |_| is_time_up);
        assert_eq!(choose(true), choose(false), "{level:?}");
    }
}

#[test]
fn a_level_is_read_by_its_number_or_its_name_and_fitted_to_a_game() {
    let read = |text| Strength::parse(text, Variant::Ultimate);
    assert_eq!(["1", "4", "10"].map(read), ["easy", "Medium", "hard"].map(read));
    assert_eq!(["0", "11", "perfect", ""].map(read), [None; 4]);
    let names =
        |variant| ladder(variant).iter().map(|it| it.name(variant)).collect::<Vec<_>>().join(" ");
    assert_eq!(names(Variant::Classic), "easy medium perfect");
    assert_eq!(names(Variant::Vanishing), "easy medium 5 6 7 8 9 perfect");
    assert_eq!(names(Variant::Ultimate), "easy 2 3 medium 5 6 7 8 9 hard");
}

#[test]
fn classic_is_still_a_tie_between_perfect_players() {
    assert_eq!(score(Variant::Classic, Strength::HARD, Strength::HARD), 50);
}
