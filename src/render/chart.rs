//! One kind of chart for everything: a question, its answer, two axes and layers of marks.

use super::axis::Axis;
pub use plotters::style::RGBColor;

// Okabe and Ito's colours, which stay distinct with every common kind of colour-blindness.
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const SKY: RGBColor = RGBColor(86, 180, 233);
pub const PALETTE: [RGBColor; 6] =
    [BLUE, VERMILION, RGBColor(0, 158, 115), RGBColor(204, 121, 167), RGBColor(230, 159, 0), SKY];
pub const GREY: RGBColor = RGBColor(150, 150, 150);
pub const INK: RGBColor = RGBColor(34, 34, 34);

pub type Point = (f64, f64);

#[derive(Clone, Copy, Debug)]
pub enum Marker {
    Dot,
    Ring,
    Triangle,
    Tick,
    Cross,
}

#[derive(Clone, Debug)]
pub enum Marks {
    /// Separate lines, and their width.
    Lines(Vec<Vec<Point>>, u32),
    /// Points, their marker and their radius.
    Points(Vec<Point>, Marker, i32),
    /// Opposite corners of rectangles.
    Cells(Vec<[Point; 2]>),
    /// Text beside points. One that would cover an earlier one is left out.
    Notes(Vec<(Point, String)>),
    /// Text over points. None is drawn unless all fit.
    Captions(Vec<(Point, String)>),
}

impl Marks {
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Lines(lines, _) => lines.iter().all(Vec::is_empty),
            Self::Points(points, ..) => points.is_empty(),
            Self::Cells(cells) => cells.is_empty(),
            Self::Notes(notes) | Self::Captions(notes) => notes.is_empty(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// Its entry in the legend, if it has one.
    pub name: String,
    pub colour: RGBColor,
    pub marks: Marks,
}

pub fn layer(name: &str, colour: RGBColor, marks: Marks) -> Layer {
    Layer { name: name.to_owned(), colour, marks }
}

/// A titled chart, which [`Table::chart`](crate::Table::chart) makes.
#[derive(Clone, Debug)]
pub struct Chart {
    /// The name of its files, less their endings.
    pub(crate) name: String,
    /// The question that the chart answers.
    pub(crate) title: String,
    /// The answer.
    pub(crate) caption: String,
    /// What the picture looks like, for a reader who cannot see it.
    pub(crate) picture: String,
    pub(crate) x: Axis,
    pub(crate) y: Axis,
    pub(crate) layers: Vec<Layer>,
}

impl Chart {
    /// All that a drawing tells, in sentences.
    pub(crate) fn alt(&self) -> String {
        sentences([&self.title, &self.caption, &self.picture])
    }
}

/// Texts one after another, each with a full stop if it has none.
pub fn sentences<const N: usize>(parts: [&str; N]) -> String {
    let stop = |text: &str| if text.ends_with(['.', '?', '!', '…']) { "" } else { "." };
    let parts = parts.into_iter().map(str::trim).filter(|part| !part.is_empty());
    crate::words::join(parts.map(|part| format!("{part}{}", stop(part))), " ")
}
