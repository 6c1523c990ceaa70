//! The command line.

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser};
use engine::{Strength, USUAL_THINK_MS};
use tictactoe_core::identity::RoomAddress;
use tictactoe_core::rules::Variant;
use tictactoe_core::series::Settings;
use tictactoe_core::{InviteError, Mark, Name};

use crate::address::{AddressOptions, with_plain_digits};
use crate::name;

/// Tic-tac-toe in a terminal: at one keyboard, between two machines or against a browser.
#[derive(Parser)]
#[command(name = "tictactoe", version, propagate_version = true)]
#[command(after_help = "An option replaces its question. Type quit or press Ctrl-C to stop.")]
pub enum Mode {
    /// Play one game at this keyboard, against a friend or the computer
    Local {
        /// The game: classic, vanishing or ultimate
        #[arg(long, value_parser = variant, default_value = "classic")]
        variant: Variant,
        #[command(flatten)]
        bot: Bot,
        /// Your mark against the computer: x, which moves first, or o
        #[arg(long = "as", value_parser = mark, default_value = "x", requires = "computer")]
        mark: Mark,
    },
    /// Call player 2 or a relay, and play X
    Player1 {
        #[command(flatten)]
        address: AddressOptions,
        /// Your name: up to 20 letters and digits
        #[arg(long, value_parser = name::read)]
        name: Option<Name>,
        /// The game: classic, vanishing or ultimate [default: player 2's, or on a relay classic]
        #[arg(long, value_parser = variant)]
        variant: Option<Variant>,
        #[command(flatten)]
        bot: Bot,
    },
    /// Host a match for a terminal or a browser, and play O
    Player2 {
        #[command(flatten)]
        address: AddressOptions,
        /// Your name: up to 20 letters and digits
        #[arg(long, value_parser = name::read, default_value = "player2")]
        name: Name,
        /// The game: classic, vanishing or ultimate
        #[arg(long, value_parser = variant, default_value = "classic")]
        variant: Variant,
        #[command(flatten)]
        bot: Bot,
    },
    /// Make a private room on a relay, show its link and QR code, and play X
    Invite {
        #[command(flatten)]
        address: AddressOptions,
        /// Your name: up to 20 letters and digits
        #[arg(long, value_parser = name::read)]
        name: Option<Name>,
        /// The game: classic, vanishing or ultimate
        #[arg(long, value_parser = variant, default_value = "classic")]
        variant: Variant,
        /// The time for each move, after which the game is lost
        #[arg(long, value_name = "SECONDS", value_parser = clock)]
        clock: Option<u32>,
        #[command(flatten)]
        bot: Bot,
    },
    /// Take a seat by its invite or its private link, or enter a tournament
    Join {
        #[command(flatten)]
        target: Target,
        /// Your name: up to 20 letters and digits
        #[arg(long, value_parser = name::read)]
        name: Option<Name>,
        #[command(flatten)]
        bot: Bot,
    },
    /// Follow a match or a tournament without playing
    Watch {
        #[command(flatten)]
        target: Target,
    },
}

/// A room or a tournament.
#[derive(Args)]
pub struct Target {
    /// The link, such as https://example.org/#room=K7QM2XAB, or the code alone with a host. Words
    /// around either are passed over
    #[arg(required = true)]
    link: Vec<String>,
    #[command(flatten)]
    pub address: AddressOptions,
}

/// Whether the computer plays, and how.
#[derive(Args, Clone, Copy)]
pub struct Bot {
    /// The computer plays, against you in `local` and in your place elsewhere: easy, medium or
    /// hard, which is also called perfect except in ultimate; or a level from 1 to 10
    #[arg(long, value_name = "LEVEL", value_parser = level)]
    pub computer: Option<LevelOption>,
    /// The most that hard thinks about a move of ultimate, in milliseconds
    #[arg(long, value_name = "MS", value_parser = think, requires = "computer")]
    #[arg(default_value_t = USUAL_THINK_MS)]
    pub think: u64,
}

/// The value of `--computer`.
#[derive(Clone, Copy)]
pub struct LevelOption {
    pub strength: Strength,
    /// Whether it was called `perfect`, which only a solved game can be played at.
    is_perfect: bool,
}

impl Mode {
    /// Reads the command line, or exits with what is wrong with it.
    pub fn read() -> Mode {
        let mode = Mode::parse();
        let level = mode.bot().and_then(|bot| bot.computer);
        let unsolved = mode.variant().filter(|it| !it.is_solved()).map(Variant::as_str);
        if let Some(game) = unsolved.filter(|_| level.is_some_and(|it| it.is_perfect)) {
            let message =
                format!("nobody plays {game} perfectly: use --computer easy, medium or hard");
            Mode::command().error(ErrorKind::ArgumentConflict, message).exit();
        }
        if let Mode::Join { target, .. } | Mode::Watch { target } = &mode
            && let Err(problem) = target.room()
        {
            Mode::command().error(ErrorKind::ValueValidation, problem).exit();
        }
        mode
    }

    pub fn bot(&self) -> Option<Bot> {
        match self {
            Mode::Local { bot, .. }
            | Mode::Player1 { bot, .. }
            | Mode::Player2 { bot, .. }
            | Mode::Invite { bot, .. }
            | Mode::Join { bot, .. } => Some(*bot),
            Mode::Watch { .. } => None,
        }
    }

    fn variant(&self) -> Option<Variant> {
        match self {
            Mode::Local { variant, .. }
            | Mode::Player2 { variant, .. }
            | Mode::Invite { variant, .. } => Some(*variant),
            Mode::Player1 { variant, .. } => *variant,
            Mode::Join { .. } | Mode::Watch { .. } => None,
        }
    }
}

fn level(text: &str) -> Result<LevelOption, &'static str> {
    let strength = Strength::parse(&with_plain_digits(text), Variant::Classic);
    let strength = strength.ok_or("expected easy, medium or perfect (or hard), or 1 to 10")?;
    Ok(LevelOption { strength, is_perfect: text.trim().eq_ignore_ascii_case("perfect") })
}

fn variant(text: &str) -> Result<Variant, &'static str> {
    Variant::parse(text.trim()).ok_or("expected classic, vanishing or ultimate")
}

fn mark(text: &str) -> Result<Mark, &'static str> {
    Mark::parse(text.trim()).ok_or("expected x or o")
}

fn think(text: &str) -> Result<u64, &'static str> {
    let milliseconds = with_plain_digits(text).parse().ok();
    milliseconds.filter(|ms| (1..=3_600_000).contains(ms)).ok_or("expected 1 to 3600000")
}

fn clock(text: &str) -> Result<u32, String> {
    let (range, seconds) = (Settings::MOVE_SECONDS, with_plain_digits(text).parse().ok());
    let expected = format!("expected {} to {}", range.start(), range.end());
    seconds.filter(|seconds| range.contains(seconds)).ok_or(expected)
}

impl Target {
    /// Reads the link or the code. A text with a slash was meant as a link, so it gets a link's error.
    pub fn room(&self) -> Result<RoomAddress, InviteError> {
        let text = self.link.join(" ");
        match text.parse::<tictactoe_core::Invite>() {
            Err(problem) if text.contains('/') => Err(problem),
            _ => text.parse(),
        }
    }
}
