//! Arithmetic with no branches or calls, so that loops over it become vector instructions.
//!
//! Like a calculator, it takes a result that is nothing but rounding error to be zero. That makes
//! `sin(pi)` and `2 - sqrt(2)^2` exact, so seams meet and `sqrt(2 - x^2)` reaches its ends.
//! Nothing here is fused, so every processor gives the same bits.

use std::f64::consts::{FRAC_2_PI, LOG2_E};

/// A few units in the last place.
const ROUNDING: f64 = 1e-15;

/// Adding it rounds to a whole number, which is then in the low bits of the sum.
const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;

/// [`sine`] is accurate up to here.
pub const LARGEST_ANGLE: f64 = 1e6;

/// π/2 and ln 2 in parts whose small multiples are exact (Cody and Waite).
const QUARTER_TURN: [f64; 2] = [1.570_796_326_734_125_6, 6.077_100_506_506_192e-11];
const DOUBLING: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];

/// Taylor coefficients: `sign^k / (first + k·step)!` for each `k`.
const fn taylor<const N: usize>(first: usize, step: usize, sign: f64) -> [f64; N] {
    let mut coefficients = [0.0; N];
    let (mut factorial, mut n, mut k) = (1.0, 1, 0);
    while k < N {
        while n < first + k * step {
            n += 1;
            factorial *= n as f64;
        }
        coefficients[k] = 1.0 / factorial;
        factorial *= sign;
        k += 1;
    }
    coefficients
}

#[inline(always)]
fn polynomial<const N: usize>(coefficients: [f64; N], x: f64) -> f64 {
    let mut sum = coefficients[N - 1];
    for k in (0..N - 1).rev() {
        sum = sum * x + coefficients[k];
    }
    sum
}

#[inline(always)]
fn denoised(result: f64, operand: f64) -> f64 {
    if result.abs() < ROUNDING * operand.abs() {
        0.0
    } else {
        result
    }
}

#[inline(always)]
pub fn add(a: f64, b: f64) -> f64 {
    denoised(a + b, a)
}

/// The sine of `angle` plus some quarter turns.
#[inline(always)]
pub fn sine(angle: f64, quarter_turns: u64) -> f64 {
    let rounded = angle * FRAC_2_PI + ROUNDER;
    let quarters = rounded - ROUNDER;
    let rest = angle - quarters * QUARTER_TURN[0] - quarters * QUARTER_TURN[1];
    let rest = denoised(rest, angle);
    let odd = rest * polynomial(const { taylor::<8>(1, 2, -1.0) }, rest * rest);
    let even = polynomial(const { taylor::<9>(0, 2, -1.0) }, rest * rest);
    let quadrant = rounded.to_bits().wrapping_add(quarter_turns);
    let size = if quadrant & 1 == 0 { odd } else { even };
    // Adding zero turns −0 into 0.
    f64::from_bits(size.to_bits() ^ ((quadrant & 2) << 62)) + 0.0
}

#[inline(always)]
pub fn exp(x: f64) -> f64 {
    let x = x.clamp(-760.0, 720.0);
    let doublings = x * LOG2_E + ROUNDER - ROUNDER;
    let rest = x - doublings * DOUBLING[0] - doublings * DOUBLING[1];
    // Two factors, so that the product overflows and underflows when it should.
    let half = doublings * 0.5 + ROUNDER - ROUNDER;
    polynomial(const { taylor::<14>(0, 1, 1.0) }, rest) * two_to(half) * two_to(doublings - half)
}

#[inline(always)]
fn two_to(whole: f64) -> f64 {
    f64::from_bits((whole + (ROUNDER + 1023.0)).to_bits() << 52)
}

#[cfg(test)]
mod tests {
    use std::f64::consts::{FRAC_PI_2, PI};

    use super::*;

    #[test]
    fn polynomials_agree_with_the_standard_library() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let x = (random.f64() - 0.5) * 10f64.powi(random.i32(-3..7));
            assert!((sine(x, 0) - x.sin()).abs() < 1e-15, "sin {x}");
            assert!((sine(x, 1) - x.cos()).abs() < 1e-15, "cos {x}");
            let close = (exp(x) - x.exp()).abs() <= 1e-15 * x.exp() + 1e-320;
            assert!(close || exp(x) == x.exp(), "exp {x}");
        }
        assert!(exp(f64::NAN).is_nan() && sine(f64::NAN, 0).is_nan());
    }

    #[test]
    fn rounding_error_alone_is_zero() {
        assert_eq!(
            [sine(PI, 0), sine(FRAC_PI_2, 1), sine(14.0 * PI, 0)],
            [0.0; 3]
        );
        assert_eq!([sine(0.0, 1), sine(1e-300, 0)], [1.0, 1e-300]);
        assert_eq!(add(0.1 + 0.2, -0.3), 0.0);
        assert_eq!(add(f64::INFINITY, 1.0), f64::INFINITY);
    }
}
