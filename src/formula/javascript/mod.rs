//! Formulas as JavaScript. They are written from their syntax, and not from a graph, so that a sum
//! stays a loop and a function stays a function.

mod expression;

use std::collections::{HashMap, HashSet};

use super::canonical_name;
use super::glsl::Identifiers;

/// Functions with a blank line between them. A program gets those that it calls.
const HELPERS: &str = include_str!("../../../assets/loop-helpers.js");

const KEYWORDS: &str = "arguments await break case catch class const continue debugger default delete \
    do else enum eval export extends false finally for function if implements import in instanceof \
    interface let new null of package private protected public return static super switch this throw \
    true try typeof var void while with yield";

/// What a loop is given, or needs of the language.
const GLOBALS: &str = "rows columns positions normals uvs colors indices mode console globalThis \
    Math Number Array Map Infinity NaN undefined";

/// Goes before each of the user's identifiers until the program is finished.
const USERS: char = '\u{1}';

/// The names in one program. The user's keep their spelling, and any others give way to them.
pub struct JavaScript {
    identifiers: Identifiers,
    by_name: HashMap<String, String>,
    /// The user's identifiers that could hide another.
    taken: HashSet<String>,
    /// Take rounding error for zero before a root or a sign, as formulas do.
    pub snaps: bool,
}

impl JavaScript {
    /// A loop sees parameters under their own names, so no other name may take one of those.
    pub fn new(parameters: &[String]) -> Self {
        let given = || parameters.iter().map(String::as_str).chain(["t"]);
        let reserved = KEYWORDS.split(' ').chain(GLOBALS.split(' ')).chain(given());
        let usable = || given().filter(|name| is_identifier(name)).map(str::to_owned);
        Self {
            identifiers: Identifiers::apart_from(reserved),
            by_name: usable().map(|name| (name.clone(), name)).collect(),
            taken: usable().collect(),
            snaps: false,
        }
    }

    /// The statement that a parameter needs before it is used, if its name is no identifier.
    pub fn alias(&mut self, parameter: &str) -> Result<Option<String>, String> {
        if GLOBALS.split(' ').any(|global| global == parameter) {
            return Err(format!(
                "`{parameter}` means something else in a loop; rename that slider"
            ));
        }
        let is_needed = !is_identifier(parameter);
        Ok(is_needed
            .then(|| format!("const {} = globalThis[\"{parameter}\"];", self.name(parameter))))
    }

    pub fn name(&mut self, name: &str) -> String {
        let marked = self.local(name);
        self.taken.insert(marked[1..].to_owned());
        marked
    }

    /// For an argument or an index, which is seen only by the formula that it belongs to.
    pub fn local(&mut self, name: &str) -> String {
        let name = canonical_name(name);
        let known = self.by_name.entry(name.to_owned());
        let identifier = known.or_insert_with(|| self.identifiers.claim(name));
        if helper(identifier).is_some() {
            self.taken.insert(identifier.clone());
        }
        format!("{USERS}{identifier}")
    }

    /// Code as it will be read, or one of the user's identifiers as the stem of another name.
    pub fn plain(code: &str) -> String {
        code.replace(USERS, "")
    }

    /// The whole program: this code, and then the helpers that it needs.
    pub fn finish(&self, code: &str) -> String {
        let mut helpers = Vec::new();
        let mut program = self.renamed(code, &mut helpers, &|_| true);
        let mut done = 0;
        while let Some(&next) = helpers.get(done) {
            program += "\n";
            program += &self.renamed(next, &mut helpers, &|word| helper(word).is_some());
            program += "\n";
            done += 1;
        }
        program
    }

    /// Takes the marks off the user's identifiers, and gives a `_` to each other one that `may_clash`
    /// and does. Adds to `helpers` those that are named.
    fn renamed(
        &self,
        code: &str,
        helpers: &mut Vec<&'static str>,
        may_clash: &dyn Fn(&str) -> bool,
    ) -> String {
        let mut renamed = String::new();
        for line in code.split_inclusive('\n') {
            let (statement, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
            for piece in statement.split_inclusive(|letter| !is_in_a_word(letter)) {
                let word = piece.trim_end_matches(|letter| !is_in_a_word(letter));
                let is_member = renamed.ends_with('.') && !renamed.ends_with("...");
                let is_own = !is_member && !renamed.ends_with([USERS, '"']);
                let mut spelled = word.to_owned();
                while is_own && self.taken.contains(&spelled) && may_clash(word) {
                    spelled.push('_');
                }
                let needed = helper(word).filter(|it| is_own && !helpers.contains(it));
                helpers.extend(needed);
                renamed.extend([&spelled, &piece[word.len()..]]);
            }
            renamed += comment;
        }
        Self::plain(&renamed)
    }
}

fn helper(name: &str) -> Option<&'static str> {
    static BY_NAME: std::sync::LazyLock<HashMap<&str, &str>> = std::sync::LazyLock::new(|| {
        let named = |text: &'static str| {
            let head = text.lines().find_map(|line| line.strip_prefix("function "))?;
            Some((head.split_once('(')?.0, text.trim()))
        };
        HELPERS.split("\n\n").filter_map(named).collect()
    });
    BY_NAME.get(name).copied()
}

fn is_in_a_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// Of names beyond ASCII, only Greek ones are trusted to be identifiers.
fn is_identifier(name: &str) -> bool {
    let is_plain =
        |it: char| it.is_ascii_alphanumeric() || matches!(it, '_' | 'α'..='ω' | 'Α'..='Ω');
    name.chars().all(is_plain) && KEYWORDS.split(' ').all(|keyword| keyword != name)
}
