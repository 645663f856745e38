//! Tokens to a syntax tree, by recursive descent from the loosest binding to the tightest.

mod calls;
mod doubts;
mod equations;
mod logic;
mod lookahead;
mod mistakes;
mod operands;
mod own_names;
mod sums;

use std::ops::Range;

use super::error::Error;
use super::functions::Function;
use super::plain_text::PlainText;
use super::syntax::{Expression, Infix, Syntax};
use super::tokens::{Kind, Token, Tokens, tokens};
use super::warning::{Condition, Warning};
use super::{MAX_DEPTH, MAX_LENGTH};
use crate::order::Order;
use crate::words::grouped;

/// A place in the tree. The error is boxed to keep 200 levels of stack frames small.
type Parsed<T = usize> = Result<T, Box<Error>>;

/// More than this would be too many to read.
const MOST_WARNINGS: usize = 8;

/// Warnings that apply only for some values, each of which is then evaluated.
const MOST_CONDITIONS: usize = 100;

/// What one of the user's names stands for.
#[derive(Clone, Copy, Debug)]
pub enum Meaning {
    Number,
    Variable,
    /// `uses` is for each of [`Vocabulary::variables`].
    Term {
        uses: [bool; 3],
        is_profile: bool,
    },
    /// With its number of arguments.
    Function(usize),
}

/// The names that a formula may use.
pub struct Vocabulary<'a> {
    /// An empty name keeps its index but cannot be typed.
    pub names: &'a [&'a str],
    /// Names past the last of these are variables.
    pub meanings: &'a [Meaning],
    /// What a term can be called with, each with its input and its name: two variables and the
    /// time, or three variables.
    pub variables: [(usize, &'a str); 3],
}

/// For names that are all plain numbers. An empty one keeps its index but cannot be typed.
pub fn parse(text: &str, names: &[&str]) -> Result<Syntax, Error> {
    let meaning = |name: &&str| if *name == "t" { Meaning::Variable } else { Meaning::Number };
    let meanings: Vec<Meaning> = names.iter().map(meaning).collect();
    Vocabulary { names, meanings: &meanings, variables: [(0, ""); 3] }.parse(text)
}

/// Each use of a name: its index, and its place in the text.
pub fn mentions(
    text: &str,
    names: &[&str],
    is_equation: bool,
) -> Result<Vec<(usize, Range<usize>)>, Error> {
    let (plain, tokens) = plain_tokens(text, names, is_equation)?;
    let mention = |token: &Token| match token.kind {
        Kind::Name(index) if index < names.len() => Some((index, plain.origin(&token.span))),
        _ => None,
    };
    Ok(tokens.list.iter().filter_map(mention).collect())
}

fn plain_tokens(
    text: &str,
    names: &[&str],
    is_equation: bool,
) -> Result<(PlainText, Tokens), Error> {
    if let Some((start, _)) = text.char_indices().nth(MAX_LENGTH) {
        let (length, limit) = (grouped(text.chars().count()), grouped(MAX_LENGTH));
        let message = format!("the formula has {length} characters, and the limit is {limit}");
        return Err(Error::new(message, start..text.len()));
    }
    let plain = PlainText::new(text, names);
    let tokens = tokens(&plain.text, names, is_equation)
        .map_err(|error| Error { span: plain.origin(&error.span), ..error })?;
    Ok((plain, tokens))
}

impl Vocabulary<'_> {
    pub fn parse(&self, text: &str) -> Result<Syntax, Error> {
        self.parse_as(text, false)
    }

    /// As left − right. A bare expression stands as it is.
    pub fn parse_equation(&self, text: &str) -> Result<Syntax, Error> {
        self.parse_as(text, true)
    }

    fn parse_as(&self, text: &str, is_equation: bool) -> Result<Syntax, Error> {
        let (plain, tokens) = plain_tokens(text, self.names, is_equation)?;
        let indices = tokens.indices.iter().map(String::as_str);
        let names: Vec<&str> = self.names.iter().copied().chain(indices).collect();
        let mut meanings: Vec<Meaning> = (0..self.names.len()).map(|it| self.meaning(it)).collect();
        meanings.resize(names.len(), Meaning::Number);
        let mut parser = Parser {
            text: &plain.text,
            vocabulary: &Vocabulary { names: &names, meanings: &meanings, ..*self },
            first_index: self.names.len(),
            open_sums: Vec::new(),
            tokens: &tokens.list,
            successors: lookahead::successors(&tokens.list),
            is_python: tokens.is_python,
            next: 0,
            depth: 0,
            open_bars: 0,
            expressions: Vec::new(),
            warnings: tokens.warnings,
        };
        let whole = if is_equation { parser.equation() } else { parser.choice() };
        let parsed = whole.and_then(|_| match parser.peek() {
            Kind::End => Ok(()),
            _ => Err(parser.unexpected()),
        });
        parsed.map_err(|error| Error { span: plain.origin(&error.span), ..*error })?;
        let mut warnings = parser.warnings;
        warnings.order_by_key(|warning| (warning.only_where.is_some(), warning.span.start));
        let certain = warnings.partition_point(|warning| warning.only_where.is_none());
        warnings.truncate(certain + MOST_CONDITIONS);
        warnings.drain(certain.min(MOST_WARNINGS)..certain);
        warnings.iter_mut().for_each(|warning| warning.span = plain.origin(&warning.span));
        Ok(Syntax { expressions: parser.expressions, warnings })
    }

    fn meaning(&self, name: usize) -> Meaning {
        self.meanings.get(name).copied().unwrap_or(Meaning::Variable)
    }
}

