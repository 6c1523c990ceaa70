//! `--submissions`: from a course's download to the marks.
#![cfg(target_os = "linux")]

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::support::{League, Program, example};

const OPTIONS: &str = "--games 2 --move-ms 20000 --jobs 2 --against easy --submissions";
const NOBODY: &[&str] = &[];

/// A bot in C or Rust reads the first legal move, which begins this far after the field's name.
const C_BOT: &str = r#"#include <stdio.h>
#include <string.h>
#include "skip.h"
int main(void) {
    static char line[9999];
    if (!fopen("book.txt", "r")) return 1;
    while (fgets(line, sizeof line, stdin)) {
        char *move = strstr(line, "legal") + skip();
        printf("%c %c\n", move[0], move[2]);
        fflush(stdout);
    }
}"#;
const RUST_BOT: &str = r#"fn main() {
    for line in std::io::stdin().lines().flatten() {
        println!("{}", line.split("legal").nth(1).unwrap()[4..7].replace(',', " "));
    }
}"#;

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Each name in the marks, and its problem.
fn marks_of(league: &League, download: &str) -> Vec<(String, String)> {
    league.start(&format!("{OPTIONS} {download}"), NOBODY).exits(0);
    league.marks()[1..].iter().map(|row| (row[0].clone(), row.last().unwrap().clone())).collect()
}

#[track_caller]
fn assert_marks(marks: &[(String, String)], expected: &[(&str, &str)]) {
    assert_eq!(
        Vec::from_iter(marks.iter().map(|it| &it.0)),
        Vec::from_iter(expected.iter().map(|it| it.0))
    );
    for ((name, problem), (_, words)) in marks.iter().zip(expected) {
        assert!(
            problem.contains(words) && problem.is_empty() == words.is_empty(),
            "{name}: {problem}"
        );
    }
}

