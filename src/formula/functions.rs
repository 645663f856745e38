//! The functions and constants that formulas can use.

use std::f64::consts::{E, FRAC_PI_2, FRAC_PI_4, LN_2, LN_10, PI, TAU};
use std::ops::RangeInclusive;

use super::graph::Id;
use super::lower::Builder;
use super::ops::Binary::{self, *};
use super::ops::Unary::{self, *};

#[derive(Debug)]
pub struct Constant {
    /// In lower case; readings show the first.
    pub spellings: &'static [&'static str],
    pub value: f64,
}

#[rustfmt::skip]
pub static CONSTANTS: [Constant; 3] = [
    Constant { spellings: &["π", "pi", "m_pi"], value: PI },
    Constant { spellings: &["tau", "τ"], value: TAU },
    Constant { spellings: &["e", "m_e"], value: E },
];

/// Like [`BORROWED`].
#[rustfmt::skip]
pub static BORROWED_CONSTANTS: [Constant; 3] = [
    Constant { spellings: &["two_pi"], value: TAU },
    Constant { spellings: &["half_pi", "m_pi_2"], value: FRAC_PI_2 },
    Constant { spellings: &["quarter_pi", "m_pi_4"], value: FRAC_PI_4 },
];

type Build = fn(&mut Builder, &[Id]) -> Id;

#[derive(Debug)]
pub struct Function {
    pub name: &'static str,
    /// A call of it: `atan2(y, x)`.
    pub usage: &'static str,
    pub help: &'static str,
    /// Its names in other languages, in lower case.
    pub aliases: &'static [&'static str],
    pub(super) arguments: RangeInclusive<usize>,
    /// `None` for `if`, which does not need all of its arguments to have values.
    pub(super) build: Option<Build>,
}

impl Function {
    pub(super) fn spellings(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    pub(super) fn named(name: &str) -> Option<&'static Self> {
        Self::among(FUNCTIONS, name)
    }

    pub(super) fn borrowed(name: &str) -> Option<&'static Self> {
        Self::among(BORROWED, name)
    }

    fn among(table: &'static [Self], name: &str) -> Option<&'static Self> {
        table.iter().find(|function| function.spellings().any(|s| s.eq_ignore_ascii_case(name)))
    }
}

pub fn functions() -> &'static [Function] {
    FUNCTIONS
}

const MANY: usize = usize::MAX;

macro_rules! table {
    ($($name:literal $(| $alias:literal)*, $usage:literal, $count:expr, $help:literal, $build:expr;)*) => {
        &[$(Function {
            name: $name,
            usage: concat!($name, $usage),
            help: $help,
            aliases: &[$($alias),*],
            arguments: $count,
            build: $build,
        }),*]
    };
}

