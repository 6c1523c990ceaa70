//! The main loop of online play, which waits for the relay and the player at once.

use tictactoe_core::connection::Status;
use tictactoe_core::protocol::{EntrantStatus, Stage};
use tictactoe_core::series::Action;
use tictactoe_core::{ErrorCode, Phase, Refusal};
use tokio::time::{Instant, sleep_until};

use super::absence::AbsenceTimer;
use super::actions;
use super::bot_games::BotGames;
use super::clock_warning::ClockWarning;
use super::driver::{Driver, DriverEvent};
use super::match_report::{self, MatchReport};
use super::match_text;
use super::question::{Answer, Question};
use super::ready_timer::ReadyTimer;
use super::tournament_report::{TournamentReport, rank_sentence};
use crate::computer::Computer;
use crate::console::{Console, Quit};
use crate::keyword::Keyword;
use crate::move_input::MoveInput;

/// Plays or watches until it is over or the player stops, and then shows the statistics if a match
/// had begun. A `computer` plays in the player's place.
///
/// # Errors
/// The relay would not give the player a seat, would not give it back, or cannot be understood.
pub async fn play(
    console: &mut Console,
    driver: &mut Driver,
    computer: Option<&mut Computer>,
) -> Result<(), Refusal> {
    let is_brief = computer.as_ref().is_some_and(|it| it.is_program());
    let session = Session {
        console,
        driver,
        computer,
        match_report: MatchReport::new(is_brief),
        tournament_report: TournamentReport::new(is_brief),
        bot_games: BotGames::default(),
        clock_warning: ClockWarning::default(),
        ready_timer: ReadyTimer::default(),
        absence: AbsenceTimer::default(),
        question: None,
        move_input: MoveInput::default(),
    };
    let played = session.play().await;
    // Otherwise the shell would take a half-typed move for a command.
    console.keyboard.forget_type_ahead();
    if let Some(tournament) = driver.connection().tournament() {
        if let (Stage::Running, Some(rank)) = (tournament.phase, rank_sentence(tournament)) {
            console.screen.say(rank);
        }
    } else if let Some(state) = driver.match_begun()
        && let Some(you) = state.you
    {
        console.screen.show_stats(&state.series, you);
    }
    played
}

/// The player's side of a match or a tournament.
struct Session<'a> {
    console: &'a mut Console,
    driver: &'a mut Driver,
    computer: Option<&'a mut Computer>,
    match_report: MatchReport,
    tournament_report: TournamentReport,
    bot_games: BotGames,
    clock_warning: ClockWarning,
    ready_timer: ReadyTimer,
    absence: AbsenceTimer,
    question: Option<Question>,
    move_input: MoveInput,
}

