//! The ultimate engine against the referee's rules, on fixed budgets of nodes.
#![cfg(test)]

use std::collections::HashSet;

use engine::ultimate::{Finding, Network, Position, Search, ending, forced};
use engine::{Engine, Strength};
use fastrand::Rng;
use tictactoe_core::rules::{AnyGame, NoLine, Point, Rules, Ultimate, Variant};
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

fn empty_cells(position: Position) -> u32 {
    let open = (0..9).filter(|board| position.closed() >> board & 1 == 0);
    open.map(|board| position.free(board).count_ones()).sum()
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
        let is_tie = game.outcome() == Some(Outcome::Tie);
        assert!(!is_tie || ending::is_sure_tie(&position, NoLine::Tie), "{game:?}");
        ties += u32::from(is_tie);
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
    let mut search = Search::new(Network::for_ties(), 1 << 10);
    let network = Network::for_ties();
    for game in (0..20).flat_map(random_game) {
        let position = Position::of(&game);
        for Finding { candidate, score } in search.glance(position) {
            let next = position.after(candidate);
            if ending::certain_score(&next, NoLine::Tie, 0).is_none() {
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
        let empty = empty_cells(position);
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

/// Under the rule of the most boards: 1 if the mover wins with best play, 0 for a tie and -1 for a loss.
fn result_by_boards(game: Ultimate) -> i32 {
    match NoLine::Boards.outcome(&AnyGame::Ultimate(game)).map(Outcome::winner) {
        Some(None) => 0,
        Some(Some(winner)) if winner == game.mover(game.turn()) => 1,
        Some(Some(_)) => -1,
        None => game.legal().map(|point| -result_by_boards(after(game, point))).max().unwrap(),
    }
}

#[test]
fn under_the_rule_of_the_most_boards_an_ending_is_played_as_the_referee_scores_it() {
    let mut engine = Engine::with_rule(1, NoLine::Boards);
    let mut decided_by_boards = 0;
    for game in (0..300).flat_map(random_game) {
        let position = Position::of(&game);
        if empty_cells(position) > 7 {
            continue;
        }
        let truth = result_by_boards(game);
        let answer = engine.assess(&AnyGame::Ultimate(game), 20_000);
        assert_eq!(i32::from(answer.share(game.mover(game.turn()))), 50 + 50 * truth, "{game:?}");
        let chosen = engine.choose(&AnyGame::Ultimate(game), Strength::HARD, &mut |it| it > 20_000);
        assert!(chosen.is_none_or(|it| -result_by_boards(after(game, it)) == truth), "{game:?}");
        decided_by_boards += u32::from(truth != 0 && ending::is_sure_tie(&position, NoLine::Tie));
    }
    assert!(decided_by_boards > 50, "{decided_by_boards}");
}

#[test]
fn the_best_moves_are_in_order_and_each_win_comes_within_its_moves() {
    let mut engine = Engine::new(1);
    let mut wins = 0;
    for game in (0..30).flat_map(|seed| random_game(seed).into_iter().rev().skip(1).take(15)) {
        let moves = engine.assess(&AnyGame::Ultimate(game), 5_000).moves;
        assert_eq!(moves.len(), game.legal().count().min(3), "{game:?}");
        assert!(moves.is_sorted_by(|one, next| one.share >= next.share), "{moves:?}");
        for candidate in moves {
            let next = after(game, candidate.point(Variant::Ultimate).unwrap());
            if let Some(length @ ..=4) = candidate.wins_in {
                assert!(forced::loses_within(Position::of(&next), length - 1), "{game:?}");
                wins += 1;
            }
        }
    }
    assert!(wins > 100, "{wins}");
}
