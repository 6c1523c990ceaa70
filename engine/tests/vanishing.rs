//! The solution of vanishing, against a search of the referee's own rules.
#![cfg(test)]

use std::collections::HashMap;

use engine::Forecast;
use engine::vanishing::Solution;
use engine::{Engine, Strength};
use fastrand::Rng;
use tictactoe_core::rules::{AnyGame, Point, Rules, Vanishing};
use tictactoe_core::{Cell, Mark, Outcome};

const LIMIT: usize = Vanishing::MOVE_LIMIT;
/// A win scores this, less the moves that it takes.
const WIN: i8 = 100;

/// The mover's marks and the opponent's, each in order of age.
type Key = [Vec<Cell>; 2];

fn key(game: &Vanishing) -> Key {
    [0, 1].map(|ahead| game.marks(game.mover(game.turn() + ahead)).collect())
}

fn after(mut game: Vanishing, point: Point) -> Vanishing {
    game.advance(point).unwrap();
    game
}

/// A value as it is for the other side, one move earlier.
fn back(value: i8) -> i8 {
    value.signum() - value
}

/// Every position, and its minimax value for each number of moves left.
struct Tree {
    games: Vec<Vanishing>,
    index: HashMap<Key, usize>,
    values: Vec<Vec<i8>>,
}

impl Tree {
    fn grow() -> Tree {
        let mut games = vec![Vanishing::new(Mark::X)];
        let mut index = HashMap::from([(key(&games[0]), 0)]);
        let mut children: Vec<Vec<usize>> = Vec::new();
        while let Some(&game) = games.get(children.len()) {
            let indices = game.legal().map(|point| after(game, point)).map(|next| {
                *index.entry(key(&next)).or_insert_with(|| {
                    games.push(next);
                    games.len() - 1
                })
            });
            children.push(indices.collect());
        }
        let at_the_limit = children.iter().map(|next| if next.is_empty() { -WIN } else { 0 });
        let mut values = vec![at_the_limit.collect::<Vec<_>>()];
        for left in 0..LIMIT {
            let value = |next: &Vec<usize>| next.iter().map(|&at| back(values[left][at])).max();
            values.push(children.iter().map(|next| value(next).unwrap_or(-WIN)).collect());
        }
        Tree { games, index, values }
    }

    fn value(&self, game: &Vanishing) -> i8 {
        self.values[game.moves_left()][self.index[&key(game)]]
    }

    /// Checks each move's forecast, and that the computer's move keeps the position's value.
    fn check(&self, game: Vanishing, solution: &Solution, engine: &mut Engine) {
        for next in game.legal().map(|point| after(game, point)) {
            let expected = match back(self.value(&next)) {
                0 => Forecast::Ties,
                value @ 1.. => Forecast::WinsIn((WIN - value) as usize),
                value => Forecast::LosesIn((WIN + value) as usize),
            };
            assert_eq!(solution.forecast(&next, LIMIT), expected, "{next:?}");
        }
        let chosen = engine.choose(&AnyGame::Vanishing(game), Strength::HARD, &mut |_| true);
        let value = chosen.map(|point| back(self.value(&after(game, point))));
        assert_eq!(value, game.to_move().map(|_| self.value(&game)), "{game:?}");
    }
}

#[test]
fn perfect_play_is_best_in_every_position_and_as_the_limit_nears() {
    let tree = Tree::grow();
    let solution = Solution::find();
    let mut engine = Engine::new(1);
    let finals = tree.games.iter().filter(|game| game.outcome().is_some());
    assert_eq!((tree.games.len(), finals.count()), (73_450, 6_768));
    assert_eq!(tree.values[LIMIT].iter().filter(|&&value| value > 0).min(), Some(&(WIN - 17)));
    for &game in &tree.games {
        tree.check(game, &solution, &mut engine);
    }

    let random = &mut Rng::with_seed(1);
    let mut with_no_line = |game: Vanishing| {
        let all = game.legal().map(|point| after(game, point));
        random.choice(all.filter(|next| next.outcome().is_none()).collect::<Vec<_>>())
    };
    let mut saved_by_the_limit = 0;
    for _ in 0..300 {
        let mut game = Vanishing::new(Mark::O);
        while let Some(next) = with_no_line(game) {
            game = next;
            tree.check(game, &solution, &mut engine);
            let with_no_limit = tree.values[LIMIT][tree.index[&key(&game)]];
            saved_by_the_limit += usize::from(with_no_limit != tree.value(&game));
        }
    }
    assert!(saved_by_the_limit > 100, "{saved_by_the_limit}");
}

#[test]
fn the_opener_wins_in_thirteen_from_an_edge_and_ties_from_elsewhere() {
    let start = Vanishing::new(Mark::X);
    let mut engine = Engine::new(1);
    let mut game = AnyGame::Vanishing(start);
    let moves = engine.assess(&game, 0).moves;
    let (edges, others) = moves.split_at(4);
    assert_eq!(Vec::from_iter(edges.iter().map(|it| it.at)), [(1, 2), (2, 1), (2, 3), (3, 2)]);
    assert!(edges.iter().all(|it| it.wins_in == Some(7)), "{edges:?}");
    assert!(others.len() == 5 && others.iter().all(|it| it.share == 50), "{others:?}");

    while let Some(point) = engine.choose(&game, Strength::HARD, &mut |_| true) {
        game.advance(point).unwrap();
    }
    assert_eq!((game.outcome(), game.turn()), (Some(Outcome::Win(Mark::X)), 13));
}
