//! Asks questions on the screen, and reads the answers from the keyboard.

use std::fmt::Display;
use std::io;

use tictactoe_core::identity::fold_to_ascii;

use super::keyboard::Keyboard;
use super::quit::Quit;
use super::screen::Screen;

/// The program's input and output.
pub struct Console {
    pub screen: Screen,
    pub keyboard: Keyboard,
    /// Whether stopping now would be a failure, which a script needs to see in the exit code.
    pub has_failed: bool,
}

impl Console {
    /// Opens the console. If it is not attended it reads no input: a question takes its default, or
    /// else gives [`Quit`].
    pub fn open(is_attended: bool) -> io::Result<Console> {
        let keyboard = if is_attended { Keyboard::open()? } else { Keyboard::unattended()? };
        Ok(Console { screen: Screen::open(), keyboard, has_failed: false })
    }

    /// Says what went wrong. It counts as a failure until the player answers another question.
    pub fn fail(&mut self, reason: impl Display) {
        self.screen.say(reason);
        self.has_failed = true;
    }

    /// Repeats `prompt` until `read` accepts the answer, giving the reason each time it does not.
    pub async fn ask<T, Reason: Display>(
        &mut self,
        prompt: &str,
        read: impl Fn(&str) -> Result<T, Reason>,
    ) -> Result<T, Quit> {
        if !self.keyboard.is_attended() {
            return Err(Quit);
        }
        loop {
            self.screen.prompt(prompt);
            self.screen.check_open()?;
            let line = self.keyboard.line().await?;
            self.screen.answered();
            match line.as_deref().map(&read) {
                Ok(Ok(answer)) => {
                    self.has_failed = false;
                    return Ok(answer);
                }
                Ok(Err(reason)) => self.screen.say(reason),
                Err(unreadable) => self.screen.say(unreadable),
            }
        }
    }

    /// Asks with a default, which a bare Enter takes.
    pub async fn ask_or<T: Clone + Display, Reason: Display>(
        &mut self,
        label: &str,
        default: T,
        read: impl Fn(&str) -> Result<T, Reason>,
    ) -> Result<T, Quit> {
        if !self.keyboard.is_attended() && !self.has_failed {
            return Ok(default);
        }
        let read = |text: &str| if text.is_empty() { Ok(default.clone()) } else { read(text) };
        self.ask(&format!("{label} [{default}]: "), read).await
    }

    /// Asks for yes or no. Nothing else means either.
    pub async fn confirm(&mut self, question: &str) -> Result<bool, Quit> {
        self.ask(&format!("{question} (y/n) "), yes_or_no).await
    }

    /// Waits, while no question is open, for a line that `read` accepts. A terminal's other lines
    /// are dropped and answered with `reminder`; a pipe's are left for the next question.
    pub async fn idle<T>(
        &mut self,
        reminder: &str,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Quit> {
        loop {
            self.screen.check_open()?;
            match self.keyboard.unprompted_line(&read).await? {
                Some(taken) => return Ok(taken),
                None => self.screen.say(reminder),
            }
        }
    }

    /// Waits for `work`, which Ctrl-C cuts short.
    pub async fn wait_for<T>(&mut self, work: impl Future<Output = T>) -> Result<T, Quit> {
        tokio::select! {
            done = work => Ok(done),
            quit = self.keyboard.interrupted() => Err(quit),
        }
    }
}

/// Reads the answer to a question that ends in `(y/n)`.
pub fn yes_or_no(text: &str) -> Result<bool, &'static str> {
    match words(text).join("").as_str() {
        "y" | "yes" | "playagain" => Ok(true),
        "n" | "no" | "funtimes" => Ok(false),
        _ => Err("Please answer y or n."),
    }
}

/// The words of an answer, in lower case and with full-width letters made plain.
pub fn words(text: &str) -> Vec<String> {
    let word = |word: &str| word.chars().map(|c| fold_to_ascii(c).to_ascii_lowercase()).collect();
    text.split_whitespace().map(word).collect()
}
