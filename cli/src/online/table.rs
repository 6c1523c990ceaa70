//! Listens to the relay and the player at once, from the first state to the last.

use tictactoe_core::connection::Status;
use tictactoe_core::protocol::{EntrantStatus, Stage};
use tictactoe_core::series::Action;
use tictactoe_core::{ErrorCode, Phase, Refusal};
use tokio::time::{Instant, sleep_until};

use super::clock::Clock;
use super::connection::{Connection, Notice};
use super::entrant::Entrant;
use super::narrator::{self, Narrator};
use super::news;
use super::patience::Patience;
use super::question::{Answer, Question};
use super::standings::{self, Standings};
use super::wishes;
use crate::computer::Computer;
use crate::console::{Console, Quit};
use crate::turn::Turn;
use crate::word::Word;

/// Plays or watches until it is over or the player stops, and then shows the statistics if a match
/// had begun. A `computer` plays in the player's place.
///
/// # Errors
/// The relay would not give the player a seat, would not give it back, or cannot be understood.
pub async fn play(
    console: &mut Console,
    connection: &mut Connection,
    computer: Option<&mut Computer>,
) -> Result<(), Refusal> {
    let played = Table::new(console, connection, computer).play().await;
    // Or the shell would take a half-typed move for a command.
    console.keyboard.forget_type_ahead();
    if let Some(tournament) = connection.machine().tournament() {
        let place = standings::place(tournament).filter(|_| tournament.phase == Stage::Running);
        place.into_iter().for_each(|place| console.screen.say(place));
    } else if let Some(state) = connection.match_begun()
        && let Some(you) = state.you
    {
        console.screen.show_stats(state.series.statistics(you));
    }
    played
}

/// The player's side of a match or a tournament.
struct Table<'a> {
    console: &'a mut Console,
    connection: &'a mut Connection,
    computer: Option<&'a mut Computer>,
    narrator: Narrator,
    standings: Standings,
    clock: Clock,
    entrant: Entrant,
    patience: Patience,
    question: Option<Question>,
    turn: Turn,
}

