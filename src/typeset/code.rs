//! Colours for code in the C family: C++, GLSL and JavaScript.

use std::collections::HashMap;
use std::sync::LazyLock;

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};

const KEYWORDS: &str = "Infinity NaN async attribute await break case catch class const constexpr \
    continue default define delete discard do else endif export extends false finally flat for \
    function highp if ifdef ifndef import in include inout instanceof layout let lowp mediump \
    namespace new null nullptr of out precision return static struct super switch template this \
    throw true try typename typeof undefined uniform using var varying version while yield";

const TYPES: &str = "auto bool char double float int long sampler2D short size_t uint uint16_t \
    uint32_t unsigned vector void";

/// With a size after them, they are GLSL's types.
const SIZED_TYPES: [&str; 6] = ["vec", "ivec", "uvec", "bvec", "dvec", "mat"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token {
    Plain,
    Keyword,
    Type,
    Call,
    Number,
    Text,
    Comment,
}

impl Token {
    /// `dark` is of the background.
    pub fn color(self, dark: bool) -> Color32 {
        let [on_dark, on_light]: [u32; 2] = match self {
            Self::Plain => [0xe8ecf2, 0x1c222c],
            Self::Keyword => [0xd9a5ff, 0x7d2bbd],
            Self::Type => [0x5fd6c4, 0x006b66],
            Self::Call => [0x82bfff, 0x1259b3],
            Self::Number => [0xffab85, 0xa83a10],
            Self::Text => [0xa5dc86, 0x2a6b12],
            Self::Comment => [0xa3aec0, 0x566173],
        };
        let [_, red, green, blue] = if dark { on_dark } else { on_light }.to_be_bytes();
        Color32::from_rgb(red, green, blue)
    }
}

/// The whole of the code, in pieces. It need not be correct.
pub fn tokens(mut code: &str) -> impl Iterator<Item = (&str, Token)> {
    // For each `${` of a template string that is open, how many braces are open within it.
    let mut holes: Vec<u32> = Vec::new();
    std::iter::from_fn(move || {
        let ends_hole = code.starts_with('}') && holes.pop_if(|braces| *braces == 0).is_some();
        let (length, token) = match ends_hole || code.starts_with('`') {
            true => (template_length(code), Token::Text),
            false => first_token(code)?,
        };
        let (text, rest) = code.split_at(length);
        match (text, holes.last_mut()) {
            _ if token == Token::Text && text.ends_with("${") => holes.push(0),
            ("{", Some(braces)) => *braces += 1,
            ("}", Some(braces)) if !ends_hole => *braces -= 1,
            _ => {}
        }
        code = rest;
        Some((text, token))
    })
}

fn first_token(code: &str) -> Option<(usize, Token)> {
    let first = code.chars().next()?;
    let run = |goes_on: fn(char) -> bool| code.find(|it| !goes_on(it)).unwrap_or(code.len());
    let is_digit = |it: char| it.is_ascii_digit();
    Some(match first {
        '/' if code.starts_with("//") => (run(|it| it != '\n'), Token::Comment),
        '/' if code.starts_with("/*") => {
            (code[2..].find("*/").map_or(code.len(), |end| end + 4), Token::Comment)
        }
        // An escaped quotation mark opens nothing, so a line is searched in vain only once.
        '\\' if code[1..].starts_with(['\\', '"', '\'']) => (2, Token::Plain),
        '"' | '\'' => quoted_length(code, first).map_or((1, Token::Plain), |it| (it, Token::Text)),
        _ if code.strip_prefix('.').unwrap_or(code).starts_with(is_digit) => {
            (run(|it| it.is_ascii_alphanumeric() || it == '.'), Token::Number)
        }
        _ if first.is_alphabetic() || first == '_' => {
            let (word, rest) = code.split_at(run(|it| it.is_alphanumeric() || it == '_'));
            (word.len(), kind_of_word(word, rest))
        }
        ' ' => (run(|it| it == ' '), Token::Plain),
        _ => (first.len_utf8(), Token::Plain),
    })
}

/// With both quotation marks, if the line has the second.
fn quoted_length(code: &str, quote: char) -> Option<usize> {
    let mut is_escaped = false;
    let mut line = code.char_indices().skip(1).take_while(|(_, letter)| *letter != '\n');
    let (end, _) = line.find(|&(_, letter)| {
        let ends = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        ends
    })?;
    Some(end + 1)
}

/// Of the piece of a template string that this starts with, up to its end or to a `${`.
fn template_length(code: &str) -> usize {
    let mut is_escaped = false;
    let end = code.char_indices().skip(1).find_map(|(at, letter)| {
        let was_escaped = is_escaped;
        is_escaped = letter == '\\' && !was_escaped;
        let mark = ["`", "${"].into_iter().find(|mark| code[at..].starts_with(mark));
        mark.filter(|_| !was_escaped).map(|mark| at + mark.len())
    });
    end.unwrap_or(code.len())
}

/// The place of the bracket that goes with the one at this byte. Those in strings and comments have none.
pub fn matching_bracket(code: &str, place: usize) -> Option<usize> {
    code.as_bytes().get(place).filter(|byte| b"()[]{}".contains(byte))?;
    let (mut open, mut at) = (Vec::new(), 0);
    for (text, _) in tokens(code) {
        if let Some(closer) = ["(", "[", "{"].iter().position(|opener| *opener == text) {
            open.push((at, [")", "]", "}"][closer]));
        } else if let Some((start, _)) = open.pop_if(|(_, closer)| *closer == text)
            && [start, at].contains(&place)
        {
            return Some(start + at - place);
        }
        at += text.len();
    }
    None
}

fn kind_of_word(word: &str, rest: &str) -> Token {
    static KNOWN: LazyLock<HashMap<&str, Token>> = LazyLock::new(|| {
        let each = |words: &'static str, token| words.split(' ').map(move |word| (word, token));
        each(KEYWORDS, Token::Keyword).chain(each(TYPES, Token::Type)).collect()
    });
    let is_sized = word.strip_suffix(['2', '3', '4']).is_some_and(|it| SIZED_TYPES.contains(&it));
    match KNOWN.get(word) {
        Some(&token) => token,
        _ if is_sized => Token::Type,
        _ if rest.starts_with('(') => Token::Call,
        _ => Token::Plain,
    }
}

/// For a label, or for the layouter of a field. `dark` is of the background.
pub fn colored(code: &str, size: f32, dark: bool) -> LayoutJob {
    let mut job = LayoutJob::default();
    for (text, token) in tokens(code) {
        job.append(text, 0.0, TextFormat::simple(FontId::monospace(size), token.color(dark)));
    }
    job
}
