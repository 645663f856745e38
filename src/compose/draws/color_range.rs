//! The stretch of numbers that a ramp spans, which a few extreme ones must not widen.

use std::ops::Range;

/// The share of the values that lie within the range, at least.
const BULK: f64 = 0.95;
const MOST_SAMPLES: usize = 20_000;

/// How far from `middle` the ramp reaches. Values nearer than `least` are no more than noise.
pub fn reach(values: &[f64], middle: f64, least: f64) -> f64 {
    let sizes = || values.iter().map(|value| (value - middle).abs()).filter(|&size| size > least);
    let (count, largest) = sizes().fold((0, least), |(count, most), it| (count + 1, it.max(most)));
    // An odd step seldom keeps to one column of a grid.
    let mut samples: Vec<_> = sizes().step_by((count / MOST_SAMPLES) | 1).collect();
    let place = (BULK * samples.len() as f64) as usize;
    let bulk = match samples.is_empty() {
        true => least,
        false => *samples.select_nth_unstable_by(place, f64::total_cmp).1,
    };
    rounded_up(if largest <= 2.0 * bulk { largest } else { bulk })
}

/// About 0 if there are values on both sides of it. Otherwise it starts near the least of them.
pub fn spanning(values: &[f64]) -> Range<f64> {
    let [low, high] = ends(values);
    if low > high {
        return 0.0..1.0;
    }
    let noise = 1e-6 * low.abs().max(high.abs());
    if low < -noise && high > noise || high == 0.0 && low == 0.0 {
        let reach = if high == low { 1.0 } else { reach(values, 0.0, noise) };
        return -reach..reach;
    }
    let (near, sign) = if high > noise { (low, 1.0) } else { (high, -1.0) };
    let step = rounded_up(reach(values, near, noise) / 10.0);
    let near = (sign * near / step + 1e-3).floor().max(0.0) * step * sign;
    let far = near + sign * reach(values, near, noise);
    near.min(far)..near.max(far)
}

/// The least and the greatest, leaving out NaN.
pub fn ends(values: &[f64]) -> [f64; 2] {
    let nothing = [f64::INFINITY, f64::NEG_INFINITY];
    values.iter().fold(nothing, |[low, high], &value| [low.min(value), high.max(value)])
}

/// Round ends are easy to read, and hold still while a slider moves a little.
fn rounded_up(size: f64) -> f64 {
    let unit = 10f64.powf(size.max(f64::MIN_POSITIVE).log10().floor());
    let steps = [1.0, 1.2, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 8.0];
    unit * steps.into_iter().find(|step| step * unit * 1.01 >= size).unwrap_or(10.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_few_extreme_values_do_not_widen_the_range() {
        let mut values: Vec<_> = (0..1000).map(|step| f64::from(step).sin()).collect();
        assert_eq!(spanning(&values), -1.0..1.0);
        values[..20].fill(1e4);
        values[20..30].fill(f64::NAN);
        assert_eq!(spanning(&values), -1.0..1.0);
    }

    #[test]
    fn a_few_corners_show_among_many_flat_points_and_noise_does_not() {
        let mut values = vec![1e-9; 1000];
        assert!((reach(&values, 0.0, 0.02) - 0.02).abs() < 1e-15);
        values[..8].fill(40.0);
        assert_eq!(reach(&values, 0.0, 0.02), 40.0);
    }

    #[test]
    fn values_of_one_sign_get_the_whole_ramp() {
        assert_eq!(spanning(&[100.0, 101.0, 102.0]), 100.0..102.0);
        assert_eq!(spanning(&[-5.0, -1.0, 0.0]), -5.0..0.0);
        for odd in [&[3.0][..], &[0.0], &[f64::NAN], &[], &[-1e-300]] {
            assert!(!spanning(odd).is_empty(), "{odd:?}");
        }
    }
}
