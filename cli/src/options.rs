//! The command line.

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser};
use engine::USUAL_THINK_MS;
use tictactoe_core::identity::RoomAddress;
use tictactoe_core::rules::Variant;
use tictactoe_core::{InviteError, Mark, Name};

use crate::address::AddressOptions;
use tictactoe_core::series::Clock;

use crate::bot::BotCommand;
use crate::league::LeagueOptions;
use crate::name;
use crate::values::{LevelOption, clock, level, mark, milliseconds, variant};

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
        automatic: Automatic,
        /// Your mark against the computer: x, which moves first, or o
        #[arg(long = "as", value_parser = mark, default_value = "x", requires = "player")]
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
        automatic: Automatic,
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
        automatic: Automatic,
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
        /// The seconds for each move, or as in 3+2 the minutes for the game and the seconds that a move adds
        #[arg(long, value_name = "TIME", value_parser = clock)]
        clock: Option<Clock>,
        #[command(flatten)]
        automatic: Automatic,
    },
    /// Take a seat by its invite or its private link, or enter a tournament
    Join {
        #[command(flatten)]
        target: Target,
        /// Your name: up to 20 letters and digits
        #[arg(long, value_parser = name::read)]
        name: Option<Name>,
        #[command(flatten)]
        automatic: Automatic,
    },
    /// Follow a match or a tournament without playing
    Watch {
        #[command(flatten)]
        target: Target,
    },
    /// Play bots against each other or the computer, and rank or mark them
    League(LeagueOptions),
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

/// Whether the computer or a bot plays, and how.
#[derive(Args)]
pub struct Automatic {
    /// The computer plays, against you in `local` and in your place elsewhere: easy, medium or
    /// hard, which is also called perfect except in ultimate; or a level from 1 to 10
    #[arg(long, value_name = "LEVEL", value_parser = level, group = "player")]
    pub computer: Option<LevelOption>,
    /// A program plays in the same way: it reads a line of JSON for each turn, and writes a row and
    /// a column. Put codingame: before a bot that was written for CodinGame
    #[arg(long, value_name = "COMMAND", group = "player")]
    pub bot: Option<BotCommand>,
    /// Runs the bot unconfined, with all your rights
    #[arg(long, requires = "bot")]
    pub trust: bool,
    /// The most that hard thinks about a move of ultimate, or that a bot is told it has, in
    /// milliseconds
    #[arg(long, value_name = "MS", value_parser = milliseconds, requires = "player")]
    #[arg(default_value_t = USUAL_THINK_MS)]
    pub think: u64,
}

impl Mode {
    /// Reads the command line, or exits with what is wrong with it.
    pub fn read() -> Mode {
        let mode = Mode::parse();
        let level = mode.automatic().and_then(|it| it.computer);
        let conflict = match (&mode, level.zip(mode.variant())) {
            (Mode::League(options), _) => options.check().err(),
            (_, Some((level, variant))) => level.check(variant).err(),
            _ => None,
        };
        if let Some(conflict) = conflict {
            Mode::command().error(ErrorKind::ArgumentConflict, conflict).exit();
        }
        if let Mode::Join { target, .. } | Mode::Watch { target } = &mode
            && let Err(problem) = target.room()
        {
            Mode::command().error(ErrorKind::ValueValidation, problem).exit();
        }
        mode
    }

    pub fn automatic(&self) -> Option<&Automatic> {
        match self {
            Mode::Local { automatic, .. }
            | Mode::Player1 { automatic, .. }
            | Mode::Player2 { automatic, .. }
            | Mode::Invite { automatic, .. }
            | Mode::Join { automatic, .. } => Some(automatic),
            Mode::Watch { .. } | Mode::League(_) => None,
        }
    }

    fn variant(&self) -> Option<Variant> {
        match self {
            Mode::Local { variant, .. }
            | Mode::Player2 { variant, .. }
            | Mode::Invite { variant, .. } => Some(*variant),
            Mode::Player1 { variant, .. } => *variant,
            Mode::Join { .. } | Mode::Watch { .. } | Mode::League(_) => None,
        }
    }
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
