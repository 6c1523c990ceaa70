//! Generates the daily puzzles, and prints them as `web/assets/puzzles.txt` has them.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use clap::Parser;
use engine::ultimate::{Position, forced};
use engine::{Engine, Strength, puzzle};
use fastrand::Rng;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Rules, Variant};

/// The levels whose games the puzzles come from. They play sensibly, and still allow combinations.
const PLAYERS: [&str; 2] = ["5", "6"];
const LONGEST_WIN: u8 = 5;
/// How far from the end of a game a puzzle is looked for, in moves of both sides.
const LAST_MOVES: usize = 14;
const MOST_WORKING_MOVES: usize = 2;
const LEAST_CHOICES: usize = 4;

/// Generates the daily puzzles.
#[derive(Parser)]
struct Options {
    /// Decides every game that the puzzles come from
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What sort of day a puzzle suits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Grade {
    length: u8,
    /// Whether only one first move works, and that one wins no small board.
    is_quiet: bool,
}

fn main() -> Result<()> {
    let mut random = Rng::with_seed(Options::parse().seed);
    let mut engine = Engine::new(random.u64(..));
    let mut found: BTreeMap<Grade, Vec<AnyGame>> = BTreeMap::new();
    for number in 1..=puzzle::COUNT {
        // Each length has two days, and the second is the harder.
        let is_quiet = matches!(puzzle::weekday(number), 1 | 3 | 5 | 6);
        let wanted = Grade { length: puzzle::length(number), is_quiet };
        let position = loop {
            if let Some(position) = found.get_mut(&wanted).and_then(Vec::pop) {
                break position;
            }
            // One from a game, or a puzzle could give another's answer away.
            let scarcest = |(grade, _): &(Grade, AnyGame)| found.get(grade).map_or(0, Vec::len);
            let game = play(&mut engine, &mut random)?;
            if let Some((grade, position)) = puzzles_in(&game).min_by_key(scarcest) {
                found.entry(grade).or_default().push(position);
            }
        };
        println!("{}", position.notation());
    }
    Ok(())
}

fn play(engine: &mut Engine, random: &mut Rng) -> Result<AnyGame> {
    let level = random.choice(PLAYERS).and_then(|it| Strength::parse(it, Variant::Ultimate));
    let level = level.context("there is no such level")?;
    let mut game = AnyGame::new(Variant::Ultimate, Mark::X);
    while let Some(point) = engine.choose(&game, level, &mut |_| true) {
        game.advance(point)?;
    }
    Ok(game)
}

fn puzzles_in(game: &AnyGame) -> impl Iterator<Item = (Grade, AnyGame)> {
    let positions =
        (game.turn().saturating_sub(LAST_MOVES)..game.turn()).map(|it| game.rewound(it));
    positions.filter_map(|position| Some((grade(&position)?, position)))
}

fn grade(game: &AnyGame) -> Option<Grade> {
    let position = Position::of(&game.ultimate()?);
    let length = forced::shortest_win(position, LONGEST_WIN).filter(|&length| length > 1)?;
    let working = Vec::from_iter(forced::winning_moves(position, length));
    let choices = position.moves().len();
    let is_quiet =
        matches!(working[..], [only] if position.after(only).closed() == position.closed());
    let has_few_answers =
        working.len() <= MOST_WORKING_MOVES && choices >= LEAST_CHOICES * working.len();
    has_few_answers.then_some(Grade { length, is_quiet })
}
