//! Input as people and their editors write it.

use crate::support::{self, Program};

const OFF_BOARD: &str = "Rows and columns go from 1 to 3.";

#[test]
fn spaces_line_ends_wide_digits_and_a_byte_order_mark_do_not_matter() {
    let mut game = Program::start("local");
    game.types("\u{FEFF}1\r\n 1 \r\n\t2 ,  1\r\n１，２\n02\u{A0}2\n1;3").end_input();
    game.ends_with("1 X X X\n2 O O .\n3 . . .\nX wins.\n");
}

#[test]
fn a_bad_row_or_column_gets_a_reason_and_the_same_question() {
    let long = "1".repeat(100_000);
    for (lead_in, prompt, hint, rest) in
        [("", "Row: ", "Type the row", "2 3\n"), ("2\n", "Column: ", "Type the column", "3\n")]
    {
        let mut game = Program::start("local");
        game.types(lead_in).expect(prompt);
        for (typed, reason) in [
            (&b"0"[..], OFF_BOARD),
            (b"-1", OFF_BOARD),
            (b"4", OFF_BOARD),
            (b"123456789012345678901234567890", OFF_BOARD),
            (b"two", hint),
            (b"", hint),
            (b"1.5", hint),
            (b"1 2 3", hint),
            (b"\xFF\xFE1", "That line is not UTF-8 text."),
            (long.as_bytes(), "That line is too long."),
        ] {
            let said = game.types(typed).types("\n").expect(prompt);
            assert!(said.trim().starts_with(reason) && said.trim().lines().count() == 1, "{said}");
        }
        game.types(rest).expect("X played row 2, column 3.");
    }
}

#[test]
fn a_bad_host_port_or_name_gets_a_reason_and_the_same_question() {
    let (_host, port) = support::player2();
    let mut ada = Program::start("player1");
    ada.expect("Host [127.0.0.1]: ");
    for host in ["my laptop", "3000", "[::1"] {
        ada.types(format!("{host}\n")).expect("192.168.1.20.\nHost [127.0.0.1]: ");
    }
    ada.types("\n").expect("Port [3000]: ");
    for port in ["0", "-1", "65536", "http"] {
        ada.types(format!("{port}\n")).expect("from 1 to 65535.\nPort [3000]: ");
    }
    ada.types(format!(" {port} \r\n")).expect("Name: ");
    ada.types("\n").expect("at least one letter or digit.\nName: ");
    ada.types("Ada L\n").expect("no spaces, symbols or emoji.\nName: ");
    ada.types("a".repeat(21) + "\n").expect("20 letters and digits at most.\nName: ");
    ada.types(" Jose\u{301} \nQuit\n").ends_with(&support::stats(
        "José",
        "nobody yet",
        [1, 0, 0, 0],
    ));
}

#[test]
fn a_host_with_a_port_skips_the_port_question() {
    for form in
        ["LocalHost:PORT", "127.0.0.1:PORT", "HTTP://127.0.0.1:PORT/", "ws://127.0.0.1:PORT/ws"]
    {
        let (_host, port) = support::player2();
        let typed = form.replace("PORT", &port.to_string());
        let output = Program::start("player1").types(typed + "\nAda\n").end_input().exits(0);
        assert!(output.contains("against player2") && !output.contains("Port ["), "{output}");
    }
}

#[test]
fn a_host_may_be_an_ipv6_address() {
    if std::net::TcpListener::bind("[::1]:0").is_err() {
        return eprintln!("skipped: this machine has no IPv6 loopback");
    }
    let mut host = Program::start("player2 --host ::1 --port 0");
    let port = host.listening_port();
    for typed in [format!("::1\n{port}\n"), format!("[::1]:{port}\n")] {
        Program::start("player1").types(typed).expect(&format!("Connected to ::1 port {port}."));
    }
}

#[test]
fn only_yes_and_no_answer_a_question_that_asks_for_them() {
    let (mut host, port) = support::player2();
    host.types("2 1\n2 2\n".repeat(2));
    let mut ada = support::player1(port);
    ada.types("1 1\n1 2\n1 3\n").expect("Play again? (y/n) ");
    for unclear in ["\n", "maybe\n", "yn\n"] {
        ada.types(unclear).expect("Please answer y or n.\nPlay again? (y/n) ");
    }
    ada.types(" YES \n1 1\n1 2\n1 3\nNo\n").ends_with(&support::stats("Ada", "Ada", [2, 2, 0, 0]));
}

#[test]
fn a_pipe_never_gets_colour() {
    let mut command = Program::command("local");
    command.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    let output = Program::spawn(command).types("2 2\n").end_input().exits(0);
    assert!(output.contains("2 . X .") && !output.contains('\x1b'), "{output:?}");
}

#[test]
fn digits_of_any_script_are_digits() {
    let mut game = Program::start("local");
    game.types("١،١\n२\n१\n۱ ۲\n๒、๒\n① ③\n").ends_with("1 X X X\n2 O O .\n3 . . .\nX wins.\n");

    let (_host, port) = support::player2();
    let arabic = |digit: char| char::from_u32(0x660 + digit.to_digit(10).unwrap()).unwrap();
    let port: String = port.to_string().chars().map(arabic).collect();
    Program::start("player1").types(format!("١٢٧.٠.٠.١\n{port}\nAda\n")).expect("against player2");
}

#[test]
fn play_again_and_fun_times_are_yes_and_no() {
    let (mut host, port) = support::player2();
    host.types("2 1\n2 2\n".repeat(2));
    let mut ada = support::player1(port);
    ada.types("1 1\n1 2\n1 3\nPlay Again\n1 1\n1 2\n1 3\n fun  TIMES\n");
    let output = ada.ends_with(&support::stats("Ada", "Ada", [2, 2, 0, 0]));
    assert!(
        output.contains("You won the match, 2 to 0.") && !output.contains("Please"),
        "{output}"
    );
}
