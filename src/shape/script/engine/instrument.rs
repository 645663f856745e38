//! Adds calls to the code, on its own lines, that note each write to an array and look at the clock.
//! Asking for a stack trace at each push would take several times as long as the loop itself.

use super::tokens::{Kind, Tokens};

/// What every added name starts with.
pub const PREFIX: &str = "$chalkmesh";

/// A place in the code that writes to an array.
pub struct Site {
    pub array: String,
    pub line: u32,
    pub kind: Write,
}

pub enum Write {
    /// With the line of each argument, unless one is spread. The log has the length after it.
    Push(Option<Vec<u32>>),
    /// The log has the index.
    Element,
}

pub struct Instrumented {
    pub code: String,
    pub sites: Vec<Site>,
}

pub fn instrument(tokens: &Tokens) -> Instrumented {
    let mut editor = Editor { tokens, sites: Vec::new(), insertions: Vec::new() };
    for place in (0..tokens.all.len()).filter(|_| tokens.unmatched.is_none()) {
        match tokens.text(place) {
            "push" => editor.push(place),
            "[" => editor.element(place),
            "for" | "while" => editor.repetition(place),
            "=>" | "{" => editor.function(place),
            _ => None,
        };
    }
    // The sort is stable, and an outer call is found before one inside it.
    editor.insertions.sort_by_key(|(at, _)| *at);
    let (mut code, mut copied) = (String::new(), 0);
    for (at, text) in editor.insertions {
        code.extend([&tokens.code[copied..at], &text]);
        copied = at;
    }
    Instrumented { code: code + &tokens.code[copied..], sites: editor.sites }
}

/// The line of each item between a pair of brackets. `None` if one is spread.
pub fn item_lines(tokens: &Tokens, open: usize) -> Option<Vec<u32>> {
    let starts = tokens.inside(open).filter(|&it| it == open + 1 || tokens.before(it) == ",");
    let starts = starts.filter(|&it| tokens.all[it].partner >= it);
    starts.map(|it| (tokens.text(it) != "...").then_some(tokens.all[it].line)).collect()
}

struct Editor<'a> {
    tokens: &'a Tokens<'a>,
    sites: Vec<Site>,
    insertions: Vec<(usize, String)>,
}

impl Editor<'_> {
    /// `a.push(x)` becomes `pushed(site, a, a.push(x))`.
    fn push(&mut self, place: usize) -> Option<()> {
        let tokens = self.tokens;
        let is_applied = tokens.text(place + 1) == "." && tokens.text(place + 2) == "apply";
        let open = place + if is_applied { 3 } else { 1 };
        (tokens.before(place) == "." && tokens.text(open) == "(").then_some(())?;
        let start = tokens.path_before(place - 1)?;
        let kind = Write::Push(item_lines(tokens, open).filter(|_| !is_applied));
        let call = self.call("Pushed", tokens.joined(start..place - 1), place, kind);
        let end = tokens.all[tokens.all[open].partner].end();
        self.insertions.extend([(tokens.all[start].start, call), (end, ")".to_owned())]);
        Some(())
    }

    /// `a[i] = x` becomes `a[assigned(site, a, (i))] = x`.
    fn element(&mut self, open: usize) -> Option<()> {
        let tokens = self.tokens;
        let close = tokens.all[open].partner;
        (tokens.text(close + 1) == "=").then_some(())?;
        let array = tokens.joined(tokens.path_before(open)?..open);
        let call = self.call("Assigned", array, open, Write::Element) + "(";
        let end = tokens.all[close].start;
        self.insertions.extend([(tokens.all[open].end(), call), (end, "))".to_owned())]);
        Some(())
    }

    fn call(&mut self, name: &str, array: String, place: usize, kind: Write) -> String {
        let call = format!(" {PREFIX}{name}({},{array},", self.sites.len());
        self.sites.push(Site { array, line: self.tokens.all[place].line, kind });
        call
    }

    fn repetition(&mut self, place: usize) -> Option<()> {
        let (tokens, open) = (self.tokens, place + 1);
        (tokens.before(place) != "." && tokens.text(open) == "(").then_some(())?;
        let semicolon = tokens.inside(open).find(|&it| tokens.text(it) == ";");
        match (tokens.text(place), semicolon) {
            ("while", _) => self.look_after(open, "", ","),
            (_, Some(at)) if tokens.text(at + 1) == ";" => self.look_after(at, "", ",true"),
            (_, Some(at)) => self.look_after(at, "", ","),
            (_, None) => self.look_after(tokens.all[open].partner, "if(", ");else "),
        }
        Some(())
    }

    /// At an arrow, or at a brace that may open a function's body.
    fn function(&mut self, place: usize) -> Option<()> {
        let tokens = self.tokens;
        if tokens.text(place) == "=>" {
            return (tokens.text(place + 1) != "{").then(|| self.look_after(place, "", "?0:"));
        }
        let open = tokens.all.get(place.checked_sub(1)?)?.partner;
        let is_statement = matches!(tokens.before(open), "for" | "if" | "switch" | "while");
        let is_class = tokens.path_before(open).is_some_and(|it| tokens.before(it) == "extends");
        let follows_parameters = tokens.before(place) == ")" && !is_statement && !is_class;
        (tokens.before(place) == "=>" || follows_parameters).then_some(())?;
        self.look_after(self.end_of_directive(place).unwrap_or(place), ";", ";");
        Some(())
    }

    /// A directive such as "use strict" must stay first in its function.
    fn end_of_directive(&self, brace: usize) -> Option<usize> {
        let [text, next] = self.tokens.all.get(brace + 1..brace + 3)? else { return None };
        let starts_statement = next.line > text.line
            && matches!(next.kind, Kind::Name | Kind::Keyword)
            && !matches!(next.text, "in" | "instanceof");
        let stands_alone = next.text == ";" || starts_statement;
        (text.text.starts_with(['"', '\'']) && stands_alone).then_some(brace + 1)
    }

    /// Adds an expression that is false, and now and then looks at the clock. The engine itself
    /// looks only every 10,000 steps, and one step can copy a whole array.
    fn look_after(&mut self, place: usize, before: &str, after: &str) {
        let look = format!("{before}--{PREFIX}Fuel<0&&!({PREFIX}Fuel={PREFIX}Look()){after}");
        self.insertions.push((self.tokens.all[place].end(), look));
    }
}
