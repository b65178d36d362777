//! The chart of a yes-or-no answer for each pair of two numbers: a grid of ticks and crosses.

use super::datum::Datum;
use super::figure::Figure;
use crate::render::axis::Axis;
use crate::render::chart::{BLUE, Marker, Marks, PALETTE, Point, VERMILION, layer};
use crate::words::{count, excerpt};
use num_traits::Zero;
use std::collections::HashSet;

/// The most places along a side, past which the marks would run together.
const MAX_SIDE: i32 = 120;

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Always,
    Sometimes,
    Never,
}

/// A row's two numbers and its answer, if it is two numbers, a truth, and perhaps the chance of that truth.
fn cell(row: &[Datum]) -> Option<([i32; 2], Answer)> {
    let [Datum::Word(up), Datum::Word(across), Datum::Truth(truth), rest @ ..] = row else { return None };
    let answer = match (truth, rest) {
        (_, [Datum::Word(_) | Datum::Big(_)] | [_, _, ..]) => return None,
        (true, _) => Answer::Always,
        (false, [Datum::Chance(above, _)]) if !above.is_zero() => Answer::Sometimes,
        (false, _) => Answer::Never,
    };
    Some(([i32::try_from(*across).ok()?, i32::try_from(*up).ok()?], answer))
}

/// None unless every row is a cell of its own, and both numbers vary over a short range.
pub fn figure(rows: &[Vec<Datum>], headings: &[String]) -> Option<Figure> {
    let cells = rows.iter().map(|row| cell(row)).collect::<Option<Vec<_>>>()?;
    let side = |axis: usize| {
        let values = cells.iter().map(|(place, _)| place[axis]);
        let low = values.clone().min()?;
        let high = values.max()?;
        let length = high.checked_sub(low).filter(|length| (1..=MAX_SIDE).contains(length))?;
        Some((Axis::counting(&excerpt(&headings[1 - axis]), low, high), length))
    };
    let (x, columns) = side(0)?;
    let (y, lines) = side(1)?;
    if cells.iter().map(|(place, _)| place).collect::<HashSet<_>>().len() < cells.len() {
        return None;
    }

    let points = |wanted: Answer| -> Vec<Point> {
        cells.iter().filter(|(_, answer)| *answer == wanted).map(|([x, y], _)| ((*x).into(), (*y).into())).collect()
    };
    let radius = (220 / columns).min(150 / lines).clamp(2, 7);
    let subject = excerpt(&headings[2]);
    let [yes, no] = if headings.len() > 3 { ["always", "never"] } else { ["true", "false"] };
    let layers = [
        (Answer::Always, yes, BLUE, Marker::Tick, radius),
        (Answer::Sometimes, "sometimes", PALETTE[4], Marker::Ring, radius * 2 / 3),
        (Answer::Never, no, VERMILION, Marker::Cross, radius * 2 / 3),
    ];
    let layers = layers.map(|(answer, name, colour, marker, radius)| {
        layer(&format!("{subject}: {name}"), colour, Marks::Points(points(answer), marker, radius))
    });
    let has_gaps = cells.len() < ((columns + 1) * (lines + 1)) as usize;
    Some(Figure {
        advice: if has_gaps { "A place with no mark was not tried." } else { "" }.to_owned(),
        picture: format!(
            "A grid of {} against {} has {}.",
            y.label,
            x.label,
            count(points(Answer::Always).len(), "tick")
        ),
        x,
        y,
        layers: layers.into(),
    })
}
