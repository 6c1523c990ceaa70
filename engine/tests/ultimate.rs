//! The ultimate engine against the referee's rules, on fixed budgets of nodes.
#![cfg(test)]

use std::collections::HashSet;

use engine::ultimate::{Network, Position, Search, forced};
use engine::{Engine, Strength};
use fastrand::Rng;
use tictactoe_core::rules::{AnyGame, Point, Rules, Ultimate};
use tictactoe_core::{Mark, Outcome};

fn after(mut game: Ultimate, point: Point) -> Ultimate {
    game.advance(point).unwrap();
    game
}

/// Each position of a random game, the last one included.
fn random_game(seed: u64) -> Vec<Ultimate> {
    let mut random = Rng::with_seed(seed);
    let start = Ultimate::new(if random.bool() { Mark::X } else { Mark::O });
    let next = |game: &Ultimate| {
        random.choice(game.legal().collect::<Vec<_>>()).map(|point| after(*game, point))
    };
    std::iter::successors(Some(start), next).collect()
}

/// Whether the mover can force a win in `moves`, counting both sides', by trying everything.
fn wins_within(position: Position, moves: u32) -> bool {
    moves > 0 && position.moves().iter().any(|&m| loses_within(position.after(m), moves - 1))
}

fn loses_within(position: Position, moves: u32) -> bool {
    if position.is_over() {
        return position.is_lost();
    }
    moves > 0 && position.moves().iter().all(|&m| wins_within(position.after(m), moves - 1))
}

#[test]
fn the_bitboards_keep_the_rules_of_the_referee() {
    let mut ties = 0;
    for game in (0..300).flat_map(random_game) {
        let position = Position::of(&game);
        let moves: HashSet<_> = position.moves().iter().map(|m| m.point().unwrap()).collect();
        assert_eq!(moves, game.legal().collect(), "{game:?}");
        assert_eq!(position.is_over(), game.outcome().is_some(), "{game:?}");
        assert_eq!(position.is_lost(), matches!(game.outcome(), Some(Outcome::Win(_))));
        assert_eq!(position.winning_move().is_some(), wins_within(position, 1), "{game:?}");
        ties += u32::from(game.outcome() == Some(Outcome::Tie));
    }
    assert!(ties > 30, "{ties}");
}

#[test]
fn the_bitboards_reach_the_known_counts() {
    fn sequences(position: Position, length: u32) -> usize {
        let longer = position.moves().into_iter().map(|m| position.after(m));
        if length == 1 { longer.count() } else { longer.map(|it| sequences(it, length - 1)).sum() }
    }
    let counts = [1, 2, 3, 4, 5].map(|length| sequences(Position::START, length));
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256]);
}

#[test]
fn updating_the_network_by_a_move_is_the_same_as_starting_afresh() {
    let search = Search::new(Network::trained(), 1 << 10);
    let network = Network::trained();
    for game in (0..20).flat_map(random_game) {
        let position = Position::of(&game);
        for (chosen, score) in search.static_scores(position) {
            let next = position.after(chosen);
            if !next.is_over() && !next.is_sure_tie() && next.winning_move().is_none() {
                assert_eq!(score, -network.estimate(next), "{game:?}");
            }
        }
    }
}

#[test]
fn hard_finds_every_win_in_five_and_escapes_every_loss_in_four_that_it_can() {
    let mut engine = Engine::new(1);
    let mut wins = 0;
    let mut escapes = 0;
    for game in (0..40).flat_map(|seed| random_game(seed).into_iter().rev().skip(1).take(12)) {
        let position = Position::of(&game);
        let budget = &mut |nodes| nodes >= 50_000;
        let chosen = engine.choose(&AnyGame::Ultimate(game), Strength::HARD, budget).unwrap();
        let next = after(game, chosen);
        if wins_within(position, 5) {
            let answer = engine.assess(&AnyGame::Ultimate(next), 50_000);
            assert!(answer.exact && answer.share(game.to_move().unwrap()) == 100, "{game:?}");
            wins += 1;
        } else if !loses_within(position, 4) {
            assert!(!wins_within(Position::of(&next), 3), "{game:?}");
            escapes +=
                u32::from(position.moves().iter().any(|&m| wins_within(position.after(m), 3)));
        }
    }
    assert!(wins > 50 && escapes > 50, "{wins} and {escapes}");
}

#[test]
fn an_assessment_is_certain_only_of_what_is_true() {
    let mut engine = Engine::new(1);
    let mut proofs = 0;
    let mut estimates = 0;
    for (index, game) in (100..200).flat_map(random_game).enumerate() {
        let position = Position::of(&game);
        let open = (0..9).filter(|board| position.closed() >> board & 1 == 0);
        let empty: u32 = open.map(|board| position.free(board).count_ones()).sum();
        if empty > 13 || position.is_over() {
            continue;
        }
        // Stopping at all sorts of moments, since half a search must prove nothing.
        let budget = index as u64 % 7 * 200;
        let answer = engine.assess(&AnyGame::Ultimate(game), budget);
        let share = answer.share(game.to_move().unwrap());
        if answer.exact {
            let truth = (wins_within(position, empty), loses_within(position, empty));
            assert_eq!((share == 100, share == 0), truth, "{game:?}");
            proofs += 1;
        } else {
            assert!((1..100).contains(&share), "{game:?}");
            estimates += 1;
        }
    }
    assert!(proofs > 50 && estimates > 50, "{proofs} and {estimates}");
}

#[test]
fn an_assessment_does_not_depend_on_what_was_asked_before() {
    let games: Vec<_> = random_game(7).into_iter().map(AnyGame::Ultimate).collect();
    let mut used = Engine::new(2);
    for game in games.iter().rev() {
        used.choose(game, Strength::HARD, &mut |nodes| nodes >= 1_000);
        assert_eq!(used.assess(game, 5_000), Engine::new(1).assess(game, 5_000), "{game:?}");
    }
}

#[test]
fn the_prover_passes_over_no_win() {
    let mut wins = 0;
    for game in (0..60).flat_map(|seed| random_game(seed).into_iter().rev().take(12)) {
        for moves in 1..=3 {
            let truth = wins_within(Position::of(&game), u32::from(moves) * 2 - 1);
            assert_eq!(forced::wins_within(Position::of(&game), moves), truth, "{game:?}");
            wins += u32::from(truth);
        }
    }
    assert!(wins > 200, "{wins}");
}
