//! Chooses moves and assesses positions in any of the games.

use fastrand::Rng;
use tictactoe_core::rules::{AnyGame, Point, Rules, Ultimate, Vanishing};
use tictactoe_core::{Mark, Outcome};

use crate::classic;
use crate::question::{Answer, Task};
use crate::strength::Strength;
use crate::ultimate::{Network, Player, Position, forced, score};
use crate::vanishing::{Forecast, Solution};

/// How long `hard` thinks about a move of ultimate, unless it is told otherwise.
pub const USUAL_THINK_MS: u64 = 1_000;

/// How many positions an assessment of ultimate searches. A whole game then takes a few seconds.
const ASSESSMENT_NODES: u64 = 100_000;

/// How many moves ahead each level sees in vanishing, counting both sides'.
const FORESIGHT: [usize; 10] = [0, 0, 0, 2, 3, 4, 6, 8, 10, Vanishing::MOVE_LIMIT];

/// The computer player. It caches its tables, so keep one for a whole match or review.
pub struct Engine {
    random: Rng,
    solution: Option<Solution>,
    player: Option<Player>,
}

impl Engine {
    /// An engine whose random choices follow from `seed`. Tables are built when a game first needs
    /// them.
    pub fn new(seed: u64) -> Engine {
        Engine { random: Rng::with_seed(seed), solution: None, player: None }
    }

    /// Does a task. Only a move can take time, as [`Engine::choose`] describes.
    pub fn answer(
        &mut self,
        game: &AnyGame,
        task: Task,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Answer {
        match (task, game) {
            (Task::Move(strength), _) => {
                Answer::default().playing(self.choose(game, strength, should_stop))
            }
            (Task::Defend(moves), AnyGame::Ultimate(game)) => self.defend(game, moves),
            (Task::Assess | Task::Defend(_), _) => self.assess(game, ASSESSMENT_NODES),
        }
    }

    /// Chooses a move, unless the game is over.
    ///
    /// Only `hard` at ultimate goes by time. It calls `should_stop` many times a millisecond,
    /// with the number of positions that it has visited.
    pub fn choose(
        &mut self,
        game: &AnyGame,
        strength: Strength,
        should_stop: &mut dyn FnMut(u64) -> bool,
    ) -> Option<Point> {
        match game {
            AnyGame::Classic(game) => {
                self.random.choice(classic::candidates(game, strength)).map(Point::from)
            }
            AnyGame::Vanishing(game) => {
                let forecasts = self.forecasts(game, strength);
                self.one_of_the_best(&forecasts)
            }
            AnyGame::Ultimate(game) => {
                let position = Position::of(game);
                let random = &mut self.random.fork();
                self.player().choose(position, strength, random, should_stop)?.point()
            }
        }
    }

    /// Assesses who stands better, and finds the best move. In ultimate it searches `nodes`
    /// positions. Nothing that it was asked before changes the answer.
    pub fn assess(&mut self, game: &AnyGame, nodes: u64) -> Answer {
        match (game.outcome(), game) {
            (Some(outcome), _) => Answer::over(outcome),
            (None, AnyGame::Classic(game)) => Answer::classic(game),
            (None, AnyGame::Vanishing(game)) => self.assess_vanishing(game),
            (None, AnyGame::Ultimate(game)) => self.assess_ultimate(game, nodes),
        }
    }

    fn assess_vanishing(&mut self, game: &Vanishing) -> Answer {
        let forecasts = self.forecasts(game, Strength::HARD);
        // Not a random one of the best, so that a review reads the same each time.
        let best = forecasts.iter().min_by_key(|(_, forecast)| -forecast.merit());
        let verdicts: Vec<_> = forecasts.iter().map(|&(at, it)| (at, it.verdict())).collect();
        Answer::solved(game.mover(game.turn()), &verdicts, best.map(|&(point, _)| point))
    }

    fn assess_ultimate(&mut self, game: &Ultimate, nodes: u64) -> Answer {
        let position = Position::of(game);
        let finding = self.player().assess(position, nodes);
        let score = finding.map_or(0, |finding| finding.score);
        let x_score = if game.to_move() == Some(Mark::X) { score } else { -score };
        let share = (score::expectation(x_score) * 100.0).round() as u8;
        let exact = score::is_proved(score) || position.is_sure_tie();
        let x_share = if exact { share } else { share.clamp(1, 99) };
        Answer { x_share, exact, ..Answer::default() }
            .playing(finding.and_then(|it| it.best.point()))
    }

    /// Of the moves that stop a win within `moves`, the best. If none does, the most stubborn.
    fn defend(&mut self, game: &Ultimate, moves: u8) -> Answer {
        let position = Position::of(game);
        let liked = self.player().assess(position, ASSESSMENT_NODES).map(|finding| finding.best);
        match forced::escapes(position, moves).max_by_key(|&escape| Some(escape) == liked) {
            Some(escape) => Answer { x_share: 50, ..Answer::default() }.playing(escape.point()),
            None => Answer::over(Outcome::Win(game.mover(game.turn() + 1)))
                .playing(forced::most_stubborn(position, moves).and_then(|it| it.point())),
        }
    }

    /// Each legal move with its forecast, looking only as far ahead as `strength` allows.
    fn forecasts(&mut self, game: &Vanishing, strength: Strength) -> Vec<(Point, Forecast)> {
        let foresight = strength.pick(&FORESIGHT);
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

    fn player(&mut self) -> &mut Player {
        self.player.get_or_insert_with(|| Player::new(Network::trained()))
    }
}
