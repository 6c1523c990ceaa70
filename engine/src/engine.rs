//! Chooses moves and assesses positions in any of the games.

use fastrand::Rng;
use tictactoe_core::Mark;
use tictactoe_core::rules::{AnyGame, Point, Rules, Ultimate, Vanishing};

use crate::analysis::Answer;
use crate::strength::Strength;
use crate::ultimate::{Network, Position, Search, TABLE_BYTES, levels, score};
use crate::vanishing::{Forecast, Solution};

/// How long `hard` thinks about a move of ultimate, unless it is told otherwise.
pub const USUAL_THINK_MS: u64 = 1_000;

/// The computer player. It caches its tables, so keep one for a whole match or review.
pub struct Engine {
    random: Rng,
    solution: Option<Solution>,
    search: Option<Search>,
}

impl Engine {
    /// An engine whose random choices follow from `seed`. Tables are built when a game first needs
    /// them.
    pub fn new(seed: u64) -> Engine {
        Engine { random: Rng::with_seed(seed), solution: None, search: None }
    }

    /// Chooses a move, unless the game is over. In a game that it does not know, it picks any legal
    /// move.
    ///
    /// Only `hard` at ultimate takes any time. It calls `should_stop` many times a millisecond,
    /// with the number of positions that it has visited.
    pub fn choose(
        &mut self,
        game: &AnyGame,
        strength: Strength,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Point> {
        match game {
            AnyGame::Classic(game) => {
                strength.classic().choose(game, self.random.u32(..)).map(Point::from)
            }
            AnyGame::Vanishing(game) => {
                let forecasts = self.forecasts(game, strength);
                self.one_of_the_best(&forecasts)
            }
            AnyGame::Ultimate(game) => {
                let (position, random) = (Position::of(game), &mut self.random.fork());
                let chosen = match strength {
                    Strength::Easy => levels::easy(position, random),
                    Strength::Medium => levels::medium(self.search(), position, random),
                    Strength::Hard => levels::hard(self.search(), position, should_stop),
                };
                chosen?.point()
            }
            _ => self.random.choice(game.legal().collect::<Vec<_>>()),
        }
    }

    /// Assesses who stands better, and finds the best move. It stops as [`Engine::choose`] does.
    pub fn assess(&mut self, game: &AnyGame, should_stop: &mut dyn FnMut(u64) -> bool) -> Answer {
        match (game, game.outcome()) {
            (_, Some(outcome)) => Answer::over(outcome),
            (AnyGame::Classic(game), None) => Answer::classic(game),
            (AnyGame::Vanishing(game), None) => self.assess_vanishing(game),
            (AnyGame::Ultimate(game), None) => self.assess_ultimate(game, should_stop),
            (_, None) => Answer { x_share: 50, ..Answer::default() },
        }
    }

    fn assess_vanishing(&mut self, game: &Vanishing) -> Answer {
        let forecasts = self.forecasts(game, Strength::Hard);
        // Not a random one of the best, so that a review reads the same each time.
        let best = forecasts.iter().min_by_key(|(_, forecast)| -forecast.merit());
        let verdicts: Vec<_> = forecasts.iter().map(|&(at, it)| (at, it.verdict())).collect();
        Answer::solved(game.mover(game.turn()), &verdicts, best.map(|&(point, _)| point))
    }

    fn assess_ultimate(
        &mut self,
        game: &Ultimate,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Answer {
        let position = Position::of(game);
        let finding = self.search().run(position, should_stop);
        let score = finding.map_or(0, |finding| finding.score);
        let x_score = if game.to_move() == Some(Mark::X) { score } else { -score };
        let share = (score::expectation(x_score) * 100.0).round() as u8;
        let exact = score::is_proved(score) || position.is_sure_tie();
        Answer {
            best: finding.and_then(|it| it.best.point()).map(|point| (point.row(), point.col())),
            x_share: if exact { share } else { share.clamp(1, 99) },
            exact,
            moves: Vec::new(),
        }
    }

    /// Each legal move with its forecast, looking only as far ahead as `strength` allows.
    fn forecasts(&mut self, game: &Vanishing, strength: Strength) -> Vec<(Point, Forecast)> {
        let foresight = match strength {
            Strength::Easy => 0,
            Strength::Medium => 2,
            Strength::Hard => Vanishing::MOVE_LIMIT,
        };
        let solution = self.solution.get_or_insert_with(Solution::find);
        let forecast = |point| {
            let mut next = *game;
            next.advance(point).ok().map(|()| (point, solution.forecast(&next, foresight)))
        };
        game.legal().filter_map(forecast).collect()
    }

    fn one_of_the_best(&mut self, forecasts: &[(Point, Forecast)]) -> Option<Point> {
        let rank = |(_, forecast): &&(Point, Forecast)| (forecast.merit(), self.random.u32(..));
        forecasts.iter().max_by_key(rank).map(|&(point, _)| point)
    }

    fn search(&mut self) -> &mut Search {
        self.search.get_or_insert_with(|| Search::new(Network::trained(), TABLE_BYTES))
    }
}
