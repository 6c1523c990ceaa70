//! Plays one game of a league.

use std::time::{Duration, Instant};

use anyhow::Result;
use engine::Engine;
use tictactoe_core::rules::{AnyGame, Rules};
use tictactoe_core::{Mark, Outcome, PerMark};
use tokio::sync::watch;

use super::entrant::Kind;
use super::options::LeagueOptions;
use super::played_game::{GameResult, PlayedGame, TimeUsed};
use super::schedule::{Schedule, Slot};
use crate::bot::{Bot, Fault, Move, MoveTime, Terms, Transcript};
use crate::computer::Computer;

pub struct Played {
    pub game: PlayedGame,
    pub transcripts: PerMark<Transcript>,
}

/// A game that is to be played.
pub struct Fixture<'a> {
    pub options: &'a LeagueOptions,
    pub schedule: &'a Schedule<'a>,
    pub slot: Slot,
    pub number: u64,
}

enum Player {
    Level(Box<Computer>),
    Program(Box<Bot>),
}

/// The board, and the time that has been spent on it.
struct Progress {
    game: AnyGame,
    time: PerMark<TimeUsed>,
}

impl Fixture<'_> {
    /// Plays the game, unless `stop` comes first. Either way, no process of it is left.
    ///
    /// # Errors
    /// The league's own trouble, for which no bot is to lose.
    pub async fn play(self, mut stop: watch::Receiver<bool>) -> Result<Option<Played>> {
        let mut players = PerMark { x: self.player(Mark::X)?, o: self.player(Mark::O)? };
        let mut progress =
            Progress { game: self.schedule.opening(self.slot), time: PerMark::default() };
        let ended = tokio::select! {
            biased;
            _ = stop.wait_for(|&stop| stop) => None,
            ended = progress.play_out(&mut players, self.move_time()) => Some(ended),
        };
        let (x, o) = tokio::join!(players.x.finish(), players.o.finish());
        let fault = match ended {
            None => return Ok(None),
            Some(Ok(())) => None,
            // On Windows, Ctrl-C reaches the bots too, and would count as their crash.
            Some(Err(_)) if *stop.borrow() => return Ok(None),
            Some(Err(error)) => {
                let mover = self.slot.seats[progress.game.mover(progress.game.turn())];
                self.schedule.roster.members[mover].check_files()?;
                Some(error.downcast::<Fault>()?)
            }
        };
        Ok(Some(Played { game: self.record(progress, fault), transcripts: PerMark { x, o } }))
    }

    fn move_time(&self) -> MoveTime {
        MoveTime {
            stated: Duration::from_millis(self.schedule.terms.move_ms),
            margin: Duration::from_millis(self.schedule.terms.margin_ms.into()),
        }
    }

    fn player(&self, mark: Mark) -> Result<Player> {
        let seed = self.schedule.seed(self.slot, mark);
        let no_line = self.schedule.terms.no_line;
        Ok(match &self.schedule.roster.members[self.slot.seats[mark]].entrant.kind {
            Kind::Level(level) => {
                let engine = Engine::with_rule(seed.into(), no_line);
                Player::Level(
                    Computer::level(engine, level.strength, self.move_time().stated)?.into(),
                )
            }
            Kind::Program(command) => {
                let terms = Terms { seed, no_line };
                Player::Program(Bot::new((**command).clone(), terms).into())
            }
        })
    }

    fn record(&self, Progress { game, time }: Progress, fault: Option<Fault>) -> PlayedGame {
        let member = |mark| &self.schedule.roster.members[self.slot.seats[mark]];
        PlayedGame {
            game: self.number,
            x: member(Mark::X).entrant.name.clone(),
            o: member(Mark::O).entrant.name.clone(),
            moves: game.moves().map(|point| (point.row(), point.col())).collect(),
            opening: self.schedule.opening(self.slot).turn(),
            result: match self.schedule.terms.no_line.outcome(&game) {
                Some(Outcome::Tie) => GameResult::Tie,
                Some(Outcome::Win(mark)) => GameResult::won_by(mark),
                None => GameResult::won_by(game.mover(game.turn()).opponent()),
            },
            ending: fault.as_ref().map(|fault| fault.ending),
            review: self.options.review_link(&game),
            fault: fault.map(|fault| fault.report),
            time,
            round: self.slot.round,
            versions: PerMark::from_fn(|mark| member(mark).version.clone()),
        }
    }
}

impl Player {
    async fn choose(&mut self, game: AnyGame, time: MoveTime) -> Result<Move> {
        match self {
            Player::Level(computer) => {
                let asked = Instant::now();
                let point = computer.choose(game, None).await?;
                Ok(Move { point, took: asked.elapsed() })
            }
            Player::Program(bot) => bot.choose(&game, time).await,
        }
    }

    async fn finish(self) -> Transcript {
        match self {
            Player::Level(_) => Transcript::default(),
            Player::Program(bot) => bot.finish().await,
        }
    }
}

impl Progress {
    async fn play_out(&mut self, players: &mut PerMark<Player>, time: MoveTime) -> Result<()> {
        let both_started = self.game.turn() + 2;
        while let Some(mark) = self.game.to_move() {
            let Move { point, took } = players[mark].choose(self.game, time).await?;
            if self.game.turn() >= both_started {
                self.time[mark].add(TimeUsed::one_move(took));
            }
            self.game.advance(point)?;
        }
        Ok(())
    }
}