static FUNCTIONS: &[Function] = table! {
    "sin", "(x)", 1..=1, "Sine of an angle in radians", Some(|b, x| b.unary(Sin, x[0]));
    "cos", "(x)", 1..=1, "Cosine", Some(|b, x| b.unary(Cos, x[0]));
    "tan", "(x)", 1..=1, "Tangent", Some(|b, x| b.unary(Tan, x[0]));
    "sec", "(x)", 1..=1, "Secant, 1/cos(x)", Some(|b, x| one_over(b, Cos, x[0]));
    "csc" | "cosec", "(x)", 1..=1, "Cosecant, 1/sin(x)", Some(|b, x| one_over(b, Sin, x[0]));
    "cot", "(x)", 1..=1, "Cotangent, cos(x)/sin(x)", Some(|b, x| ratio(b, Cos, Sin, x[0]));
    "asin" | "arcsin", "(x)", 1..=1, "The angle whose sine is x", Some(|b, x| b.unary(Asin, x[0]));
    "acos" | "arccos", "(x)", 1..=1, "The angle whose cosine is x", Some(|b, x| b.unary(Acos, x[0]));
    "atan" | "arctan", "(x)", 1..=2, "The angle whose tangent is x", Some(arctangent);
    "atan2" | "arctan2", "(y, x)", 2..=2, "The angle of the point (x, y), from −π to π", Some(arctangent);
    "sinh", "(x)", 1..=1, "Hyperbolic sine", Some(|b, x| b.unary(Sinh, x[0]));
    "cosh", "(x)", 1..=1, "Hyperbolic cosine", Some(|b, x| b.unary(Cosh, x[0]));
    "tanh", "(x)", 1..=1, "Hyperbolic tangent", Some(|b, x| b.unary(Tanh, x[0]));
    "sech", "(x)", 1..=1, "1/cosh(x)", Some(|b, x| one_over(b, Cosh, x[0]));
    "csch", "(x)", 1..=1, "1/sinh(x)", Some(|b, x| one_over(b, Sinh, x[0]));
    "coth", "(x)", 1..=1, "1/tanh(x)", Some(|b, x| one_over(b, Tanh, x[0]));
    "asinh" | "arcsinh", "(x)", 1..=1, "Inverse of sinh", Some(|b, x| b.unary(Asinh, x[0]));
    "acosh" | "arccosh", "(x)", 1..=1, "Inverse of cosh, for x from 1", Some(inverse_cosh);
    "atanh" | "arctanh", "(x)", 1..=1, "Inverse of tanh, between −1 and 1", Some(inverse_tanh);
    "exp", "(x)", 1..=1, "e to the power x", Some(|b, x| b.unary(Exp, x[0]));
    "ln" | "log", "(x)", 1..=2, "Natural logarithm; a second argument is another base", Some(logarithm);
    "log2", "(x)", 1..=1, "Logarithm to base 2", Some(|b, x| scaled_logarithm(b, x[0], LN_2));
    "log10", "(x)", 1..=1, "Logarithm to base 10", Some(|b, x| scaled_logarithm(b, x[0], LN_10));
    "sqrt", "(x)", 1..=1, "Square root", Some(|b, x| b.unary(Sqrt, x[0]));
    "cbrt", "(x)", 1..=1, "Cube root, of negative numbers too", Some(|b, x| b.unary(Cbrt, x[0]));
    "pow" | "power", "(x, y)", 2..=2, "x to the power y", Some(|b, x| b.power(x[0], x[1]));
    "hypot", "(x, y)", 2..=MANY, "The length of the vector (x, y)", Some(hypotenuse);
    "abs" | "fabs", "(x)", 1..=1, "x without its sign", Some(|b, x| b.unary(Abs, x[0]));
    "sign" | "sgn", "(x)", 1..=1, "−1, 0 or 1", Some(|b, x| b.unary(Sign, x[0]));
    "floor", "(x)", 1..=1, "Rounds down", Some(|b, x| b.unary(Floor, x[0]));
    "ceil", "(x)", 1..=1, "Rounds up", Some(|b, x| b.unary(Ceil, x[0]));
    "round", "(x)", 1..=1, "The nearest whole number; halves go away from 0", Some(|b, x| whole(b, x[0], 0.5));
    "trunc", "(x)", 1..=1, "Rounds toward 0", Some(|b, x| whole(b, x[0], 0.0));
    "fract" | "frac", "(x)", 1..=1, "x − floor(x)", Some(fraction);
    "mod", "(x, y)", 2..=2, "The remainder of x/y, with the sign of y", Some(|b, x| b.modulo(x[0], x[1]));
    "fmod", "(x, y)", 2..=2, "The remainder of x/y, with the sign of x", Some(remainder);
    "min" | "minimum" | "fmin", "(x, y)", 2..=MANY, "The least", Some(|b, x| fold(b, Min, x));
    "max" | "maximum" | "fmax", "(x, y)", 2..=MANY, "The greatest", Some(|b, x| fold(b, Max, x));
    "clamp" | "clip", "(x, low, high)", 3..=3, "x, kept from low to high", Some(|b, x| clamp(b, x[0], x[1], x[2]));
    "mix" | "lerp", "(a, b, s)", 3..=3, "Goes from a to b as s goes from 0 to 1", Some(mix);
    "step", "(edge, x)", 2..=2, "0 below the edge, 1 from it on", Some(|b, x| b.graph.binary(AtMost, x[0], x[1]));
    "smoothstep", "(low, high, x)", 3..=3, "Eases from 0 at low to 1 at high", Some(smoothstep);
    "radians", "(x)", 1..=1, "Degrees to radians", Some(radians);
    "degrees", "(x)", 1..=1, "Radians to degrees", Some(degrees);
    "if" | "where", "(test, a, b)", 3..=3, "a where the test holds, and b elsewhere", None;
};

/// Known from other languages. They count only where a word holds none of the user's names, so they
/// leave names such as `square` free for parameters.
static BORROWED: &[Function] = table! {
    "sine", "(x)", 1..=1, "sin(x)", Some(|b, x| b.unary(Sin, x[0]));
    "cosine", "(x)", 1..=1, "cos(x)", Some(|b, x| b.unary(Cos, x[0]));
    "tangent", "(x)", 1..=1, "tan(x)", Some(|b, x| b.unary(Tan, x[0]));
    "exp2", "(x)", 1..=1, "2 to the power x", Some(|b, x| { let two = b.graph.constant(2.0); b.power(two, x[0]) });
    "expm1", "(x)", 1..=1, "exp(x) − 1", Some(|b, x| { let exp = b.unary(Exp, x[0]); b.graph.with(Subtract, exp, 1.0) });
    "log1p", "(x)", 1..=1, "ln(1 + x)", Some(|b, x| { let sum = b.graph.with(Add, x[0], 1.0); b.unary(Log, sum) });
    "inversesqrt" | "rsqrt", "(x)", 1..=1, "1/sqrt(x)", Some(|b, x| one_over(b, Sqrt, x[0]));
    "square", "(x)", 1..=1, "x²", Some(|b, x| b.graph.multiply(x[0], x[0]));
    "absolute", "(x)", 1..=1, "abs(x)", Some(|b, x| b.unary(Abs, x[0]));
    "saturate", "(x)", 1..=1, "clamp(x, 0, 1)", Some(|b, x| saturated(b, x[0]));
    "deg2rad", "(x)", 1..=1, "radians(x)", Some(radians);
    "rad2deg", "(x)", 1..=1, "degrees(x)", Some(degrees);
    "float" | "double", "(x)", 1..=1, "x itself", Some(|_, x| x[0]);
};

