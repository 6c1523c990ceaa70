//! Reads JSON one level at a time. Nothing recurses on the text, so no depth can use up the stack,
//! and a field that is not asked for is only passed over.

use crate::rules::Variant;
use crate::{Mark, PerMark, RoomCode};

/// The text of one value, not yet looked into.
#[derive(Clone, Copy)]
pub struct Json<'a>(&'a str);

/// An object's names and values, in turn.
pub struct Object<'a>(Vec<Json<'a>>);

/// What can be read from a JSON value.
pub trait FromJson: Sized {
    /// `None` if the value has another form.
    fn from_json(json: Json) -> Option<Self>;
}

/// Reads a whole text, ignoring fields that it does not know.
pub fn read<T: FromJson>(text: &str) -> Option<T> {
    T::from_json(Json::new(text))
}

impl<'a> Json<'a> {
    /// The value that is the whole of a text.
    pub fn new(text: &'a str) -> Json<'a> {
        Json(text.trim_ascii())
    }

    /// The value as an object, if it is one.
    pub fn object(self) -> Option<Object<'a>> {
        self.pieces(b'{', b'}').filter(|pieces| pieces.len().is_multiple_of(2)).map(Object)
    }

    /// The one of `all` that has this value as its name.
    pub fn one_of<T: Copy>(self, all: &[(&str, T)]) -> Option<T> {
        all.iter().find(|(name, _)| self.quoted() == Some(name)).map(|(_, value)| *value)
    }

    /// What stands between the quotes of a string, with its escapes.
    pub fn quoted(self) -> Option<&'a str> {
        self.0.strip_prefix('"')?.strip_suffix('"')
    }

    /// What stands between two brackets, parted at each comma and colon of its own.
    fn pieces(self, open: u8, close: u8) -> Option<Vec<Json<'a>>> {
        let inside = self.0.strip_prefix(char::from(open))?.strip_suffix(char::from(close))?;
        let (mut pieces, mut start) = (Vec::new(), 0);
        let (mut depth, mut in_string, mut is_escaped) = (0_usize, false, false);
        for (at, byte) in inside.bytes().enumerate() {
            match byte {
                _ if is_escaped => is_escaped = false,
                b'\\' => is_escaped = true,
                b'"' => in_string = !in_string,
                _ if in_string => {}
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.checked_sub(1)?,
                b',' | b':' if depth == 0 => {
                    pieces.push(Json::new(inside.get(start..at)?));
                    start = at + 1;
                }
                _ => {}
            }
        }
        let last = Json::new(inside.get(start..)?);
        if start > 0 || !last.0.is_empty() {
            pieces.push(last);
        }
        (depth == 0 && !in_string).then_some(pieces)
    }
}

impl<'a> Object<'a> {
    /// A field's value. One that is missing counts as `null`.
    pub fn get<T: FromJson>(&self, name: &str) -> Option<T> {
        T::from_json(self.field(name))
    }

    /// Whether a field is there and `true`.
    pub fn flag(&self, name: &str) -> bool {
        self.get(name) == Some(true)
    }

    /// A field's value, not yet looked into.
    pub fn field(&self, name: &str) -> Json<'a> {
        let mut pieces = self.0.iter();
        while let (Some(other), Some(value)) = (pieces.next(), pieces.next()) {
            if other.quoted() == Some(name) {
                return *value;
            }
        }
        Json("null")
    }
}

impl FromJson for bool {
    fn from_json(json: Json) -> Option<bool> {
        json.0.parse().ok()
    }
}

impl FromJson for u32 {
    fn from_json(json: Json) -> Option<u32> {
        json.0.parse().ok()
    }
}

impl FromJson for u8 {
    fn from_json(json: Json) -> Option<u8> {
        u32::from_json(json)?.try_into().ok()
    }
}

impl FromJson for String {
    fn from_json(json: Json) -> Option<String> {
        let (mut text, mut rest) = (String::new(), json.quoted()?.chars());
        while let Some(c) = rest.next() {
            text.push(match c {
                '"' => return None,
                '\\' => unescape(&mut rest)?,
                c => c,
            });
        }
        Some(text)
    }
}

impl<T: FromJson> FromJson for Option<T> {
    fn from_json(json: Json) -> Option<Option<T>> {
        if json.0 == "null" { Some(None) } else { T::from_json(json).map(Some) }
    }
}

impl<T: FromJson> FromJson for Vec<T> {
    fn from_json(json: Json) -> Option<Vec<T>> {
        let mut items = Vec::new();
        for piece in json.pieces(b'[', b']')? {
            items.push(T::from_json(piece)?);
        }
        Some(items)
    }
}

/// A row and a column.
impl FromJson for (u8, u8) {
    fn from_json(json: Json) -> Option<(u8, u8)> {
        let [row, col] = Vec::from_json(json)?[..] else { return None };
        Some((row, col))
    }
}

/// A row, a column and a share.
impl FromJson for (u8, u8, u8) {
    fn from_json(json: Json) -> Option<(u8, u8, u8)> {
        let [row, col, share] = Vec::from_json(json)?[..] else { return None };
        Some((row, col, share))
    }
}

impl<T: FromJson> FromJson for PerMark<T> {
    fn from_json(json: Json) -> Option<PerMark<T>> {
        let json = json.object()?;
        Some(PerMark { x: json.get("X")?, o: json.get("O")? })
    }
}

impl FromJson for Mark {
    fn from_json(json: Json) -> Option<Mark> {
        Mark::parse(json.quoted()?)
    }
}

impl FromJson for Variant {
    fn from_json(json: Json) -> Option<Variant> {
        Variant::parse(json.quoted()?)
    }
}

impl FromJson for RoomCode {
    fn from_json(json: Json) -> Option<RoomCode> {
        json.quoted()?.parse().ok()
    }
}

/// The character that a backslash and what follows it stand for.
fn unescape(rest: &mut std::str::Chars) -> Option<char> {
    Some(match rest.next()? {
        c @ ('"' | '\\' | '/') => c,
        'b' => '\u{8}',
        'f' => '\u{c}',
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        'u' => {
            let first = utf16_unit(rest)?;
            let is_half = char::from_u32(first.into()).is_none();
            let has_second = is_half && rest.next()? == '\\' && rest.next()? == 'u';
            let second = if has_second { utf16_unit(rest)? } else { 0 };
            char::decode_utf16([first, second]).next()?.ok()?
        }
        _ => return None,
    })
}

fn utf16_unit(rest: &mut std::str::Chars) -> Option<u16> {
    (0..4).try_fold(0, |unit: u16, _| Some(unit << 4 | rest.next()?.to_digit(16)? as u16))
}
