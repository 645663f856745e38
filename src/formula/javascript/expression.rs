//! One formula as a JavaScript expression.

use std::f64::consts::{E, PI, TAU};

use super::JavaScript;
use crate::formula::code::{Code, Level};
use crate::formula::lower::numerator_over_odd;
use crate::formula::syntax::{Comparison, Expression, Infix, Syntax};

/// The functions that `Math` has under the same name.
const OF_MATH: &str = "sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh exp log log2 \
    log10 sqrt cbrt hypot abs sign floor ceil trunc min max expm1 log1p";

/// Other names for those, and for helpers.
const SYNONYMS: &str = "ln=log arsinh=asinh arcosh=acosh artanh=atanh sine=sin cosine=cos tangent=tan \
    absolute=abs deg2rad=radians rad2deg=degrees cotangent=cot arctg=atan cuberoot=cbrt ceiling=ceil \
    int=trunc rem=fmod float=Number";

/// Gives the call of a term, from its number and the inputs that are replaced.
pub type Substitute<'a> = &'a mut dyn FnMut(&mut JavaScript, usize, Vec<(usize, Code)>) -> Code;

impl JavaScript {
    /// `names` are those that it was read with. The ones from `first_argument` on are its own.
    pub fn expression(
        &mut self,
        syntax: &Syntax,
        (names, first_argument): (&[&str], usize),
        substitute: Substitute,
    ) -> Code {
        let (mut written, mut constants) = (Vec::<Code>::new(), Vec::new());
        for expression in &syntax.expressions {
            constants.push(constant(expression, &constants));
            // Each is used once, and a long formula would otherwise be kept at every length.
            let mut take = |place: usize| std::mem::replace(&mut written[place], Code::number(0.0));
            let mut number = |place: usize| take(place).into_number();
            let code = match expression {
                Expression::Number(value) => Code::number(*value),
                Expression::Constant(constant) => Code::number(constant.value),
                &Expression::Name(name) if name < first_argument => {
                    Code::atom(self.name(names[name]))
                }
                &Expression::Name(name) => Code::atom(self.local(names[name])),
                Expression::Negate(a) => number(*a).prefixed('-'),
                &Expression::Infix(Infix::Power, a, b) => {
                    self.power(number(a), number(b), constants[b])
                }
                &Expression::Infix(infix, a, b) => take(a).with(infix, take(b)),
                Expression::Compare(first, rest) => {
                    let mut left = number(*first);
                    let links = rest.iter().map(|&(comparison, right)| {
                        let right = number(right);
                        let left = std::mem::replace(&mut left, right.clone());
                        left.infix(symbol(comparison), Level::Comparison, right)
                    });
                    links.reduce(|all, next| all.with(Infix::And, next)).expect("it has two sides")
                }
                Expression::Call(function, parts) if function.name == "if" => {
                    let (test, then) = (take(parts[0]), take(parts[1]).into_number());
                    let otherwise = parts.get(2).map_or(Code::atom("NaN".into()), |&it| take(it));
                    Code::choice([test, then, otherwise.into_number()])
                }
                Expression::Call(function, parts) if function.name == "pow" => {
                    self.power(number(parts[0]), number(parts[1]), constants[parts[1]])
                }
                Expression::Call(function, parts) => {
                    self.call(function.name, parts.iter().map(|&it| number(it)).collect())
                }
                Expression::Apply(function, parts) => {
                    Code::call(&self.name(names[*function]), parts.iter().map(|&it| number(it)))
                }
                Expression::Substitute(term, changes) => {
                    let changes = changes.iter().map(|&(input, it)| (input, number(it)));
                    substitute(self, *term, changes.collect())
                }
                Expression::SumStart { index, ends } => {
                    let [first, last] = ends.map(|end| number(end).text);
                    Code::atom(format!("{first}, {last}, {} =>", self.local(index)))
                }
                Expression::Index(start) => match &syntax.expressions[*start] {
                    Expression::SumStart { index, .. } => Code::atom(self.local(index)),
                    _ => unreachable!("an index has a sum"),
                },
                &Expression::Sum { start, term } => {
                    Code::atom(format!("sum({} {})", number(start).text, number(term).text))
                }
            };
            written.push(code);
        }
        written.pop().expect("a formula is not empty").into_number()
    }