fn radians(b: &mut Builder, x: &[Id]) -> Id {
    b.graph.with(Multiply, x[0], PI / 180.0)
}

fn degrees(b: &mut Builder, x: &[Id]) -> Id {
    b.graph.with(Multiply, x[0], 180.0 / PI)
}

fn one_over(b: &mut Builder, op: Unary, x: Id) -> Id {
    let divisor = b.unary(op, x);
    b.reciprocal(divisor)
}

fn ratio(b: &mut Builder, above: Unary, below: Unary, x: Id) -> Id {
    let (above, below) = (b.unary(above, x), b.unary(below, x));
    b.divide(above, below)
}

fn arctangent(b: &mut Builder, arguments: &[Id]) -> Id {
    match *arguments {
        [y, x] => b.graph.binary(Atan2, y, x),
        _ => b.unary(Atan, arguments[0]),
    }
}

fn inverse_cosh(b: &mut Builder, x: &[Id]) -> Id {
    let [below, above] = [Subtract, Add].map(|op| {
        let beside = b.graph.with(op, x[0], 1.0);
        b.unary(Sqrt, beside)
    });
    let sinh = b.graph.multiply(below, above);
    b.unary(Asinh, sinh)
}

fn inverse_tanh(b: &mut Builder, x: &[Id]) -> Id {
    let [above, below] = [Add, Subtract].map(|op| b.graph.number_with(1.0, op, x[0]));
    let ratio = b.divide(above, below);
    scaled_logarithm(b, ratio, 2.0)
}

fn logarithm(b: &mut Builder, x: &[Id]) -> Id {
    let log = b.unary(Log, x[0]);
    x.get(1).map_or(log, |&base| {
        let divisor = b.unary(Log, base);
        b.divide(log, divisor)
    })
}

fn scaled_logarithm(b: &mut Builder, x: Id, divisor: f64) -> Id {
    let log = b.unary(Log, x);
    b.graph.with(Divide, log, divisor)
}

fn fold(b: &mut Builder, op: Binary, x: &[Id]) -> Id {
    x[1..].iter().fold(x[0], |all, &next| b.graph.binary(op, all, next))
}

fn hypotenuse(b: &mut Builder, x: &[Id]) -> Id {
    let squares: Vec<Id> = x.iter().map(|&x| b.graph.multiply(x, x)).collect();
    let sum = fold(b, Add, &squares);
    b.unary(Sqrt, sum)
}

/// Rounds toward zero, after moving `lift` away from it.
fn whole(b: &mut Builder, x: Id, lift: f64) -> Id {
    let (sign, size) = (b.unary(Sign, x), b.unary(Abs, x));
    let lifted = b.graph.with(Add, size, lift);
    let floor = b.unary(Floor, lifted);
    b.graph.multiply(sign, floor)
}

fn fraction(b: &mut Builder, x: &[Id]) -> Id {
    let one = b.graph.constant(1.0);
    b.modulo(x[0], one)
}

fn remainder(b: &mut Builder, x: &[Id]) -> Id {
    let ratio = b.divide(x[0], x[1]);
    let times = whole(b, ratio, 0.0);
    let multiple = b.graph.multiply(times, x[1]);
    b.graph.subtract(x[0], multiple)
}

fn clamp(b: &mut Builder, x: Id, low: Id, high: Id) -> Id {
    let raised = b.graph.binary(Max, x, low);
    b.graph.binary(Min, raised, high)
}

fn saturated(b: &mut Builder, x: Id) -> Id {
    let [zero, one] = [0.0, 1.0].map(|end| b.graph.constant(end));
    clamp(b, x, zero, one)
}

fn mix(b: &mut Builder, x: &[Id]) -> Id {
    let way = b.graph.subtract(x[1], x[0]);
    let part = b.graph.multiply(way, x[2]);
    b.graph.add(x[0], part)
}

fn smoothstep(b: &mut Builder, x: &[Id]) -> Id {
    let [gone, way] = [x[2], x[1]].map(|end| b.graph.subtract(end, x[0]));
    let share = b.divide(gone, way);
    let s = saturated(b, share);
    let (square, twice) = (b.graph.multiply(s, s), b.graph.number_with(2.0, Multiply, s));
    let ease = b.graph.number_with(3.0, Subtract, twice);
    b.graph.multiply(square, ease)
}
