//! The real trainer, on a few short games.
#![cfg(test)]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

fn train(folder: &Path, rounds: u32) -> Output {
    let options = format!("--rounds {rounds} --games 20 --nodes 20 --passes 1 --no-line boards");
    Command::new(env!("CARGO_BIN_EXE_train")).arg(folder).args(options.split(' ')).output().unwrap()
}

/// The weights after some more rounds.
fn weights(folder: &Path, rounds: u32) -> Vec<u8> {
    assert!(train(folder, rounds).status.success());
    fs::read(folder.join("boards.bin")).unwrap()
}

#[test]
fn going_on_from_a_folder_gives_the_same_weights_as_never_stopping() {
    let stopped = TempDir::new().unwrap();
    let unbroken = TempDir::new().unwrap();
    let halfway = weights(stopped.path(), 2);
    let resumed = weights(stopped.path(), 1);
    assert!(resumed != halfway);
    assert!(resumed == weights(unbroken.path(), 3));
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let folder = TempDir::new().unwrap();
    let model = folder.path().join("boards-model.json");
    fs::write(&model, "[0.5]").unwrap();
    let said = String::from_utf8(train(folder.path(), 1).stderr).unwrap();
    assert!(said.contains("boards-model.json is for another network"), "{said}");
    assert_eq!(fs::read_to_string(model).unwrap(), "[0.5]");
}
