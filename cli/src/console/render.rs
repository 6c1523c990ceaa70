//! Boards and QR codes as text.

use qrcodegen::{QrCode, QrCodeEcc};
use tictactoe_core::rules::{AnyGame, Point, Rules, Ultimate, Vanishing};
use tictactoe_core::{Cell, Mark, Outcome};

/// How many moves before vanishing's limit the countdown starts.
const FEW_MOVES: usize = 10;
/// The light border that the QR standard asks for, in modules.
const QUIET_ZONE: i32 = 4;

/// Draws the board, with its rows and columns numbered.
pub fn board(game: &AnyGame) -> String {
    if let AnyGame::Classic(game) = game {
        return game.board().display_board();
    }
    let side = game.variant().side();
    let mut lines = vec![line(' ', ' ', (1..=side).map(digit))];
    for row in 1..=side {
        if matches!(row, 4 | 7) {
            lines.push("  ------+-------+------".into());
        }
        let points = Point::all(game.variant()).filter(|point| point.row() == row);
        lines.push(line(digit(row), '|', points.map(|point| symbol(game, point))));
    }
    lines.join("\n")
}

/// The sentences under the board: what vanishes next, which small boards are won, where to play.
pub fn notes(game: &AnyGame) -> Vec<String> {
    match game {
        AnyGame::Vanishing(game) => vanishing_notes(game),
        AnyGame::Ultimate(game) => ultimate_notes(game),
        _ => Vec::new(),
    }
}

/// Draws a QR code with two rows of modules to a line and the light ones filled in. There are no
/// lines if the text is too long.
pub fn qr_code(text: &str) -> Vec<String> {
    let Ok(code) = QrCode::encode_text(text, QrCodeEcc::Low) else { return Vec::new() };
    let span = -QUIET_ZONE..code.size() + QUIET_ZONE;
    let block = |x, y| match (code.get_module(x, y), code.get_module(x, y + 1)) {
        (false, false) => '█',
        (false, true) => '▀',
        (true, false) => '▄',
        (true, true) => ' ',
    };
    span.clone().step_by(2).map(|y| span.clone().map(|x| block(x, y)).collect()).collect()
}

fn line(label: char, divider: char, symbols: impl Iterator<Item = char>) -> String {
    let mut line = String::from(label);
    for (column, symbol) in symbols.enumerate() {
        if matches!(column, 3 | 6) {
            line.extend([' ', divider]);
        }
        line.extend([' ', symbol]);
    }
    line
}

fn digit(number: u8) -> char {
    char::from(b'0' + number)
}

fn symbol(game: &AnyGame, point: Point) -> char {
    let vanishing = game.vanishing().filter(|game| game.outcome().is_none());
    let goes_next = |mark| vanishing.and_then(|it| it.next_to_vanish(mark)) == Some(point.cell());
    match game.mark_at(point) {
        Some(Mark::X) if goes_next(Mark::X) => 'x',
        Some(Mark::O) if goes_next(Mark::O) => 'o',
        Some(Mark::X) => 'X',
        Some(Mark::O) => 'O',
        None if game.variant().has_small_boards() && game.check(point).is_ok() => '*',
        None => '.',
    }
}

fn vanishing_notes(game: &Vanishing) -> Vec<String> {
    if game.outcome().is_some() {
        return Vec::new();
    }
    let goes_next = |mark| Some(format!("{mark} at {}", game.next_to_vanish(mark)?));
    let going: Vec<_> = Mark::BOTH.into_iter().filter_map(goes_next).collect();
    let going = (!going.is_empty()).then(|| format!("Next to vanish: {}.", going.join("; ")));
    let left = game.moves_left();
    let limit = (left <= FEW_MOVES).then(|| format!("Moves left before a tie: {left}."));
    going.into_iter().chain(limit).collect()
}

fn ultimate_notes(game: &Ultimate) -> Vec<String> {
    let mut notes = Vec::new();
    for (label, outcome) in [
        ("Boards won by X", Outcome::Win(Mark::X)),
        ("Boards won by O", Outcome::Win(Mark::O)),
        ("Boards tied", Outcome::Tie),
    ] {
        let boards = Cell::all().filter(|&board| game.small_outcome(board) == Some(outcome));
        let names: Vec<_> = boards.map(board_name).collect();
        notes.extend((!names.is_empty()).then(|| format!("{label}: {}.", names.join(", "))));
    }
    notes.extend(game.to_move().map(|mark| match game.forced_board() {
        Some(board) => {
            let span = |third: u8| format!("{} to {}", third * 3 - 2, third * 3);
            let name = board_name(board);
            let rows = span(board.row());
            let columns = span(board.col());
            format!("{mark} must play in the {name} board: rows {rows}, columns {columns}.")
        }
        None => format!("{mark} may play in any open board."),
    }));
    notes
}

fn board_name(board: Cell) -> &'static str {
    const NAMES: [[&str; 3]; 3] = [
        ["top left", "top", "top right"],
        ["left", "centre", "right"],
        ["bottom left", "bottom", "bottom right"],
    ];
    NAMES[usize::from(board.row() - 1)][usize::from(board.col() - 1)]
}
