//! What rank follows in a class of mixed skill and speed. `docs/tournaments.md` has the figures.

use std::collections::HashMap;

use engine::classic;
use fastrand::Rng;
use tictactoe_core::rules::Rules;
use tictactoe_core::tournament::{Pair, Progress};
use tictactoe_core::{Cell, Game, Mark};

use crate::event::{Event, decided};

const PUPILS: u32 = 28;
const CLASSES: u64 = 100;

struct Pupil {
    /// How often they play a best move, and not any move.
    skill: f64,
    seconds_per_move: f64,
}

/// The best moves of each board that has been solved.
type Solved = HashMap<String, Vec<Cell>>;

fn play(class: &[Pupil], pair: Pair, solved: &mut Solved, random: &mut Rng) -> (Progress, u64) {
    let mut game = Game::new(Mark::X);
    let mut seconds = 0.0;
    while let Some(mark) = game.to_move() {
        let pupil = &class[pair[mark] as usize - 1];
        let cells = if random.f64() < pupil.skill {
            solved
                .entry(game.board().to_string())
                .or_insert_with(|| classic::best_moves(&game))
                .clone()
        } else {
            game.board().free_cells().collect()
        };
        let cell = random.choice(cells).unwrap();
        game.play(mark, cell.row().into(), cell.col().into()).unwrap();
        seconds += pupil.seconds_per_move;
    }
    (decided(game.outcome().unwrap()), (seconds * 1_000.0) as u64)
}

/// Each value's place among them from the lowest, with those that are equal sharing their mean.
fn ranks(values: &[f64]) -> Vec<f64> {
    let count =
        |wanted: &dyn Fn(f64) -> bool| values.iter().filter(|&&it| wanted(it)).count() as f64;
    values.iter().map(|&value| count(&|it| it < value) + count(&|it| it == value) / 2.0).collect()
}

fn spearman(one: &[f64], other: &[f64]) -> f64 {
    let middle = one.len() as f64 / 2.0;
    let one = ranks(one);
    let other = ranks(other);
    let product = |a: &[f64], b: &[f64]| {
        a.iter().zip(b).map(|(a, b)| (a - middle) * (b - middle)).sum::<f64>()
    };
    product(&one, &other) / (product(&one, &one) * product(&other, &other)).sqrt()
}

/// The mean correlations of a good rank with skill and with speed.
fn correlations(games_each: Option<u32>) -> (f64, f64) {
    let mut solved = Solved::new();
    let mut sums = (0.0, 0.0);
    for seed in 0..CLASSES {
        let mut random = Rng::with_seed(seed);
        let pupil = |_| Pupil { skill: random.f64(), seconds_per_move: 1.0 + 9.0 * random.f64() };
        let class = Vec::from_iter((0..PUPILS).map(pupil));
        let mut event = Event::start(PUPILS, games_each);
        event.rest = 6_000;
        event.finish(|pair| play(&class, pair, &mut solved, &mut random));
        let places = Vec::from_iter((1..=PUPILS).map(|id| -f64::from(event.row(id).rank)));
        sums.0 += spearman(&places, &Vec::from_iter(class.iter().map(|it| it.skill)));
        sums.1 += spearman(&places, &Vec::from_iter(class.iter().map(|it| -it.seconds_per_move)));
    }
    (sums.0 / CLASSES as f64, sums.1 / CLASSES as f64)
}

#[test]
fn in_a_swiss_rank_follows_skill_and_in_an_arena_speed_too() {
    let [six, ten, arena] = [Some(6), Some(10), None].map(correlations);
    println!("(skill, speed): 6 games {six:.2?}, 10 games {ten:.2?}, 10 minutes {arena:.2?}");
    assert!(six.0 > 0.6 && ten.0 > six.0 && six.1.abs() < 0.05 && ten.1.abs() < 0.05);
    assert!(arena.1 > 0.2);
}
