//! Chooses moves and assesses positions in any of the games.

use fastrand::Rng;
use tictactoe_core::Outcome;
use tictactoe_core::rules::{AnyGame, NoLine, Point, Rules, Ultimate, Vanishing};

use crate::answer::{Answer, BEST_MOVES, Candidate};
use crate::classic;
use crate::question::Task;
use crate::strength::Strength;
use crate::ultimate::{Finding, Network, Player, Position, ending, forced, score};
use crate::vanishing::Solution;
use crate::verdict::Forecast;

/// How long `hard` thinks about a move of ultimate, unless it is told otherwise.
pub const USUAL_THINK_MS: u64 = 1_000;

/// How many positions an assessment of ultimate searches. A whole game then takes a few seconds.
const ASSESSMENT_NODES: u64 = 70_000;

/// How many moves ahead each level sees in vanishing, counting both sides'.
const FORESIGHT: [usize; 10] = [0, 0, 0, 2, 3, 4, 6, 8, 10, Vanishing::MOVE_LIMIT];

/// The computer player. It caches its tables, so keep one for a whole match or review.
pub struct Engine {
    random: Rng,
    solution: Option<Solution>,
    no_line: NoLine,
    /// Gives the weights for that rule.
    network: fn() -> Network,
    player: Option<Player>,
}

impl Engine {
    /// An engine whose random choices follow from `seed`. Tables are built when a game first needs
    /// them.
    pub fn new(seed: u64) -> Engine {
        Engine {
            random: Rng::with_seed(seed),
            solution: None,
            no_line: NoLine::Tie,
            network: Network::for_ties,
            player: None,
        }
    }

    /// The same, playing ultimate to this rule. A program that never calls this has only the weights
    /// for ties.
    pub fn with_rule(seed: u64, no_line: NoLine) -> Engine {
        let network = match no_line {
            NoLine::Tie => Network::for_ties,
            NoLine::Boards => Network::for_boards,
        };
        Engine { no_line, network, ..Engine::new(seed) }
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
            (Task::Attack(moves), AnyGame::Ultimate(game)) => {
                let winning = forced::winning_moves(Position::of(game), moves).next();
                Answer::default().playing(winning.and_then(|it| it.point()))
            }
            (Task::Defend(moves), AnyGame::Ultimate(game)) => self.defend(game, moves),
            (Task::Assess | Task::Attack(_) | Task::Defend(_), _) => {
                self.assess(game, ASSESSMENT_NODES)
            }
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

    /// Assesses who stands better, and finds the best moves. In ultimate it searches `nodes`
    /// positions. Nothing that it was asked before changes the answer.
    pub fn assess(&mut self, game: &AnyGame, nodes: u64) -> Answer {
        match (self.no_line.outcome(game), game) {
            (Some(outcome), _) => Answer::over(outcome),
            (None, AnyGame::Classic(game)) => Answer::classic(game),
            (None, AnyGame::Vanishing(game)) => {
                Answer::solved(game.mover(game.turn()), self.forecasts(game, Strength::HARD))
            }
            (None, AnyGame::Ultimate(game)) => self.assess_ultimate(game, nodes),
        }
    }

    fn assess_ultimate(&mut self, game: &Ultimate, nodes: u64) -> Answer {
        let position = Position::of(game);
        let findings = self.player().assess(position, nodes, BEST_MOVES);
        let exact = findings.first().is_some_and(|best| score::is_proved(best.score))
            || ending::is_sure_tie(&position, self.no_line);
        Answer::ranked(
            game.mover(game.turn()),
            findings.iter().filter_map(candidate).collect(),
            exact,
        )
    }

    /// Of the moves that stop a win within `moves`, the best. If none does, the most stubborn.
    fn defend(&mut self, game: &Ultimate, moves: u8) -> Answer {
        let position = Position::of(game);
        let liked =
            self.player().assess(position, ASSESSMENT_NODES, 1).first().map(|it| it.candidate);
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
        self.player.get_or_insert_with(|| Player::new((self.network)()))
    }
}

fn candidate(&Finding { candidate, score }: &Finding) -> Option<Candidate> {
    let point = candidate.point()?;
    Some(match score::plies(score) {
        Some(moves) if score > 0 => Candidate::proved(point, Forecast::WinsIn(moves as usize)),
        Some(moves) => Candidate::proved(point, Forecast::LosesIn(moves as usize)),
        None => Candidate::estimated(point, score::expectation(score)),
    })
}
