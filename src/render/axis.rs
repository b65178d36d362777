//! Axes whose range and ticks are chosen here, because plotters hangs on an empty range and mislabels a short
//! logarithmic one. It is given only pixels.

use crate::words::commas;
use num_integer::Integer;

#[derive(Clone, Debug)]
pub struct Axis {
    pub label: String,
    /// The values at the left or bottom, and at the right or top.
    pub ends: [f64; 2],
    /// Ascending. A drawing leaves out those that it has no room for.
    pub ticks: Vec<(f64, String)>,
}

impl Axis {
    /// From `low` to `high` with a little room at each end, and round ticks at least `finest` apart.
    pub fn linear(label: &str, low: f64, high: f64, finest: f64) -> Self {
        let room = ((high - low) * 0.03).max(finest * 0.5);
        let mut steps = (0..).flat_map(|power| [1.0, 2.0, 5.0].map(|round| round * finest * 10f64.powi(power)));
        let step = steps.find(|step| (high - low) / step <= 9.0).unwrap_or(finest);
        let decimals = (-step.log10().floor()).max(0.0) as usize;
        let tick =
            |value: f64| (value, if decimals == 0 { commas(value as i64) } else { format!("{value:.decimals$}") });
        let ticks =
            ((low / step).ceil() as i64..=((high + room) / step).floor() as i64).map(|count| tick(count as f64 * step));
        Self { label: label.to_owned(), ends: [low - room, high + room], ticks: ticks.collect() }
    }

    /// For whole numbers.
    pub fn counting(label: &str, low: impl Into<f64>, high: impl Into<f64>) -> Self {
        Self::linear(label, low.into(), high.into(), 1.0)
    }

    /// Positions in a packet, with the top at the top.
    pub fn positions(label: &str, cards: u32) -> Self {
        let mut axis = Self::counting(label, 1, cards);
        axis.ends.reverse();
        axis.ticks.retain(|&(position, _)| position > 1.0 && position <= cards.into());
        axis.ticks.insert(0, (1.0, "1".to_owned()));
        axis
    }

    /// One name for each of the places 0, 1, 2 and so on.
    pub fn named(label: &str, names: impl IntoIterator<Item = String>) -> Self {
        let ticks: Vec<(f64, String)> = (0u32..).map(f64::from).zip(names).collect();
        Self { label: label.to_owned(), ends: [-0.6, ticks.len() as f64 - 0.4], ticks }
    }

    /// From no chance to at least `highest`, in fractions.
    pub fn chances(label: &str, highest: f64) -> Self {
        let highest = if highest > 0.0 { highest } else { 1.0 };
        let mut round = (0..17).flat_map(|power| [4, 10, 20].map(|parts| parts * 10u64.pow(power)));
        let parts = round.find(|&parts| highest * parts as f64 > 2.0).unwrap_or(4);
        let fraction = |taken: u64| match (taken / taken.gcd(&parts), parts / taken.gcd(&parts)) {
            (whole, 1) => whole.to_string(),
            (above, below) => format!("{above}/{}", commas(below)),
        };
        let last = (highest * parts as f64 - 1e-9).ceil().max(1.0) as u64;
        let top = last as f64 / parts as f64;
        let ticks = (0..=last).map(|taken| (taken as f64 / parts as f64, fraction(taken)));
        Self { label: label.to_owned(), ends: [-0.03 * top, 1.03 * top], ticks: ticks.collect() }
    }

    /// For values that are already logarithms to base 10. `name` labels a whole one.
    pub fn logarithmic(label: &str, low: f64, high: f64, name: fn(i32) -> String) -> Self {
        let mut axis = Self::counting(&format!("{label} (log scale)"), low.floor(), high.ceil());
        let room = (high.ceil() - low.floor()).max(1.0) * 0.03;
        axis.ends = [low.floor() - room, high.ceil() + room];
        axis.ticks.iter_mut().for_each(|(at, text)| *text = name(*at as i32));
        axis.ticks.retain(|&(at, _)| at <= high.ceil());
        axis
    }

    /// The same with its ticks evenly thinned, until those left are as far apart as their names need. `length` and
    /// `room`, the space that a name takes along the axis, are in pixels.
    pub fn thinned(&self, length: f64, room: impl Fn(&str) -> f64) -> Self {
        let pixels = length / (self.ends[1] - self.ends[0]).abs();
        let rooms: Vec<f64> = self.ticks.iter().map(|(_, name)| room(name)).collect();
        let zero = self.ticks.iter().position(|(at, _)| *at == 0.0).unwrap_or(0);
        let kept = |stride: usize| (zero % stride..self.ticks.len()).step_by(stride);
        let is_clear = |(one, next): (usize, usize)| {
            (self.ticks[next].0 - self.ticks[one].0) * pixels >= (rooms[one] + rooms[next]) / 2.0
        };
        let stride = (1..).find(|&stride| kept(stride).zip(kept(stride).skip(1)).all(is_clear)).unwrap_or(1);
        Self { ticks: kept(stride).map(|tick| self.ticks[tick].clone()).collect(), ..self.clone() }
    }

    /// Where a value lies, on an axis whose ends are at these pixels.
    pub fn pixel(&self, value: f64, [first, last]: [i32; 2]) -> i32 {
        first + (f64::from(last - first) * (value - self.ends[0]) / (self.ends[1] - self.ends[0])).round() as i32
    }
}

/// `1,000`, or `10¹²` once that is shorter.
pub fn power_of_ten(exponent: i32) -> String {
    let raised = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit.wrapping_sub(b'0'))).unwrap_or('⁻');
    match exponent {
        0..=4 => commas(10u32.pow(exponent as u32)),
        _ => exponent.to_string().bytes().map(raised).fold("10".to_owned(), |mut text, digit| {
            text.push(digit);
            text
        }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(axis: &Axis) -> Vec<&str> {
        axis.ticks.iter().map(|(_, name)| name.as_str()).collect()
    }

    #[test]
    fn chances_are_fractions_in_lowest_terms() {
        assert_eq!(names(&Axis::chances("", 9.0 / 11.0)), ["0", "1/4", "1/2", "3/4", "1"]);
        assert_eq!(names(&Axis::chances("", 1.0 / 52.0)), ["0", "1/200", "1/100", "3/200", "1/50"]);
    }

    #[test]
    fn crowded_ticks_are_thinned_around_zero() {
        let axis = Axis::counting("", -3, 4);
        assert_eq!(names(&axis.thinned(80.0, |_| 10.0)).len(), 8);
        assert_eq!(names(&axis.thinned(80.0, |_| 11.0)), ["-2", "0", "2", "4"]);
        assert_eq!(names(&axis.thinned(80.0, |_| 500.0)), ["0"]);
    }
}
