//! An expression in a language with C's operators, and the brackets that it needs.

/// Precedence, loosest first.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Level {
    Choice,
    Or,
    And,
    Comparison,
    Sum,
    Product,
    Prefix,
    /// JavaScript's `**`.
    Power,
    Atom,
}

#[derive(Clone)]
pub struct Code {
    pub text: String,
    pub level: Level,
    pub is_bool: bool,
}

impl Code {
    pub fn float(text: String, level: Level) -> Self {
        Self { text, level, is_bool: false }
    }

    pub fn bool(text: String, level: Level) -> Self {
        Self { text, level, is_bool: true }
    }

    pub fn bracketed_if(self, needed: impl Fn(Level) -> bool) -> String {
        if needed(self.level) { format!("({})", self.text) } else { self.text }
    }

    pub fn prefixed(self, sign: char) -> Self {
        let text = format!("{sign}{}", self.bracketed_if(|level| level < Level::Atom));
        Self { text, level: Level::Prefix, is_bool: sign == '!' }
    }

    /// For an operator that groups from the left.
    pub fn infix(self, symbol: &str, level: Level, right: Self) -> Self {
        let is_bool = level == Level::Comparison || level < Level::Comparison && self.is_bool;
        let (a, b) =
            (self.bracketed_if(|inner| inner < level), right.bracketed_if(|inner| inner <= level));
        Self { text: format!("{a} {symbol} {b}"), level, is_bool }
    }

    /// The second if the first is true, or else the third.
    pub fn choice(parts: [Self; 3]) -> Self {
        let [test, a, b] = parts.map(|code| code.bracketed_if(|level| level == Level::Choice));
        Self::float(format!("{test} ? {a} : {b}"), Level::Choice)
    }

    pub fn call(function: &str, arguments: impl IntoIterator<Item = Self>) -> Self {
        let arguments: Vec<_> = arguments.into_iter().map(|argument| argument.text).collect();
        Self::float(format!("{function}({})", arguments.join(", ")), Level::Atom)
    }
}
