//! Tokens to a syntax tree, by recursive descent from the loosest binding to the tightest.

mod mistakes;
mod operands;

use super::error::Error;
use super::functions::Function;
use super::syntax::{Expression, Infix, Syntax};
use super::tokens::{Kind, Token, tokens};
use super::{MAX_DEPTH, MAX_LENGTH};
use crate::words::grouped;

/// A place in the tree. The error is boxed to keep 200 levels of stack frames small.
type Parsed<T = usize> = Result<T, Box<Error>>;

/// An empty name keeps its index but cannot be typed.
pub fn parse(text: &str, names: &[&str]) -> Result<Syntax, Error> {
    if let Some((start, _)) = text.char_indices().nth(MAX_LENGTH) {
        let (length, limit) = (grouped(text.chars().count()), grouped(MAX_LENGTH));
        let message = format!("the formula has {length} characters, and the limit is {limit}");
        return Err(Error::new(message, start..text.len()));
    }
    let tokens = tokens(text, names)?;
    let mut parser =
        Parser { text, tokens: &tokens, next: 0, depth: 0, open_bars: 0, expressions: Vec::new() };
    parser.choice().map_err(|error| *error)?;
    if !matches!(parser.peek(), Kind::End) {
        return Err(*parser.unexpected());
    }
    let mentions = tokens.iter().filter_map(|token| match token.kind {
        Kind::Name(index) => Some((index, token.span.clone())),
        _ => None,
    });
    Ok(Syntax { expressions: parser.expressions, mentions: mentions.collect() })
}

struct Parser<'a> {
    text: &'a str,
    tokens: &'a [Token],
    next: usize,
    depth: usize,
    /// Within the innermost brackets. While there are any, a bar after a value closes one.
    open_bars: usize,
    expressions: Vec<Expression>,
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
        let function = Function::named(name).expect("notation stands only for listed functions");
        self.push(Expression::Call(function, arguments))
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

    /// `test ? a : b`, or Python's `a if test else b`.
    fn choice(&mut self) -> Parsed {
        let first = self.either()?;
        let (test, then) = if self.eat(|kind| matches!(kind, Kind::Question)) {
            let then = self.nested(Self::choice)?;
            if !self.eat(|kind| matches!(kind, Kind::Colon)) {
                return Err(self.unfinished_choice("test ? a : b"));
            }
            (first, then)
        } else if self.at_python_if() {
            self.next += 1;
            let test = self.nested(Self::either)?;
            if !self.eat(|kind| matches!(kind, Kind::Else)) {
                return Err(self.unfinished_choice("a if test else b"));
            }
            (test, first)
        } else {
            return Ok(first);
        };
        let otherwise = self.nested(Self::choice)?;
        Ok(self.push_call("if", vec![test, then, otherwise]))
    }

    /// Whether the next token is `if` with no list of arguments after it.
    fn at_python_if(&self) -> bool {
        if !matches!(self.peek(), Kind::Function(function) if function.name == "if") {
            return false;
        }
        let mut depth = 0;
        for token in &self.tokens[self.next + 1..] {
            match token.kind {
                Kind::Open(_) => depth += 1,
                Kind::Close(_) => depth -= 1,
                Kind::Comma if depth == 1 => return false,
                _ => {}
            }
            if depth <= 0 {
                break;
            }
        }
        true
    }

    fn either(&mut self) -> Parsed {
        let mut left = self.both()?;
        while self.eat(|kind| matches!(kind, Kind::Or)) || self.eat_double_bar() {
            let right = self.both()?;
            left = self.push_infix(Infix::Or, left, right);
        }
        Ok(left)
    }

    fn at_double_bar(&self) -> bool {
        self.open_bars == 0 && self.text[self.tokens[self.next].span.start..].starts_with("||")
    }

    fn eat_double_bar(&mut self) -> bool {
        let found = self.at_double_bar();
        self.next += 2 * usize::from(found);
        found
    }

    fn both(&mut self) -> Parsed {
        let mut left = self.comparison()?;
        while self.eat(|kind| matches!(kind, Kind::And)) {
            let right = self.comparison()?;
            left = self.push_infix(Infix::And, left, right);
        }
        Ok(left)
    }

    fn comparison(&mut self) -> Parsed {
        let first = self.sum()?;
        let mut rest = Vec::new();
        while let Kind::Compare(comparison) = self.peek() {
            self.next += 1;
            rest.push((comparison, self.sum()?));
        }
        Ok(if rest.is_empty() { first } else { self.push(Expression::Compare(first, rest)) })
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
        let mut left = self.signed()?;
        loop {
            let operator = self.peek();
            let written = self.eat(|kind| {
                matches!(kind, Kind::Times | Kind::Over | Kind::FloorOver | Kind::Percent)
            });
            if !written && !self.at_factor() {
                return Ok(left);
            }
            let right = self.signed()?;
            left = match operator {
                Kind::Over => self.push_infix(Infix::Divide, left, right),
                Kind::FloorOver => {
                    let quotient = self.push_infix(Infix::Divide, left, right);
                    self.push_call("floor", vec![quotient])
                }
                Kind::Percent => self.push_call("mod", vec![left, right]),
                _ => self.push_infix(Infix::Multiply, left, right),
            };
        }
    }

    /// Whether the next token, coming after a value, starts a factor of it.
    fn at_factor(&self) -> bool {
        match self.peek() {
            Kind::Number(_) => !matches!(self.tokens[self.next - 1].kind, Kind::Number(_)),
            Kind::Name(_) | Kind::Constant(_) | Kind::Open(_) | Kind::Root => true,
            Kind::Fraction => !self.at_mixed_number(),
            Kind::Function(_) => !self.at_python_if(),
            Kind::Bar => self.open_bars == 0 && !self.at_double_bar(),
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
        let mut value = self.operand()?;
        while let Some(exponent) = self.exponent(Self::signed)? {
            value = self.push_infix(Infix::Power, value, exponent);
        }
        Ok(self.negated_if(negative, value))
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
