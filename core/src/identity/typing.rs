//! Reads the digits, dashes and full-width letters of any keyboard as ASCII.

/// Where the digits of each script begin. Unicode keeps each set of ten together and in order.
const ZEROS: [u32; 77] = [
    0x30, 0x660, 0x6F0, 0x7C0, 0x966, 0x9E6, 0xA66, 0xAE6, 0xB66, 0xBE6, 0xC66, 0xCE6, 0xD66,
    0xDE6, 0xE50, 0xED0, 0xF20, 0x1040, 0x1090, 0x17E0, 0x1810, 0x1946, 0x19D0, 0x1A80, 0x1A90,
    0x1B50, 0x1BB0, 0x1C40, 0x1C50, 0xA620, 0xA8D0, 0xA900, 0xA9D0, 0xA9F0, 0xAA50, 0xABF0, 0xFF10,
    0x104A0, 0x10D30, 0x10D40, 0x11066, 0x110F0, 0x11136, 0x111D0, 0x112F0, 0x11450, 0x114D0,
    0x11650, 0x116C0, 0x116D0, 0x116DA, 0x11730, 0x118E0, 0x11950, 0x11BF0, 0x11C50, 0x11D50,
    0x11DA0, 0x11DE0, 0x11F50, 0x16130, 0x16A60, 0x16AC0, 0x16B50, 0x16D70, 0x1CCF0, 0x1D7CE,
    0x1D7D8, 0x1D7E2, 0x1D7EC, 0x1D7F6, 0x1E140, 0x1E2F0, 0x1E4F0, 0x1E5F1, 0x1E950, 0x1FBF0,
];

/// How far a full-width character's code is from that of its ASCII form.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// The ASCII form of a full-width character or of a digit of any script. Others stay as they are.
pub fn fold_to_ascii(typed: char) -> char {
    let code = u32::from(typed);
    let digit = ZEROS.iter().find_map(|&zero| char::from_digit(code.checked_sub(zero)?, 10));
    match typed {
        '\u{FF01}'..='\u{FF5E}' => char::from_u32(code - FULL_WIDTH_OFFSET).unwrap_or(typed),
        _ => digit.unwrap_or(typed),
    }
}

/// Whether a character only separates the groups of a code: a space, a dash, or something invisible
/// that came along when it was copied.
pub(super) fn is_separator(typed: char) -> bool {
    let is_dash =
        matches!(fold_to_ascii(typed), '-' | '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{30FC}');
    let is_invisible = matches!(typed,
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}');
    typed.is_whitespace() || is_dash || is_invisible
}

/// A name in a form that is the same whichever case it was typed in.
pub fn fold_case(name: &str) -> String {
    // By way of capitals, so that `ß` is `ss` and both sigmas are one.
    name.to_uppercase().to_lowercase()
}
