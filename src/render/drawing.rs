//! Charts as SVG: a wide drawing for a desk or paper, and a narrow one whose text a phone shows at full size.

use super::axis::Axis;
use super::chart::{Chart, GREY, Layer, Marker, Marks, Point};
use super::font::{clipped, font, plain, width, wrapped};
use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const MAX_TITLE_CHARACTERS: usize = 160;
/// The width of a mark in the legend, with the gap after it.
const KEY_WIDTH: i32 = 24;
/// How far a tick's name stands from its axis.
const TICK_GAP: i32 = 11;
const TICK_LENGTH: i32 = 5;
const GRID: RGBColor = RGBColor(234, 234, 234);
/// Plotters writes these on every mark, where they are nearly half of a dot. No text holds one, as quotes are escaped.
const DEFAULT_ATTRIBUTES: [&str; 3] = [r#" opacity="1""#, r#" stroke="none""#, r#" stroke-width="1""#];

/// One SVG file of a chart, and its size in pixels.
pub struct Drawing {
    pub file: String,
    pub svg: String,
    pub width: u32,
    pub height: u32,
}

/// The sizes of a drawing, in pixels. It is as tall as its text makes it.
struct Format {
    ending: &'static str,
    width: i32,
    margin: i32,
    plot_height: i32,
    title: i32,
    prose: i32,
    small: i32,
    /// The size of marks, in thirds.
    mark_thirds: i32,
}

const WIDE: Format =
    Format { ending: "svg", width: 900, margin: 22, plot_height: 400, title: 21, prose: 15, small: 14, mark_thirds: 3 };
const NARROW: Format = Format {
    ending: "narrow.svg",
    width: 330,
    margin: 8,
    plot_height: 320,
    title: 16,
    prose: 13,
    small: 12,
    mark_thirds: 2,
};

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;
type Pixel = (i32, i32);

impl Chart {
    /// The chart as the text of an SVG file, 900 pixels wide.
    pub fn svg(&self) -> String {
        Canvas::new(self, &WIDE).drawing().svg
    }

    /// The wide drawing and the narrow one.
    pub(crate) fn drawings(&self) -> [Drawing; 2] {
        [&WIDE, &NARROW].map(|format| Canvas::new(self, format).drawing())
    }
}

struct Label {
    text: String,
    pixels: i32,
    at: Pixel,
    side: HPos,
}

/// Where each part of a chart goes, from the top down.
struct Canvas<'a> {
    chart: &'a Chart,
    format: &'a Format,
    texts: Vec<Label>,
    keys: Vec<(&'a Layer, Pixel)>,
    plot_top: i32,
    height: i32,
}

impl<'a> Canvas<'a> {
    fn new(chart: &'a Chart, format: &'a Format) -> Self {
        let mut canvas =
            Self { chart, format, texts: Vec::new(), keys: Vec::new(), plot_top: 0, height: format.margin };
        canvas.paragraph(&plain(&chart.title, MAX_TITLE_CHARACTERS), format.title, HPos::Left);
        canvas.paragraph(&chart.caption, format.prose, HPos::Left);
        canvas.legend();
        canvas.paragraph(&plain(&chart.y.label, MAX_TITLE_CHARACTERS), format.small, HPos::Left);
        canvas.plot_top = canvas.height + format.small / 2;
        canvas.height = canvas.plot_top + format.plot_height + TICK_GAP + format.small + 10;
        canvas.paragraph(&plain(&chart.x.label, MAX_TITLE_CHARACTERS), format.small, HPos::Center);
        canvas.height += format.margin / 2;
        canvas
    }

    fn paragraph(&mut self, text: &str, pixels: i32, side: HPos) {
        let Format { width, margin, .. } = *self.format;
        let left = if matches!(side, HPos::Left) { margin } else { width / 2 };
        for text in wrapped(text, pixels, width - 2 * margin).into_iter().filter(|line| !line.is_empty()) {
            self.texts.push(Label { text, pixels, at: (left, self.height), side });
            self.height += pixels * 4 / 3;
        }
        self.height += pixels / 3;
    }

    /// The legend goes in rows above the plot, where it hides nothing.
    fn legend(&mut self) {
        let Format { margin, small, .. } = *self.format;
        let right = self.format.width - margin;
        let row_height = small + 8;
        let mut left = margin;
        self.height += 6;
        for layer in self.chart.layers.iter().filter(|layer| !layer.name.is_empty() && !layer.marks.is_empty()) {
            let text = clipped(&layer.name, small, right - margin - KEY_WIDTH);
            let entry = KEY_WIDTH + width(&text, small);
            if left + entry > right {
                left = margin;
                self.height += row_height;
            }
            self.keys.push((layer, (left, self.height + small / 2 - 1)));
            self.texts.push(Label { text, pixels: small, at: (left + KEY_WIDTH, self.height), side: HPos::Left });
            left += entry + small;
        }
        self.height += if self.keys.is_empty() { 0 } else { row_height + 4 };
    }

    fn drawing(&self) -> Drawing {
        let width = self.format.width as u32;
        let height = self.height as u32;
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, (width, height)).into_drawing_area())
            .expect("drawing into a string cannot fail");
        let svg = DEFAULT_ATTRIBUTES.iter().fold(svg, |svg, attribute| svg.replace(attribute, ""));
        // Without this, neighbouring cells show seams when the chart is scaled.
        let svg = svg.replacen('\n', "\n<style>rect { shape-rendering: crispEdges }</style>\n", 1);
        Drawing { file: format!("{}.{}", self.chart.name, self.format.ending), svg, width, height }
    }

    fn draw(&self, area: &Area) -> Drawn {
        area.fill(&WHITE)?;
        for Label { text, pixels, at, side } in &self.texts {
            area.draw_text(text, &font(*pixels).pos(Pos::new(*side, VPos::Top)), *at)?;
        }
        for &(Layer { colour, marks, .. }, (left, middle)) in &self.keys {
            let key = match marks {
                Marks::Lines(_, width) => Marks::Lines(vec![vec![(0.0, 0.0), (18.0, 0.0)]], *width.max(&2)),
                Marks::Points(_, marker, radius) => Marks::Points(vec![(9.0, 0.0)], *marker, *radius.max(&5)),
                _ => Marks::Cells(vec![[(2.0, -6.0), (16.0, 6.0)]]),
            };
            self.draw_marks(area, &key, *colour, &|(x, y)| (left + x as i32, middle + y as i32))?;
        }
        self.draw_plot(area)?;
        area.present()
    }

    fn draw_plot(&self, area: &Area) -> Drawn {
        let Format { margin, small, plot_height, .. } = *self.format;
        let widest = |axis: &Axis| axis.ticks.iter().map(|(_, name)| width(name, small)).max().unwrap_or(0);
        let mut y = self.chart.y.thinned(plot_height.into(), |_| (small + 1).into());
        y.ticks.iter_mut().for_each(|(_, name)| *name = clipped(name, small, self.format.width * 2 / 5));
        let overhang = widest(&self.chart.x) / 2;
        let left = (widest(&y) + TICK_GAP).max(overhang);
        let right = (margin * 2).max(overhang + 2);
        let plot_width = self.format.width - margin - left - right;
        let x = self.chart.x.thinned(plot_width.into(), |name| (width(name, small) + small * 2 / 3).into());
        let across = [margin + left, margin + left + plot_width - 1];
        let up = [self.plot_top + plot_height - 1, self.plot_top];
        self.draw_axes(area, &x, across, &y, up)?;
        let pixel = |point: Point| (x.pixel(point.0, across), y.pixel(point.1, up));
        self.chart.layers.iter().try_for_each(|layer| self.draw_marks(area, &layer.marks, layer.colour, &pixel))
    }

    /// The grid, the axes and their ticks. Plotters' own would measure text, which it cannot do in a web worker.
    fn draw_axes(&self, area: &Area, x: &Axis, across: [i32; 2], y: &Axis, up: [i32; 2]) -> Drawn {
        let [left, right] = across;
        let [bottom, top] = up;
        let line = |path: &[Pixel], colour: RGBColor| area.draw(&PathElement::new(path, colour));
        let style = |side: HPos, level: VPos| font(self.format.small).pos(Pos::new(side, level));
        for (value, name) in &x.ticks {
            let at = x.pixel(*value, across);
            line(&[(at, bottom), (at, top)], GRID)?;
            line(&[(at, bottom), (at, bottom + TICK_LENGTH)], GREY)?;
            area.draw_text(name, &style(HPos::Center, VPos::Top), (at, bottom + TICK_GAP))?;
        }
        for (value, name) in &y.ticks {
            let at = y.pixel(*value, up);
            line(&[(left, at), (right, at)], GRID)?;
            line(&[(left - TICK_LENGTH, at), (left, at)], GREY)?;
            area.draw_text(name, &style(HPos::Right, VPos::Center), (left - TICK_GAP + 1, at))?;
        }
        line(&[(left, top), (left, bottom), (right, bottom)], GREY)
    }

    fn draw_marks(&self, area: &Area, marks: &Marks, colour: RGBColor, pixel: &dyn Fn(Point) -> Pixel) -> Drawn {
        let scaled = |size: i32| (size * self.format.mark_thirds / 3).max(1);
        match marks {
            Marks::Lines(lines, width) => lines.iter().try_for_each(|line| {
                let mut path: Vec<Pixel> = line.iter().map(|&point| pixel(point)).collect();
                path.dedup();
                area.draw(&PathElement::new(path, colour.stroke_width((*width).min(scaled(*width as i32 + 1) as u32))))
            }),
            Marks::Points(points, marker, radius) => {
                points.iter().try_for_each(|&point| draw_marker(area, *marker, pixel(point), scaled(*radius), colour))
            }
            Marks::Cells(cells) => cells.iter().try_for_each(|corners| {
                let [one, other] = corners.map(pixel);
                let [left, right] = visible(one.0, other.0);
                let [top, bottom] = visible(one.1, other.1);
                area.draw(&Rectangle::new([(left, top), (right, bottom)], colour.filled()))
            }),
            Marks::Notes(notes) => {
                let mut placed: Vec<Placed> = Vec::new();
                for (point, text) in notes {
                    let note = self.beside(pixel(*point), text);
                    if !placed.iter().any(|earlier| earlier.covers(&note)) {
                        placed.push(note);
                    }
                }
                placed.iter().try_for_each(|note| note.draw(area, colour))
            }
            Marks::Captions(captions) => {
                let placed: Vec<Placed> = captions.iter().map(|(point, text)| self.over(pixel(*point), text)).collect();
                let is_clear = |(at, caption): (usize, &Placed)| {
                    let is_inside = caption.left >= 0 && caption.right <= self.format.width;
                    is_inside && placed[..at].iter().all(|earlier| !earlier.shares_width_with(caption))
                };
                let do_all_fit = placed.iter().enumerate().all(is_clear);
                placed.iter().filter(|_| do_all_fit).try_for_each(|caption| caption.draw(area, colour))
            }
        }
    }

    /// To the right of a point, or to its left at the edge of the drawing.
    fn beside<'t>(&self, (x, middle): Pixel, text: &'t str) -> Placed<'t> {
        let pixels = self.format.small;
        let length = width(text, pixels);
        let gap = 3 * self.format.mark_thirds + 2;
        let left = if x + gap + length < self.format.width { x + gap } else { x - gap - length };
        Placed { text, pixels, left, right: left + length, middle }
    }

    fn over<'t>(&self, (x, y): Pixel, text: &'t str) -> Placed<'t> {
        let pixels = self.format.small;
        let half = width(text, pixels) / 2 + 1;
        Placed { text, pixels, left: x - half, right: x + half, middle: y - pixels / 2 - 2 }
    }
}

