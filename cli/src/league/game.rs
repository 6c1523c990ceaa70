//! Plays one game of a league.

use std::time::{Duration, Instant};

use anyhow::Result;
use tictactoe_core::rules::{AnyGame, Point, Rules};
use tictactoe_core::{Mark, Outcome, PerMark};
use tokio::sync::watch;

use super::entrant::Kind;
use super::options::LeagueOptions;
use super::played_game::{FaultReport, GameResult, PlayedGame, TimeUsed};
use super::schedule::Fixture;
use crate::bot::{Bot, Errors, Fault, MoveTime};
use crate::computer::Computer;

/// How much of its standard error is shown with a bot's fault.
const CHARACTERS_SHOWN: usize = 2_000;

pub struct Played {
    pub record: PlayedGame,
    pub errors: PerMark<String>,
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

/// Plays a game, unless `stop` comes first. Either way, no process of it is left.
pub async fn play(
    options: &LeagueOptions,
    fixture: Fixture,
    mut stop: watch::Receiver<bool>,
) -> Result<Option<Played>> {
    let time = MoveTime {
        stated: Duration::from_millis(options.move_ms),
        margin: Duration::from_millis(options.margin_ms.into()),
    };
    let seat =
        |mark| Player::new(&options.entrants[fixture.seats[mark]].kind, time, fixture.seeds[mark]);
    let mut players = PerMark { x: seat(Mark::X)?, o: seat(Mark::O)? };
    let mut progress = Progress { game: fixture.opening, time: PerMark::default() };
    let ended = tokio::select! {
        biased;
        _ = stop.wait_for(|&stop| stop) => None,
        ended = progress.play_out(&mut players, time) => Some(ended),
    };
    let (x, o) = tokio::join!(players.x.finish(), players.o.finish());
    let errors = PerMark { x, o };
    let fault = match ended {
        None => return Ok(None),
        Some(Ok(())) => None,
        // On Windows, Ctrl-C reaches the bots too, and would count as their crash.
        Some(Err(_)) if *stop.borrow() => return Ok(None),
        Some(Err(error)) => Some(error.downcast::<Fault>()?),
    };
    Ok(Some(Played { record: progress.record(options, &fixture, fault, &errors), errors }))
}

impl Player {
    fn new(kind: &Kind, time: MoveTime, seed: u32) -> Result<Player> {
        Ok(match kind {
            Kind::Level(level) => {
                Player::Level(Computer::level(level.strength, time.stated, seed.into())?.into())
            }
            Kind::Program(command) => {
                Player::Program(Bot::new(command.clone(), seed, Errors::Kept).into())
            }
        })
    }

    async fn choose(&mut self, game: AnyGame, time: MoveTime) -> Result<Point> {
        match self {
            Player::Level(computer) => computer.choose(game, None).await,
            Player::Program(bot) => Ok(bot.choose(&game, time).await?),
        }
    }

    async fn finish(self) -> String {
        match self {
            Player::Level(_) => String::new(),
            Player::Program(bot) => bot.finish().await,
        }
    }
}

impl Progress {
    async fn play_out(&mut self, players: &mut PerMark<Player>, time: MoveTime) -> Result<()> {
        let both_started = self.game.turn() + 2;
        while let Some(mark) = self.game.to_move() {
            let asked = Instant::now();
            let chosen = players[mark].choose(self.game, time).await;
            if self.game.turn() >= both_started {
                self.time[mark].add(TimeUsed::one_move(asked.elapsed()));
            }
            self.game.advance(chosen?)?;
        }
        Ok(())
    }

    fn record(
        self,
        options: &LeagueOptions,
        fixture: &Fixture,
        fault: Option<Fault>,
        errors: &PerMark<String>,
    ) -> PlayedGame {
        let Progress { game, time } = self;
        let name = |mark| options.entrants[fixture.seats[mark]].name.clone();
        let mover = game.mover(game.turn());
        PlayedGame {
            game: fixture.number,
            x: name(Mark::X),
            o: name(Mark::O),
            moves: game.moves().map(|point| (point.row(), point.col())).collect(),
            opening: fixture.opening.turn(),
            result: match game.outcome() {
                Some(Outcome::Tie) => GameResult::Tie,
                Some(Outcome::Win(mark)) => GameResult::won_by(mark),
                None => GameResult::won_by(mover.opponent()),
            },
            ending: fault.as_ref().map(|fault| fault.ending),
            review: options.review_link(&game),
            fault: fault.map(|Fault { reason, wrote, .. }| FaultReport {
                reason,
                wrote,
                stderr: end_of(&errors[mover]).to_owned(),
            }),
            time,
        }
    }
}

fn end_of(text: &str) -> &str {
    let start = text.char_indices().nth_back(CHARACTERS_SHOWN - 1).map_or(0, |(index, _)| index);
    &text[start..]
}
