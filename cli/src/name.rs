//! The name that the player goes by.

use std::cell::RefCell;

use tictactoe_core::{Name, NameError};

use crate::console::{Console, Quit};

/// The name from the command line, or else from the player.
pub async fn ask(console: &mut Console, given: Option<Name>) -> Result<String, Quit> {
    match given {
        Some(name) => Ok(name.to_string()),
        None if !console.keyboard.is_attended() => Ok("Computer".into()),
        None => ask_offering_repairs(console).await.map(|name| name.to_string()),
    }
}

/// Reads the value of `--name`.
pub fn read(text: &str) -> Result<Name, String> {
    text.parse().map_err(|reason: NameError| match Name::suggest(text) {
        Some(repaired) => format!("{reason} Try {repaired}."),
        None => reason.to_string(),
    })
}

/// Asks for a name, and offers a corrected form of a refused one, which Enter accepts. Only a
/// terminal gets the offer, since a script's empty line is not an answer to it.
async fn ask_offering_repairs(console: &mut Console) -> Result<Name, Quit> {
    let is_terminal = console.keyboard.is_terminal();
    let offer = RefCell::new(None);
    let read = |text: &str| {
        let offered = offer.replace(if is_terminal { Name::suggest(text) } else { None });
        match (text.parse::<Name>(), offered, offer.borrow().as_ref()) {
            (Ok(name), _, _) | (Err(NameError::Empty), Some(name), _) => Ok(name),
            (Err(reason), _, Some(name)) => Err(format!("{reason} Press Enter to be {name}.")),
            (Err(reason), _, None) => Err(reason.to_string()),
        }
    };
    console.ask("Name: ", read).await
}