impl Session<'_> {
    async fn play(mut self) -> Result<(), Refusal> {
        while !self.is_over() {
            match self.step().await {
                Ok(event) => event.map_or(Ok(()), |event| self.show_event(event))?,
                Err(Quit) => {
                    if actions::leave(self.driver).await.is_err() {
                        self.console.screen.say("The host could not be told that you have left.");
                    }
                    break;
                }
            }
        }
        self.report_changes();
        Ok(())
    }

    /// Brings the screen up to date, and waits for the relay, the player or the time.
    async fn step(&mut self) -> Result<Option<DriverEvent>, Quit> {
        // A line that arrives once "Keep waiting?" has been asked is its answer.
        let has_asked = matches!(self.question, Some(Question::KeepWaiting(_)));
        let is_scripted = self.console.keyboard.is_scripted() && !has_asked;
        self.absence.observe(self.driver.connection(), is_scripted);
        // Read before the question is chosen: if the wait ran out between the two, there would be
        // neither a question nor an alarm.
        let absence_ends = self.absence.due();
        if let Some(computer) = &mut self.computer {
            self.bot_games.observe(self.driver, computer);
        }
        self.choose_question();
        if matches!(self.question, Some(Question::KeepWaiting(_))) {
            if !self.driver.has_entered() {
                let gone = Refusal::new(ErrorCode::Unknown, "The host has gone.");
                return Ok(Some(DriverEvent::Refused(gone)));
            } else if is_scripted {
                self.console.fail("The other side is still gone, so the script stops here.");
                return Err(Quit);
            }
        }
        self.report_changes();
        self.ready_timer.send_if_due(self.driver, self.computer.is_some());
        let alarms = [absence_ends, self.clock_warning.due(self.driver), self.ready_timer.due()];
        self.wait(alarms.into_iter().flatten().min()).await
    }

    async fn wait(&mut self, alarm: Option<Instant>) -> Result<Option<DriverEvent>, Quit> {
        let reminder = match_report::reminder(self.driver);
        let time_left = self.driver.time_left();
        let applies_now = actions::applies_now(self.driver);
        let is_terminal = self.console.keyboard.is_terminal();
        let read =
            |text: &str| Keyword::read(text).filter(|&keyword| is_terminal || applies_now(keyword));
        let answer = async {
            match (&self.question, &mut self.computer) {
                (_, Some(_)) if applies_now(Keyword::Accept) => {
                    Ok(Answer::Keyword(Keyword::Accept))
                }
                (Some(question), Some(computer)) => {
                    self.console.wait_for(question.ask_computer(computer, time_left)).await
                }
                (Some(question), None) => question.ask(self.console, &mut self.move_input).await,
                (None, _) => self.console.idle(&reminder, read).await.map(Answer::Keyword),
            }
        };
        let done = tokio::select! {
            event = self.driver.step() => return Ok(event),
            () = sleep_until(alarm.unwrap_or_else(Instant::now)), if alarm.is_some() => return Ok(None),
            answer = answer => match answer? {
                Answer::Send(action) => self.driver.submit(action),
                Answer::Keyword(keyword) => actions::send_keyword(self.driver, keyword),
                Answer::KeepWaiting => {
                    self.absence.restart();
                    Ok(())
                }
                Answer::Fault(reason) => return self.give_up_game(&reason),
            },
        };
        Ok(done.err().map(DriverEvent::Refused))
    }

    /// Resigns a game in which the bot made no move, or else stops.
    fn give_up_game(&mut self, reason: &anyhow::Error) -> Result<Option<DriverEvent>, Quit> {
        self.console.screen.say(format!("The bot made no move. {reason}"));
        let stops = if self.bot_games.note_fault() {
            "It has failed in three games in a row.".to_owned()
        } else if let Err(refusal) = actions::send_keyword(self.driver, Keyword::Resign) {
            refusal.to_string()
        } else {
            return Ok(None);
        };
        self.console.fail(format!("{stops} So the bot stops here."));
        Err(Quit)
    }

    /// Updates the open question, and drops what was typed before a new one. Call it before
    /// reporting the change that led to the question, so that nothing typed after that report is
    /// dropped.
    fn choose_question(&mut self) {
        let question = Question::now(self.driver, self.absence.overdue());
        if question != self.question && question.is_some() {
            self.console.keyboard.forget_type_ahead();
            self.move_input = MoveInput::default();
        }
        self.question = question;
    }

    fn report_changes(&mut self) {
        let screen = &mut self.console.screen;
        self.match_report.update(screen, self.driver);
        if let Some(tournament) = self.driver.connection().tournament() {
            self.tournament_report.update(screen, tournament, self.console.keyboard.is_terminal());
        }
        if let Some(warning) = self.clock_warning.warning(self.driver) {
            screen.say(warning);
        }
    }

    /// Shows an event. A refusal that ends the session is returned instead.
    fn show_event(&mut self, event: DriverEvent) -> Result<(), Refusal> {
        let screen = &mut self.console.screen;
        let connection = self.driver.connection();
        let is_final = connection.status() == Status::Stopped || !self.driver.has_entered();
        match (event, connection.state()) {
            (DriverEvent::Refused(refusal), _) if is_final => return Err(refusal),
            (DriverEvent::Refused(refusal), _) => screen.say(refusal),
            (DriverEvent::Lapsed(Action::Move { .. }), _) => screen.say("Your move came too late."),
            (DriverEvent::Reacted(mark, reaction), Some(state)) => {
                screen.say(match_text::reaction(state, mark, reaction));
            }
            (DriverEvent::Lapsed(_) | DriverEvent::Reacted(..), _) => {}
        }
        Ok(())
    }

    fn is_over(&self) -> bool {
        let connection = self.driver.connection();
        let is_over = match (connection.tournament(), connection.state()) {
            (Some(tournament), _) => {
                let status = tournament.you.as_ref().and_then(|you| you.status);
                // A person stays, in case the host plays it again.
                let is_done =
                    tournament.phase == Stage::Finished && !self.console.keyboard.is_terminal();
                is_done || status == Some(EntrantStatus::Removed)
            }
            // A tournament's game. A watcher is done when it ends, but an entrant is about to get
            // the tournament's message.
            (None, Some(state)) if state.series.is_one_game() => {
                state.you.is_none() && state.series.to_move().is_none()
            }
            (None, Some(state)) => state.series.phase() == Phase::Ended && state.next.is_none(),
            (None, None) => false,
        };
        is_over || connection.status() == Status::Stopped
    }
}
