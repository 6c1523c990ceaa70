//! Sets of places in a 3×3 grid: the cells of a small board, or the boards of the large one.

use tictactoe_core::Cell;

/// One bit for each place, in reading order from the lowest.
pub type Set = u16;

/// All nine places.
pub const ALL: Set = 0o777;

/// The eight lines. In octal, each digit is a row.
pub const LINES: [Set; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static COMPLETIONS: [Set; 512] = {
    let mut table = [0; 512];
    let mut index = 0;
    while index < table.len() * LINES.len() {
        let set = index / LINES.len();
        let line = LINES[index % LINES.len()];
        let missing = line & !(set as Set);
        table[set] |= match missing.count_ones() {
            0 => ALL,
            1 => missing,
            _ => 0,
        };
        index += 1;
    }
    table
};

/// A cell's place in reading order, from 0.
pub fn place(cell: Cell) -> usize {
    usize::from((cell.row() - 1) * 3 + cell.col() - 1)
}

/// The places that, added to `set`, leave it with a line.
#[inline]
pub fn completions(set: Set) -> Set {
    COMPLETIONS[usize::from(set & ALL)]
}

/// Whether `set` has three in a line.
#[inline]
pub fn has_line(set: Set) -> bool {
    completions(set) & set != 0
}

/// The positions of the set bits, from the lowest.
#[inline]
pub fn members(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