impl<'a> Table<'a> {
    fn new(
        console: &'a mut Console,
        connection: &'a mut Connection,
        computer: Option<&'a mut Computer>,
    ) -> Table<'a> {
        Table {
            console,
            connection,
            computer,
            narrator: Narrator::default(),
            standings: Standings::default(),
            clock: Clock::default(),
            entrant: Entrant::default(),
            patience: Patience::default(),
            question: None,
            turn: Turn::default(),
        }
    }

    async fn play(mut self) -> Result<(), Refusal> {
        while !self.is_over() {
            match self.step().await {
                Ok(notice) => notice.map_or(Ok(()), |notice| self.heed(notice))?,
                Err(Quit) => {
                    if wishes::leave(self.connection).await.is_err() {
                        self.console.screen.say("The host could not be told that you have left.");
                    }
                    break;
                }
            }
        }
        self.catch_up();
        Ok(())
    }

    /// Brings the screen up to date, and waits for the relay, the player or the time.
    async fn step(&mut self) -> Result<Option<Notice>, Quit> {
        // A line that arrives once "Keep waiting?" has been asked is its answer.
        let has_asked = matches!(self.question, Some(Question::KeepWaiting(_)));
        let is_scripted = self.console.keyboard.is_scripted() && !has_asked;
        self.patience.observe(self.connection.machine(), is_scripted);
        // Before the question is chosen, so that the moment cannot slip between the two.
        let patience_ends = self.patience.due();
        self.choose_question();
        if matches!(self.question, Some(Question::KeepWaiting(_))) {
            if !self.connection.has_entered() {
                let gone = Refusal::new(ErrorCode::Unknown, "The host has gone.");
                return Ok(Some(Notice::Refused(gone)));
            } else if is_scripted {
                self.console.fail("The other side is still gone, so the script stops here.");
                return Err(Quit);
            }
        }
        self.catch_up();
        self.entrant.carry_on(self.connection, self.computer.is_some());
        let alarms = [patience_ends, self.clock.due(self.connection), self.entrant.due()];
        self.wait(alarms.into_iter().flatten().min()).await
    }

    async fn wait(&mut self, alarm: Option<Instant>) -> Result<Option<Notice>, Quit> {
        let (reminder, time_left) =
            (narrator::reminder(self.connection), self.connection.time_left());
        let (timely, is_terminal) =
            (wishes::timely(self.connection), self.console.keyboard.is_terminal());
        let read = |text: &str| Word::read(text).filter(|&word| is_terminal || timely(word));
        let answer = async {
            match (&self.question, &mut self.computer) {
                (_, Some(_)) if timely(Word::Accept) => Ok(Answer::Word(Word::Accept)),
                (Some(question), Some(computer)) => {
                    self.console.wait_for(question.put_to(computer, time_left)).await?
                }
                (Some(question), None) => question.ask(self.console, &mut self.turn).await,
                (None, _) => self.console.idle(&reminder, read).await.map(Answer::Word),
            }
        };
        let done = tokio::select! {
            notice = self.connection.step() => return Ok(notice),
            () = sleep_until(alarm.unwrap_or_else(Instant::now)), if alarm.is_some() => return Ok(None),
            answer = answer => match answer? {
                Answer::Send(action) => self.connection.submit(action),
                Answer::Word(word) => wishes::obey(self.connection, word),
                Answer::KeepWaiting => {
                    self.patience.renew();
                    Ok(())
                }
            },
        };
        Ok(done.err().map(Notice::Refused))
    }

    /// Comes before the news that leads to a question: whatever is typed after that news counts.
    fn choose_question(&mut self) {
        let question = Question::now(self.connection, self.patience.lost_with());
        if question != self.question && question.is_some() {
            self.console.keyboard.forget_type_ahead();
            self.turn = Turn::default();
        }
        self.question = question;
    }

    fn catch_up(&mut self) {
        let screen = &mut self.console.screen;
        self.narrator.catch_up(screen, self.connection);
        if let Some(tournament) = self.connection.machine().tournament() {
            self.standings.catch_up(screen, tournament, self.console.keyboard.is_terminal());
        }
        if let Some(warning) = self.clock.warning(self.connection) {
            screen.say(warning);
        }
    }

    /// Tells the player, unless it is a refusal that leaves nothing to go on with.
    fn heed(&mut self, notice: Notice) -> Result<(), Refusal> {
        let (screen, machine) = (&mut self.console.screen, self.connection.machine());
        let is_final = machine.status() == Status::Stopped || !self.connection.has_entered();
        match (notice, machine.state()) {
            (Notice::Refused(refusal), _) if is_final => return Err(refusal),
            (Notice::Refused(refusal), _) => screen.say(refusal),
            (Notice::Lapsed(Action::Move { .. }), _) => screen.say("Your move came too late."),
            (Notice::Reacted(mark, reaction), Some(state)) => {
                screen.say(news::reaction(state, mark, reaction));
            }
            (Notice::Lapsed(_) | Notice::Reacted(..), _) => {}
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let machine = self.connection.machine();
        let is_over = match (machine.tournament(), machine.state()) {
            (Some(tournament), _) => {
                let status = tournament.you.as_ref().and_then(|you| you.status);
                // A person stays, in case the host plays it again.
                let is_done =
                    tournament.phase == Stage::Finished && !self.console.keyboard.is_terminal();
                is_done || status == Some(EntrantStatus::Removed)
            }
            // For an entrant, news of the tournament itself is on its way.
            (None, Some(state)) if state.series.is_one_game() => {
                state.you.is_none() && state.series.to_move().is_none()
            }
            (None, Some(state)) => state.series.phase() == Phase::Ended && state.next.is_none(),
            (None, None) => false,
        };
        is_over || machine.status() == Status::Stopped
    }
}
