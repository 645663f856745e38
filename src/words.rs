//! Helps to word messages.

/// The known name that `typed` most resembles.
pub fn nearest<Name: AsRef<str>>(
    typed: &str,
    known: impl IntoIterator<Item = Name>,
) -> Option<Name> {
    let typed = typed.to_lowercase();
    let distance = |name: &Name| {
        let name = name.as_ref().to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&typed, &name);
        // Edits alone favour short names; Jaro-Winkler rewards a shared start.
        -(edits + strsim::jaro_winkler(&typed, &name))
    };
    known
        .into_iter()
        .map(|name| (distance(&name), name))
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// A count with its thousands apart: `1,224`.
pub fn grouped(count: usize) -> String {
    indicatif::HumanCount(count as u64).to_string()
}

/// A count with its noun: `1 triangle`, `1,224 triangles`.
pub fn counted(count: usize, one: &str, many: &str) -> String {
    format!("{} {}", grouped(count), if count == 1 { one } else { many })
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_the_name_that_was_meant() {
        let keys = ["bounce.phase", "bounce.period", "grid.rows"];
        assert_eq!(nearest("bounce.peroid", keys), Some("bounce.period"));
        assert_eq!(nearest("SQTR", ["sin", "sqrt", "cbrt"]), Some("sqrt"));
    }

    #[test]
    fn counts_agree_with_their_nouns() {
        assert_eq!(counted(1, "vertex", "vertices"), "1 vertex");
        assert_eq!(counted(1224, "vertex", "vertices"), "1,224 vertices");
    }
}
