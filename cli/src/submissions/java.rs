//! The names that Java's tools must be given, which a download does not keep.

/// The class that a source file is to be named after: its public one, if it has one.
pub fn public_class(text: &str) -> Option<&str> {
    outer_classes(text).find(|class| class.is_public).map(|class| class.name)
}

/// The full name of the class that has `main`.
pub fn main_class(text: &str) -> Option<String> {
    let main = text.find("void main")?;
    let class = outer_classes(&text[..main]).last()?.name;
    let package =
        text.lines().find_map(|line| line.trim().strip_prefix("package ")?.split(';').next());
    Some(package.map_or(class.to_owned(), |package| format!("{}.{class}", package.trim())))
}

struct Class<'a> {
    name: &'a str,
    is_public: bool,
}

/// Those that are declared outside any braces.
fn outer_classes(text: &str) -> impl Iterator<Item = Class<'_>> {
    let mut depth = 0;
    let code = text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
    code.filter_map(move |line| {
        let is_outside = depth <= 0;
        depth += line.matches('{').count() as i64 - line.matches('}').count() as i64;
        if is_outside { declared_by(line.split('{').next()?) } else { None }
    })
}

fn declared_by(line: &str) -> Option<Class<'_>> {
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '$');
    let words = Vec::from_iter(words.filter(|word| !word.is_empty()));
    let keyword =
        words.iter().position(|it| ["class", "interface", "enum", "record"].contains(it))?;
    Some(Class { name: words.get(keyword + 1)?, is_public: words[..keyword].contains(&"public") })
}
