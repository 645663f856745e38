//! The tightest forms: numbers, names, brackets, bars and calls.

use super::{Expression, Function, Infix, Kind, Parsed, Parser};

impl Parser<'_> {
    pub(super) fn operand(&mut self) -> Parsed {
        let (kind, start) = (self.peek(), self.next);
        self.next += 1;
        match kind {
            Kind::Number(number) => Ok(self.push(Expression::Number(number))),
            Kind::Name(index) => Ok(self.push(Expression::Name(index))),
            Kind::Constant(constant) => Ok(self.push(Expression::Constant(constant))),
            Kind::Function(function) => self.call(function, start),
            Kind::Open('|') => {
                let value = self.bracketed(start, '|', Self::choice)?;
                Ok(self.push_call("abs", vec![value]))
            }
            Kind::Open(closer) => self.bracketed(start, closer, Self::choice),
            Kind::Root => {
                let value = self.nested(Self::signed)?;
                Ok(self.push_call("sqrt", vec![value]))
            }
            Kind::Fraction => {
                let (above, below) = (self.group(start)?, self.group(start)?);
                Ok(self.push_infix(Infix::Divide, above, below))
            }
            Kind::Bar => {
                self.open_bars += 1;
                let value = self.nested(Self::choice)?;
                self.open_bars -= 1;
                if !self.eat(|kind| matches!(kind, Kind::Bar)) {
                    return Err(self.unclosed(start, '|'));
                }
                Ok(self.push_call("abs", vec![value]))
            }
            _ => {
                self.next = start;
                Err(self.missing_value())
            }
        }
    }

    /// One part of the fraction at `start`.
    fn group(&mut self, start: usize) -> Parsed {
        if !self.eat(|kind| matches!(kind, Kind::Open('}'))) {
            return Err(self.unfinished_fraction(start));
        }
        self.bracketed(self.next - 1, '}', Self::choice)
    }

    /// Reads what follows the token `opener`, and its closing bracket.
    fn bracketed<T>(
        &mut self,
        opener: usize,
        closer: char,
        inside: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let outer_bars = std::mem::take(&mut self.open_bars);
        let parsed = self.nested(inside)?;
        self.open_bars = outer_bars;
        if self.eat(|kind| matches!(kind, Kind::Close(found) if found == closer)) {
            Ok(parsed)
        } else {
            Err(self.unclosed(opener, closer))
        }
    }

    fn call(&mut self, mut function: &'static Function, start: usize) -> Parsed {
        let mut exponent = self.exponent(|parser| {
            let negative = parser.signs();
            let size = parser.operand()?;
            Ok(parser.negated_if(negative, size))
        })?;
        // As on a calculator, `sin^-1` is the inverse function.
        if exponent.is_some()
            && matches!(self.expressions[..], [.., Expression::Number(1.0), Expression::Negate(_)])
        {
            function = Function::named(&format!("arc{}", function.name))
                .ok_or_else(|| self.no_inverse(start))?;
            self.expressions.truncate(self.expressions.len() - 2);
            exponent = None;
        }
        let mut commas = Vec::new();
        let arguments = if let Kind::Open(closer @ (')' | ']' | '}')) = self.peek() {
            self.next += 1;
            self.bracketed(self.next - 1, closer, |parser| parser.list(&mut commas))?
        } else if self.at_factor()
            || matches!(self.peek(), Kind::Number(_) | Kind::Minus | Kind::Plus)
        {
            vec![self.nested(Self::bare_argument)?]
        } else {
            Vec::new()
        };
        if arguments.len() > *function.arguments.start()
            && let Some(error) = commas.iter().find_map(|&comma| self.decimal_comma(comma))
        {
            return Err(error);
        }
        if !function.arguments.contains(&arguments.len()) {
            return Err(self.wrong_count(function, start, arguments.len()));
        }
        let call = self.push(Expression::Call(function, arguments));
        Ok(exponent.map_or(call, |exponent| self.push_infix(Infix::Power, call, exponent)))
    }

    fn list(&mut self, commas: &mut Vec<usize>) -> Parsed<Vec<usize>> {
        if matches!(self.peek(), Kind::Close(_)) {
            return Ok(Vec::new());
        }
        let mut items = vec![self.choice()?];
        while self.eat(|kind| matches!(kind, Kind::Comma)) {
            commas.push(self.next - 1);
            items.push(self.choice()?);
        }
        Ok(items)
    }

    /// The `2u` of `sin 2u cos v`. It ends at the next function, and at a bracket that follows a
    /// name: `sin 2(u + 1)` is one call, and `sin u (v + 1)` is a product.
    fn bare_argument(&mut self) -> Parsed {
        let mut value = self.signed()?;
        loop {
            let after_number =
                matches!(self.tokens[self.next - 1].kind, Kind::Number(_) | Kind::Constant(_));
            let goes_on = match self.peek() {
                Kind::Name(_) | Kind::Constant(_) => true,
                Kind::Open(_) | Kind::Bar | Kind::Root | Kind::Fraction => {
                    after_number && self.at_factor()
                }
                _ => false,
            };
            if !goes_on {
                return Ok(value);
            }
            let factor = self.signed()?;
            value = self.push_infix(Infix::Multiply, value, factor);
        }
    }
}
