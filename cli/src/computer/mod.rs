//! The engine, thinking on a thread of its own so that the connection and Ctrl-C stay alive.

use std::io;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use engine::{Engine, Strength};
use tictactoe_core::rules::{AnyGame, Point};
use tokio::sync::oneshot;

/// A handle to the engine's thread.
pub struct Computer {
    think: Duration,
    tasks: mpsc::Sender<Task>,
    /// The position being searched, and the channel on which its move will arrive.
    thinking: Option<(AnyGame, oneshot::Receiver<Option<Point>>)>,
}

struct Task {
    game: AnyGame,
    until: Instant,
    chosen: oneshot::Sender<Option<Point>>,
}

impl Computer {
    /// Starts the thread. `think` is the longest that one move may take.
    pub fn start(strength: Strength, think: Duration, seed: u64) -> io::Result<Computer> {
        let (tasks, to_do) = mpsc::channel();
        thread::Builder::new().name("computer".into()).spawn(move || {
            let mut engine = Engine::new(seed);
            for Task { game, until, chosen } in to_do {
                let should_stop = &mut |_| chosen.is_closed() || Instant::now() >= until;
                let point = engine.choose(&game, strength, should_stop);
                let _ = chosen.send(point);
            }
        })?;
        Ok(Computer { think, tasks, thinking: None })
    }

    /// Chooses a move, unless the game is over. On a clock it uses half of `time_left` at most.
    ///
    /// Cancelling this does not stop the search: a later call about the same game waits for its
    /// result.
    pub async fn choose(&mut self, game: AnyGame, time_left: Option<Duration>) -> Option<Point> {
        self.thinking.take_if(|(about, _)| *about != game);
        let (_, answer) = self.thinking.get_or_insert_with(|| {
            let think = time_left.map_or(self.think, |left| self.think.min(left / 2));
            let (chosen, answer) = oneshot::channel();
            let _ = self.tasks.send(Task { game, until: Instant::now() + think, chosen });
            (game, answer)
        });
        let chosen = answer.await;
        self.thinking = None;
        chosen.ok()?
    }
}