fn draw_marker(area: &Area, marker: Marker, (x, y): Pixel, radius: i32, colour: RGBColor) -> Drawn {
    let stroke = colour.stroke_width(1 + u32::from(radius > 5));
    match marker {
        Marker::Dot => area.draw(&Circle::new((x, y), radius, colour.filled())),
        Marker::Ring => area.draw(&Circle::new((x, y), radius, stroke)),
        Marker::Triangle => area.draw(&TriangleMarker::new((x, y), radius, colour.filled())),
        Marker::Cross => area.draw(&Cross::new((x, y), radius, stroke)),
        Marker::Tick => {
            let path = [(x - radius, y), (x - radius / 3, y + radius), (x + radius, y - radius)];
            area.draw(&PathElement::new(path, colour.stroke_width(1 + u32::from(radius > 2))))
        }
    }
}

/// Two edges in order, and far enough apart to be seen.
fn visible(one: i32, other: i32) -> [i32; 2] {
    if one.abs_diff(other) < 2 { [one.max(other) - 2, one.max(other)] } else { [one.min(other), one.max(other)] }
}

/// A note, and the box that it fills.
struct Placed<'a> {
    text: &'a str,
    pixels: i32,
    left: i32,
    right: i32,
    middle: i32,
}

impl Placed<'_> {
    fn shares_width_with(&self, other: &Self) -> bool {
        self.left < other.right && other.left < self.right
    }

    fn covers(&self, other: &Self) -> bool {
        self.shares_width_with(other) && (self.middle - other.middle).abs() < self.pixels - 2
    }

    fn draw(&self, area: &Area, colour: RGBColor) -> Drawn {
        let style = font(self.pixels).color(&colour).pos(Pos::new(HPos::Center, VPos::Center));
        area.draw_text(self.text, &style, ((self.left + self.right) / 2, self.middle))
    }
}