    fn snapped(&self, code: Code) -> Code {
        if self.snaps { Code::call("snap", [code]) } else { code }
    }

    /// `value` is the exponent's, if it is a constant.
    fn power(&self, base: Code, exponent: Code, value: Option<f64>) -> Code {
        if base.text == "Math.E" {
            return Code::call("Math.exp", [exponent]);
        }
        let is_whole = value.is_some_and(|value| value.fract() == 0.0);
        let base = if is_whole { base } else { self.snapped(base) };
        let base = match value.and_then(numerator_over_odd) {
            Some(numerator) if numerator % 2.0 == 0.0 => Code::call("Math.abs", [base]),
            Some(_) => return Code::call("signedPower", [base, exponent]),
            None => base,
        };
        let base = base.bracketed_if(|level| level < Level::Atom);
        let exponent = exponent.bracketed_if(|level| level < Level::Prefix);
        Code::float(format!("{base} ** {exponent}"), Level::Power)
    }

    fn call(&self, name: &str, mut arguments: Vec<Code>) -> Code {
        let synonym = SYNONYMS.split(' ').find_map(|it| it.strip_prefix(name)?.strip_prefix('='));
        let name = match (synonym.unwrap_or(name), arguments.len()) {
            ("atan", 2) => "atan2",
            ("log", 2) => "logarithm",
            (name, _) => name,
        };
        if ["sqrt", "cbrt", "sign", "nthroot", "atan2"].contains(&name) {
            arguments[0] = self.snapped(arguments[0].clone());
        }
        match OF_MATH.split(' ').any(|known| known == name) {
            true => Code::call(&format!("Math.{name}"), arguments),
            false => Code::call(name, arguments),
        }
    }
}

impl Code {
    pub fn atom(text: String) -> Self {
        Self::float(text, Level::Atom)
    }

    /// In JavaScript.
    pub fn number(value: f64) -> Self {
        match value {
            _ if value < 0.0 => Self::number(-value).prefixed('-'),
            PI => Self::atom("Math.PI".into()),
            TAU => Self::float("2 * Math.PI".into(), Level::Product),
            E => Self::atom("Math.E".into()),
            0.0 | 1e-4..1e15 => Self::atom((value + 0.0).to_string()),
            f64::INFINITY => Self::atom("Infinity".into()),
            _ => Self::atom(format!("{value:e}")),
        }
    }

    fn into_number(self) -> Self {
        if self.is_bool { Self::call("Number", [self]) } else { self }
    }

    /// `self infix right`, in JavaScript, for any operator but the power.
    pub fn with(self, infix: Infix, mut right: Self) -> Self {
        let (symbol, level) = match infix {
            Infix::Add => ("+", Level::Sum),
            Infix::Subtract => ("-", Level::Sum),
            Infix::Multiply | Infix::Power => ("*", Level::Product),
            Infix::Divide => ("/", Level::Product),
            Infix::And => ("&&", Level::And),
            Infix::Or => ("||", Level::Or),
        };
        if level < Level::Comparison && self.is_bool && right.is_bool {
            return self.infix(symbol, level, right);
        }
        right = right.into_number();
        // Brackets after these two change only the rounding.
        if matches!(infix, Infix::Add | Infix::Multiply) && right.level == level {
            right.level = Level::Atom;
        }
        self.into_number().infix(symbol, level, right)
    }
}

fn symbol(comparison: Comparison) -> &'static str {
    match comparison {
        Comparison::Less => "<",
        Comparison::AtMost => "<=",
        Comparison::Greater => ">",
        Comparison::AtLeast => ">=",
        Comparison::Equal => "===",
        Comparison::Unequal => "!==",
    }
}

/// Its value, where it is a number or a fraction. `earlier` are those of the expressions before it.
fn constant(expression: &Expression, earlier: &[Option<f64>]) -> Option<f64> {
    match *expression {
        Expression::Number(value) => Some(value),
        Expression::Negate(a) => Some(-earlier[a]?),
        Expression::Infix(Infix::Divide, a, b) => Some(earlier[a]? / earlier[b]?),
        _ => None,
    }
}
