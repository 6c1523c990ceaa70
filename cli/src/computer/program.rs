//! The worker for `--bot`, which starts the program anew for each game.

use std::io::{self, Write};
use std::time::Duration;

use fastrand::Rng;
use tictactoe_core::rules::NoLine;
use tokio::sync::mpsc::UnboundedReceiver;

use super::task::{MoveTask, Task, TimeLeft};
use crate::bot::{Bot, BotCommand, MoveTime, START_UP, Terms};

/// What a move needs to reach the relay.
const TRAVEL: Duration = Duration::from_millis(500);
/// How long past its time a bot is waited for where no clock would end the game.
const PATIENCE: Duration = Duration::from_secs(10);

const LOST_THE_THREAD: &str = "The bot has lost the thread of this game: it was restarted, and \
    CodinGame's protocol tells it only the last move. It may play badly until the next game.";

/// A bot is told that it has `think`, or less if the clock leaves less.
pub async fn work(
    mut tasks: UnboundedReceiver<Task>,
    command: BotCommand,
    think: Duration,
    seed: u64,
) {
    let mut random = Rng::with_seed(seed);
    let mut playing = None;
    while let Some(task) = tasks.recv().await {
        let goes_on = match task {
            Task::Move(task) => {
                let new = || {
                    Bot::new(command.clone(), Terms { seed: random.u32(..), no_line: NoLine::Tie })
                };
                answer(playing.get_or_insert_with(new), *task, think).await
            }
            Task::EndGame => false,
        };
        if let Some(bot) = playing.take_if(|_| !goes_on) {
            bot.finish().await;
        }
    }
    if let Some(bot) = playing {
        bot.finish().await;
    }
}

/// Returns whether the bot moved.
async fn answer(bot: &mut Bot, task: MoveTask, think: Duration) -> bool {
    let MoveTask { game, time_left, mut chosen } = task;
    let time = match time_left {
        // The clock decides, so the margin only has to outlast it.
        Some(TimeLeft { whole, share }) => {
            let usable = whole.saturating_sub(TRAVEL + START_UP).max(whole / 4);
            MoveTime { stated: think.min(usable).min(share), margin: whole }
        }
        None => MoveTime { stated: think, margin: PATIENCE },
    };
    if bot.would_miss_moves(&game) {
        let _ = writeln!(io::stderr(), "{LOST_THE_THREAD}");
    }
    let answer = tokio::select! {
        answer = bot.choose(&game, time) => answer,
        () = chosen.closed() => return false,
    };
    let has_moved = answer.is_ok();
    let _ = chosen.send(answer.map(|it| it.point));
    has_moved
}
