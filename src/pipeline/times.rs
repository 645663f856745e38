//! The times at which a motion is sampled.

/// Times at which each motion is looked at.
pub const SAMPLES: u32 = 16;
/// The most periods that are followed, which bounds the work for each object.
pub const MOST_PERIODS: usize = 16;

/// Time 0, and times spread over each of some periods, which are given by start and length.
pub fn times_over(periods: impl IntoIterator<Item = (f64, f64)>) -> impl Iterator<Item = f64> {
    let over = |(start, length): (f64, f64)| {
        (0..SAMPLES).map(move |sample| start + length * f64::from(sample) / f64::from(SAMPLES))
    };
    [0.0].into_iter().chain(periods.into_iter().take(MOST_PERIODS + 1).flat_map(over))
}