struct Parser<'a> {
    text: &'a str,
    vocabulary: &'a Vocabulary<'a>,
    /// Names from this one on exist only within sums.
    first_index: usize,
    /// For each sum whose term is being read, its index's name and its place in the tree.
    open_sums: Vec<(usize, usize)>,
    tokens: &'a [Token],
    successors: Vec<usize>,
    is_python: bool,
    next: usize,
    depth: usize,
    /// Within the innermost brackets. While there are any, a bar after a value closes one.
    open_bars: usize,
    expressions: Vec<Expression>,
    warnings: Vec<Warning>,
}

impl Parser<'_> {
    fn peek(&self) -> Kind {
        self.tokens[self.next].kind
    }

    fn eat(&mut self, wanted: impl Fn(Kind) -> bool) -> bool {
        let found = wanted(self.peek());
        self.next += usize::from(found);
        found
    }

    fn push(&mut self, expression: Expression) -> usize {
        self.expressions.push(expression);
        self.expressions.len() - 1
    }

    fn push_infix(&mut self, infix: Infix, a: usize, b: usize) -> usize {
        self.push(Expression::Infix(infix, a, b))
    }

    fn push_call(&mut self, name: &str, arguments: Vec<usize>) -> usize {
        self.push(Expression::Call(Function::known(name), arguments))
    }

    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == MAX_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    fn sum(&mut self) -> Parsed {
        let mut left = self.product()?;
        loop {
            let infix = match self.peek() {
                Kind::Plus => Infix::Add,
                Kind::Minus => Infix::Subtract,
                _ => return Ok(left),
            };
            self.next += 1;
            let right = self.product()?;
            left = self.push_infix(infix, left, right);
        }
    }

    fn product(&mut self) -> Parsed {
        let (start, mut factor) = (self.next, self.next);
        let mut left = self.signed()?;
        loop {
            let operator = self.next;
            match self.peek() {
                Kind::Times | Kind::Over => self.next += 1,
                Kind::FloorOver | Kind::Percent | Kind::Modulo => {
                    left = self.remainder(start, left)?;
                    continue;
                }
                _ if self.at_index() => return Err(self.indexing(self.next)),
                _ if self.at_factor() => self.doubt_trailing_number(factor),
                _ => return Ok(left),
            }
            factor = self.next;
            let right = self.signed()?;
            let divides = matches!(self.kind(operator), Kind::Over);
            if divides {
                self.doubt_divisor(start, factor);
            }
            left =
                self.push_infix(if divides { Infix::Divide } else { Infix::Multiply }, left, right);
        }
    }

    /// Reads `%` or `//` and its divisor, which is all of the `2pi` in `7 % 2pi`.
    fn remainder(&mut self, start: usize, dividend: usize) -> Parsed {
        let operator = self.next;
        self.next += 1;
        let mut divisor = self.signed()?;
        while self.at_factor() && !matches!(self.peek(), Kind::Open('}')) {
            if !self.touches(self.next) && !matches!(self.peek(), Kind::Constant(_)) {
                self.doubt_longer_divisor(start, operator);
            }
            let factor = self.signed()?;
            divisor = self.push_infix(Infix::Multiply, divisor, factor);
        }
        self.doubt_remainder(start, operator, [dividend, divisor]);
        Ok(if matches!(self.kind(operator), Kind::FloorOver) {
            let quotient = self.push_infix(Infix::Divide, dividend, divisor);
            self.push_call("floor", vec![quotient])
        } else {
            self.push_call("mod", vec![dividend, divisor])
        })
    }

    /// Whether the next token, coming after a value, starts a factor of it.
    fn at_factor(&self) -> bool {
        match self.peek() {
            Kind::Number(_) => !matches!(self.tokens[self.next - 1].kind, Kind::Number(_)),
            Kind::Name(_) | Kind::Constant(_) | Kind::Open(_) => true,
            Kind::Prefix(_) | Kind::IndexedRoot | Kind::Sum(_) => true,
            Kind::Fraction => !self.at_mixed_number(),
            Kind::Function(_) => !self.at_python_if(),
            Kind::Bar => {
                self.open_bars == 0 && !self.at_double_bar() && !self.at_bar_between_tests()
            }
            _ => false,
        }
    }

    /// `2\frac{1}{2}` is 2.5 to some calculators, and 1 to others.
    fn at_mixed_number(&self) -> bool {
        let is_number =
            |at: usize| self.tokens.get(at).is_some_and(|t| matches!(t.kind, Kind::Number(_)));
        let is_exponent =
            matches!(self.tokens[..self.next - 1], [.., Token { kind: Kind::Caret, .. }]);
        !is_exponent && [self.next - 1, self.next + 2, self.next + 5].into_iter().all(is_number)
    }

    /// Reads any signs, and says whether they make a minus.
    fn signs(&mut self) -> bool {
        let mut negative = false;
        while let sign @ (Kind::Plus | Kind::Minus) = self.peek() {
            negative ^= matches!(sign, Kind::Minus);
            self.next += 1;
        }
        negative
    }

    fn negated_if(&mut self, negative: bool, value: usize) -> usize {
        if negative { self.push(Expression::Negate(value)) } else { value }
    }

    fn signed(&mut self) -> Parsed {
        let negative = self.signs();
        let base = self.next;
        let mut value = self.operand()?;
        while let (caret, Some(exponent)) = (self.next, self.power()?) {
            self.doubt_exponent(base, caret);
            value = self.push_infix(Infix::Power, value, exponent);
        }
        Ok(self.negated_if(negative, value))
    }

    /// The exponent of a value. MATLAB takes `a.^b.^c` from the left.
    fn power(&mut self) -> Parsed<Option<usize>> {
        let is_matlab = self.source(self.next..self.next + 1) == ".^";
        self.exponent(if is_matlab { Self::signed_operand } else { Self::signed })
    }

    fn signed_operand(&mut self) -> Parsed {
        let negative = self.signs();
        self.operand().map(|size| self.negated_if(negative, size))
    }

    /// A raised number, or a caret and what `after_caret` reads.
    fn exponent(&mut self, after_caret: fn(&mut Self) -> Parsed) -> Parsed<Option<usize>> {
        if let Kind::Raised(number) = self.peek() {
            self.next += 1;
            let size = self.push(Expression::Number(number.abs()));
            Ok(Some(self.negated_if(number < 0.0, size)))
        } else if self.eat(|kind| matches!(kind, Kind::Caret)) {
            self.nested(after_caret).map(Some)
        } else {
            Ok(None)
        }
    }
}
