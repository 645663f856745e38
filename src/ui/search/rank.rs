//! How well a name answers what was typed into a search field.

use crate::order::Order;
use crate::platform::unicode::nfkd;

/// They say nothing of what is sought.
const SMALL_WORDS: &str = "a an and as at by can do for from how i in is it me my of on or the \
    this to with";
const ENDINGS: [&str; 5] = ["ion", "ing", "ed", "es", "s"];

/// What an item is found by.
pub struct Words<'a> {
    pub names: Vec<&'a str>,
    /// The texts that only mention things.
    pub mentions: Vec<&'a str>,
    /// Whether a misspelling may lead to it.
    pub forgives_slips: bool,
}

/// The best comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Match {
    Name,
    StartOfName,
    WordsOfName,
    WithinName,
    Mention,
    Misspelt,
    /// This many of the words are missing.
    Partial(usize),
}

/// The items that match, the best first, and otherwise in their own order.
pub fn ranked<T>(
    query: &str,
    items: impl IntoIterator<Item = T>,
    words: impl Fn(&T) -> Words<'_>,
) -> Vec<T> {
    let query = plain(query);
    let is_small = |word: &&str| SMALL_WORDS.split(' ').any(|small| small == *word);
    let (small, weighty): (Vec<_>, Vec<_>) = query.split(' ').partition(is_small);
    let typed = if weighty.is_empty() { small } else { weighty };
    let with_match = |item: T| Some((best_match(&query, &typed, words(&item))?, item));
    let mut found: Vec<_> = items.into_iter().filter_map(with_match).collect();
    found.order_by_key(|(quality, _)| *quality);
    // A guess is for when nothing better is found.
    let worst = found.first().map(|((best, _), _)| Match::Mention.max(*best));
    found.retain(|((quality, _), _)| Some(*quality) <= worst);
    found.into_iter().map(|(_, item)| item).collect()
}

/// With a number to part equals: the place of the name that matches, the length of misspelt names,
/// or how many words the names lack.
fn best_match(query: &str, typed: &[&str], words: Words) -> Option<(Match, usize)> {
    if words.names.is_empty() && words.mentions.first().is_some_and(|it| plain(it) == query) {
        return Some((Match::WithinName, 0));
    }
    let missing = |text: &str, is_like: fn(&str, &str) -> bool| {
        typed.iter().filter(|typed| !text.split(' ').any(|word| is_like(word, typed))).count()
    };
    let of_name = |name: &String| match () {
        () if name == query => Some(Match::Name),
        () if name.starts_with(query) => Some(Match::StartOfName),
        () if missing(name, is_akin) == 0 => Some(Match::WordsOfName),
        () => (query.len() > 2 && name.replace(' ', "").contains(&query.replace(' ', "")))
            .then_some(Match::WithinName),
    };
    let is_slip = |word: &str, typed: &str| {
        is_akin(word, typed) || strsim::damerau_levenshtein(word, typed) <= typed.len() / 4
    };
    let names: Vec<_> = words.names.into_iter().map(plain).collect();
    let all_names = names.join(" ");
    let of_names = names.iter().enumerate().filter_map(|(place, it)| Some((of_name(it)?, place)));
    of_names.min().or_else(|| {
        match missing(&format!("{all_names} {}", plain(&words.mentions.join(" "))), is_akin) {
            0 => Some((Match::Mention, 0)),
            _ if words.forgives_slips && missing(&all_names, is_slip) == 0 => {
                Some((Match::Misspelt, all_names.len()))
            }
            count if count < typed.len() => {
                Some((Match::Partial(count), missing(&all_names, is_akin)))
            }
            _ => None,
        }
    })
}

/// Whether a word starts with what was typed, or is another form of it: `rotation` for `rotate`.
fn is_akin(word: &str, typed: &str) -> bool {
    let is_form_of = |word: &str, other: &str| {
        stems(word).any(|stem| {
            matches!(other.strip_prefix(stem), Some("" | "e")) || stems(other).any(|it| it == stem)
        })
    };
    word.starts_with(typed) || is_form_of(word, typed) || is_form_of(typed, word)
}

fn stems(word: &str) -> impl Iterator<Item = &str> {
    ENDINGS.iter().filter_map(|ending| word.strip_suffix(ending)).filter(|stem| stem.len() > 2)
}

/// In small letters with no accents, and single spaces for all punctuation.
fn plain(text: &str) -> String {
    let letters: String =
        nfkd(text).replace(|accent| ('\u{300}'..='\u{36f}').contains(&accent), "");
    let letters = letters.to_lowercase().replace(['\'', '’'], "").replace("colour", "color");
    let words = letters.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}