#[test]
#[ignore = "needs every language: run scripts/test rust"]
fn a_shared_folder_in_every_language_is_built_and_played() {
    let league = League::new();
    let java = example("Starter.java").replace('\n', "\r\n");
    league.put("class/ada.java", format!("\u{FEFF}package course.week3;\n{java}"));
    league.put("class/bo/bo.cpp", example("starter.cpp"));
    league.put("class/bo/part.c", "int new;");
    league.put("class/Cy/src/play.c", C_BOT);
    league.put("class/Cy/src/skip.c", "int skip(void) { return 9; }");
    league.put("class/Cy/include/skip.h", "int skip(void);");
    league.put("class/Cy/test_skip.c", "int main(void) { return 1; }");
    league.put("class/Cy/book.txt", "");
    league.put("class/Cy/src/old/skip.c", "int skip(void) { return 0; }");
    league.put("class/di.rs", RUST_BOT);
    league.put("class/Ed.zip", zip(&[("week3/starter.mjs", example("starter.mjs").as_bytes())]));
    league.put("class/Flo/command.txt", "\u{FEFF}./run\r\n");
    league.put(
        "class/Flo/run",
        r#"#!/bin/sh
exec sed -u 's/.*"legal":..\(.\),\(.\).*/\1 \2/'"#,
    );
    league.put("class/Gus/bot.c", "int main(void) { return nothing; }");
    league.put("class/Hal/bot.js", "null.move;");
    league.put("class/README.txt", "");
    let expected = [
        ("ada", ""),
        ("bo", ""),
        ("Cy", ""),
        ("di", ""),
        ("Ed", ""),
        ("Flo", ""),
        ("Gus", "It does not build: bot.c:1:"),
        ("Hal", "TypeError: Cannot read properties of null"),
    ];
    assert_marks(&marks_of(&league, "class"), &expected);
    assert!(league.read("bots/Gus/index.html").contains("return nothing"));
    assert_eq!(std::fs::read_dir(league.beside("class/Cy")).unwrap().count(), 4);
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn moodles_and_canvass_names_are_read_and_each_entry_point_is_found() {
    let bot = example("starter.py");
    let bot = bot.as_bytes();
    let inner = zip(&[("code\\bot.py", bot), ("__MACOSX/code/._bot.py", b"\0")]);
    let download = zip(&[
        ("week3/Ada Lovelace_4711_assignsubmission_file/bot.py", bot),
        ("week3/Ada Lovelace_4712_assignsubmission_file_/work.zip", &zip(&[("again.zip", &inner)])),
        ("week3/Zoe\u{308}_7_assignsubmission_file_my_bot.py", bot),
        ("week3/Zoe\u{308}_7_assignsubmission_onlinetext/onlinetext.html", b"Sorry"),
        ("week3/007.py", bot),
        ("week3/easy.py", bot),
        (
            "week3/lovelaceada_LATE_1_90210_run-1.py",
            b"open('book-1.txt'); open('book.txt')\nimport my_brain",
        ),
        ("week3/lovelaceada_LATE_1_90211_my_brain-2.py", bot),
        ("week3/lovelaceada_LATE_1_90212_book-1.txt", b""),
        ("week3/Nested/src/bot.py", &[b"open('src/book.txt')\nimport src.part\n", bot].concat()),
        ("week3/Nested/src/book.txt", b""),
        ("week3/Nested/src/part.py", b""),
        ("week3/Nested/README", b""),
        ("week3/None.tar.gz", b""),
        ("week3/Trainer/bot.py", &[bot, b"\nif __name__ == '__main__': pass"].concat()),
        ("week3/Trainer/train.py", b"exit(input())\nimport bot"),
        ("week3/Twice/starter.py", bot),
        ("week3/Twice/solution/bot.py", bot),
        ("grades.csv", b""),
        ("week3/Syntax/bot.py", b"def f(:"),
        ("week3/Two/first.py", bot),
        ("week3/Two/second.py", bot),
    ]);
    let league = League::new();
    league.put("downloads/week3.zip", download);
    let expected = [
        ("'007", ""),
        ("Ada Lovelace 4711", ""),
        ("Ada Lovelace 4712", ""),
        ("easy (2)", ""),
        ("lovelaceada", ""),
        ("Nested", ""),
        ("None", "no entry point"),
        ("Syntax", "SyntaxError"),
        ("Trainer", ""),
        ("Twice", "solution/bot.py, starter.py could each be it"),
        ("Two", "first.py, second.py could each be it"),
        ("Zoë", ""),
    ];
    assert_marks(&marks_of(&league, "downloads"), &expected);
    assert!(league.read("bots/Nested/index.html").contains("<code>src/bot.py</code>"));
    let marks = league.marks();
    assert_eq!(marks[1][1..], marks[2][1..], "equal work gets equal marks");

    league.put("class/Zoë/my_bot.py", bot);
    league.put("class/Zoë/onlinetext.html", "Sorry");
    league.put("class/007.py", example("lookahead.py"));
    let said = league.start(&format!("{OPTIONS} class"), NOBODY).exits(0);
    assert!(said.contains("007 has changed") && said.contains("Going on after the 2 "), "{said}");
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_zip_past_a_limit_is_refused() {
    let league = League::new();
    let bot = example("starter.py");
    let escapes = zip(&[("../../escaped.py", bot.as_bytes())]);
    league.put("class/Escapes.zip", &escapes);
    league
        .put("class/Deep.zip", (0..4).fold(bot.into_bytes(), |inner, _| zip(&[("a.zip", &inner)])));
    league.put("class/Damaged.zip", "PK");
    // Its list of files claims 2 GB for one.
    let mut large = zip(&[("bot.py", b"")]);
    let entry = large.windows(4).position(|it| it == b"PK\x01\x02").unwrap();
    large[entry + 27] = 0x7F;
    league.put("class/Large.zip", large);
    let expected = [
        ("Damaged", "cannot be read"),
        ("Deep", "too deep"),
        ("Escapes", "leads outside"),
        ("Large", "too large"),
    ];
    assert_marks(&marks_of(&league, "class"), &expected);

    league.put("week3.zip", escapes);
    assert!(
        league.start(&format!("{OPTIONS} week3.zip"), NOBODY).exits(1).contains("leads outside")
    );
    assert!(league.start(&format!("{OPTIONS} ."), NOBODY).exits(1).contains("--out is inside"));
}

#[test]
fn a_compiler_that_is_missing_or_broken_stops_the_league_before_any_game() {
    let league = League::new();
    league.put("class/ada.cpp", example("starter.cpp"));
    let play = || {
        let mut command = league.command(&format!("{OPTIONS} class"), &["medium"]);
        command.env("PATH", league.beside("tools/bin"));
        Program::spawn(command).exits(1)
    };
    assert!(play().contains("it is in C++, which this machine lacks"));
    league.put("tools/bin/readme", "");
    std::os::unix::fs::symlink("/bin/false", league.beside("tools/bin/c++")).unwrap();
    assert!(play().contains("this machine cannot build any C++"));
    assert!(league.games().is_empty());
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_loss_that_the_machine_caused_does_not_outlast_its_cause() {
    let league = League::new();
    let venv = league.beside("tools");
    let made = std::process::Command::new("python3")
        .args(["-m", "venv", "--without-pip"])
        .arg(&venv)
        .status();
    assert!(made.unwrap().success());
    let start = |options: &str| {
        let mut command = league.command(
            &format!("{options} --move-ms 20000 --against easy --submissions class"),
            NOBODY,
        );
        command.env("PATH", venv.join("bin"));
        Program::spawn(command)
    };
    league
        .put("class/ada.py", format!("import helper\nopen('log', 'w')\n{}", example("starter.py")));
    assert!(start("--games 2").exits(0).contains("No module named 'helper'"));
    let version = std::fs::read_dir(venv.join("lib")).unwrap().next().unwrap().unwrap().path();
    std::fs::write(version.join("site-packages/helper.py"), "").unwrap();
    assert!(start("--games 2").exits(0).contains("an action was denied"));
    start("--games 2 --trust").exits(0);
    assert!(league.faults().is_empty());

    let mut running = start("--games 2000 --trust");
    running.expect("Going on after");
    std::fs::rename(&venv, league.beside("away")).unwrap();
    assert!(running.exits(1).contains("no bot is to blame"));
    assert!(league.faults().is_empty());
}
