//! The parts of a link, as people type them and as mail and chat programs pass them on.

use std::borrow::Cow;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use super::{BEGIN, EMBED, END, Error, STEP, pack};
use crate::document::catalogue;
use crate::words::excerpt;

/// Chat programs end a link at many other signs, or take them for emphasis.
const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'/');

/// A link with more letters than this may be broken across the lines of a mail.
const SAFE_FROM_CUTS: usize = 64;

#[derive(Default)]
pub struct Address {
    /// A built-in's name, a pack, or nothing.
    pub head: String,
    pub pairs: Vec<(String, String)>,
    pub is_embedded: bool,
}

/// Whether a text is meant as a link, and not as a mesh or a file's name.
pub fn is_link(text: &str) -> bool {
    let text = text.trim_start_matches(is_opening);
    let word = text.split(char::is_whitespace).next().unwrap_or_default();
    let head = word.strip_prefix('#').unwrap_or(word).split('&').next().unwrap_or_default();
    // An OBJ file may start with a comment such as `#cube`.
    let is_typed = word.contains('&') || word.starts_with('#') && word == text.trim_end();
    has_scheme(word)
        || word.contains(".html#")
        || pack::parts(head)
            .is_some_and(|(_, data)| data.len() > "gltf".len() && !data.contains('.'))
        || is_typed && (word.contains('=') || catalogue::names().any(|name| name == head))
}

pub fn is_embedded(text: &str) -> bool {
    Address::read(text).is_ok_and(|address| address.is_embedded)
}

/// Whether a link is only a built-in as it comes, perhaps at a step.
pub fn is_built_in(text: &str) -> bool {
    Address::read(text).is_ok_and(|Address { head, pairs, .. }| {
        let is_known = head.is_empty() || catalogue::names().any(|name| name == head);
        is_known && pairs.iter().all(|(key, _)| key == STEP)
    })
}

fn has_scheme(text: &str) -> bool {
    let scheme = text.split_once("://").map_or("", |(scheme, _)| scheme);
    ["http", "https", "file"].iter().any(|known| scheme.eq_ignore_ascii_case(known))
}

fn is_opening(letter: char) -> bool {
    letter.is_whitespace() || "<([\"'`“‘".contains(letter)
}

/// The address that links start with, from one that somebody typed or copied.
pub fn site_of(typed: &str) -> Result<String, String> {
    let site = typed.trim().split('#').next().unwrap_or_default().replace(' ', "%20");
    let host = site.split('/').next().unwrap_or_default();
    match site.split_once("://") {
        _ if site.contains(|letter: char| letter.is_control() || "<>\"\\".contains(letter)) => None,
        Some((_, rest)) => (has_scheme(&site) && !rest.is_empty()).then(|| site.clone()),
        None if host.starts_with("localhost") || host.starts_with("127.") => {
            Some(format!("http://{site}"))
        }
        None => (host.trim_matches('.').contains('.') && !host.ends_with(".html"))
            .then(|| format!("https://{site}")),
    }
    .ok_or_else(|| {
        let typed = excerpt(typed);
        format!("`{typed}` is not a site's address; write it as https://example.org/chalkmesh/")
    })
}

impl Address {
    /// From a whole address, or from the part after its `#`.
    pub fn read(text: &str) -> Result<Self, Error> {
        let text = on_one_line(text);
        let fragment = fragment_of(without_punctuation(&text)).replace("&amp;", "&");
        let is_all_escaped = !fragment.contains(['&', '=']) && fragment.contains("%26");
        let fragment = if is_all_escaped { decoded(&fragment)? } else { fragment };
        // No part is empty, so a double sign is a formula's.
        let fragment = fragment.replace("&&", "%26%26");
        let mut parts = fragment.split('&');
        let mut address =
            Self { head: decoded(parts.next().unwrap_or_default())?, ..Self::default() };
        address.head.retain(|letter| !letter.is_whitespace());
        let parts: Vec<_> = parts.map(str::trim).filter(|part| !part.is_empty()).collect();
        let has_begun = parts.first().is_some_and(|first| BEGIN.starts_with(first));
        if has_begun && !parts.contains(&END) {
            return Err(Error::CutShort);
        }
        for part in parts {
            match part.split_once('=') {
                None if part == BEGIN || part == END => {}
                None if part == EMBED => address.is_embedded = true,
                Some((EMBED, value)) => address.is_embedded = !["false", "0"].contains(&value),
                Some((key, value)) => {
                    address.pairs.push((decoded(key)?.trim().into(), decoded(value)?))
                }
                None => {
                    return Err(Error::Mistake(format!(
                        "`{}` has no value; write it as KEY=VALUE, or see whether the link is cut short",
                        excerpt(part)
                    )));
                }
            }
        }
        Ok(address)
    }
}

/// A head and its pairs, written so that a cut shows and no program drops the last letter.
pub fn write(head: &str, pairs: &[(String, String)]) -> String {
    let pair = |(key, value): &(String, String)| {
        format!("&{}={}", utf8_percent_encode(key, ESCAPED), utf8_percent_encode(value, ESCAPED))
    };
    let rest: String = pairs.iter().map(pair).collect();
    let link = format!("{head}{rest}");
    if pack::parts(head).is_none() && link.len() > SAFE_FROM_CUTS {
        format!("{head}&{BEGIN}{rest}&{END}")
    } else if link.ends_with(|letter: char| letter.is_ascii_alphanumeric()) {
        link
    } else {
        format!("{link}&{END}")
    }
}

/// Without line breaks, the marks of a quoted mail, and the invisible letters that help a line break.
pub(super) fn on_one_line(text: &str) -> String {
    let lines = text.lines().map(|line| line.trim_start_matches(['>', ' ', '\t']).trim_end());
    let mut line: String = lines.collect();
    line.retain(|letter| !matches!(letter, '\r' | '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}'));
    line
}

/// Without what belongs to the sentence around it. A bracket that the link opens is its own.
fn without_punctuation(text: &str) -> &str {
    let mut text = text.trim_start_matches(is_opening);
    let last_part = text.rsplit(['&', '#']).next().unwrap_or_default();
    let count = |sign| last_part.matches(sign).count();
    let mut spare =
        [('(', ')'), ('[', ']')].map(|(open, close)| count(close).saturating_sub(count(open)));
    while let Some(last) = text.chars().last() {
        match ")]".find(last) {
            Some(kind) if spare[kind] > 0 => spare[kind] -= 1,
            None if ".,;:!?>\"'`”’。… ".contains(last) => {}
            _ => break,
        }
        text = &text[..text.len() - last.len_utf8()];
    }
    text
}

/// In a fragment on its own, a `#` can only be that of a colour.
pub fn fragment_of(text: &str) -> &str {
    match text.split_once('#') {
        Some((site, fragment)) if has_scheme(site) || !site.contains('=') => fragment,
        None if has_scheme(text) => text.split_once("%23").map_or("", |(_, fragment)| fragment),
        _ => text,
    }
}

/// A `+` stays one, since formulas are full of them.
fn decoded(text: &str) -> Result<String, Error> {
    percent_decode_str(text).decode_utf8().map(Cow::into_owned).map_err(|_| Error::Damaged)
}
