//! One kind of chart for everything: a question, two axes and layers of marks, drawn as SVG.

use super::axis::Axis;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use std::sync::Once;

// Okabe and Ito's colours, which stay distinct with every common kind of colour-blindness.
pub const BLUE: RGBColor = RGBColor(0, 114, 178);
pub const VERMILION: RGBColor = RGBColor(213, 94, 0);
pub const GREY: RGBColor = RGBColor(150, 150, 150);
pub const PALETTE: [RGBColor; 6] =
    [BLUE, VERMILION, RGBColor(0, 158, 115), RGBColor(204, 121, 167), RGBColor(230, 159, 0), RGBColor(86, 180, 233)];
pub const INK: RGBColor = RGBColor(34, 34, 34);

pub const SIZE: (u32, u32) = (900, 580);
const MARGIN: i32 = 22;

pub type Point = (f64, f64);

#[derive(Clone, Copy)]
pub enum Shape {
    Dot,
    Ring,
    Triangle,
}

pub enum Marks {
    /// Separate lines, and their width.
    Lines(Vec<Vec<Point>>, u32),
    /// Points, their shape and their radius.
    Points(Vec<Point>, Shape, i32),
    /// Opposite corners of rectangles.
    Cells(Vec<[Point; 2]>),
    Notes(Vec<(Point, String)>),
}

impl Marks {
    fn is_empty(&self) -> bool {
        match self {
            Self::Lines(lines, _) => lines.iter().all(Vec::is_empty),
            Self::Points(points, ..) => points.is_empty(),
            Self::Cells(cells) => cells.is_empty(),
            Self::Notes(notes) => notes.is_empty(),
        }
    }
}

pub struct Layer {
    /// Its entry in the legend, if it has one.
    pub name: String,
    pub colour: RGBColor,
    pub marks: Marks,
}

pub fn layer(name: &str, colour: RGBColor, marks: Marks) -> Layer {
    Layer { name: name.to_owned(), colour, marks }
}

pub struct Chart {
    pub file: &'static str,
    /// The question that the chart answers.
    pub title: String,
    /// The answer.
    pub caption: String,
    pub x: Axis,
    pub y: Axis,
    pub layers: Vec<Layer>,
}

type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// Plotters draws SVG text at 1/1.24 of the size that it is given.
fn font(pixels: f64) -> TextStyle<'static> {
    ("sans-serif", pixels * 1.24).into_font().color(&INK)
}

impl Chart {
    pub fn svg(&self) -> String {
        static FONT: Once = Once::new();
        FONT.call_once(|| {
            drop(plotters::style::register_font("sans-serif", FontStyle::Normal, dejavu::sans::regular()))
        });
        let mut svg = String::new();
        self.draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area())
            .expect("drawing into a string cannot fail");
        // Without this, neighbouring cells show seams when the chart is scaled.
        svg.replacen('\n', "\n<style>rect { shape-rendering: crispEdges }</style>\n", 1)
    }

    fn draw(&self, area: &Area) -> Drawn {
        area.fill(&WHITE)?;
        let mut top = MARGIN;
        for (text, pixels, columns) in [(&self.title, 20.0, 76), (&self.caption, 14.0, 112)] {
            for line in textwrap::wrap(text, columns) {
                area.draw_text(&line, &font(pixels), (MARGIN, top))?;
                top += (pixels * 1.4) as i32;
            }
        }
        top = self.draw_legend(area, top + 12)?;
        let widest_tick = self.y.ticks.iter().map(|(_, name)| name.chars().count()).max().unwrap_or(0) as i32;
        let mut builder = ChartBuilder::on(area);
        builder
            .margin(MARGIN)
            .margin_right(2 * MARGIN)
            .margin_top(top)
            .x_label_area_size(48)
            .y_label_area_size(38 + 8 * widest_tick);
        let mut plot = builder.build_cartesian_2d(self.x.clone(), self.y.clone())?;
        plot.configure_mesh()
            .bold_line_style(RGBColor(234, 234, 234))
            .axis_style(GREY)
            .label_style(font(12.0))
            .axis_desc_style(font(14.0))
            .x_label_formatter(&|value| self.x.name_of(*value))
            .y_label_formatter(&|value| self.y.name_of(*value))
            .x_desc(&self.x.label)
            .y_desc(&self.y.label)
            .draw()?;
        self.layers
            .iter()
            .try_for_each(|layer| draw_marks(area, &layer.marks, layer.colour, |point| plot.backend_coord(&point)))?;
        area.present()
    }

    /// Draws the legend in rows above the plot, where it hides nothing, and gives the height at which it ends.
    fn draw_legend(&self, area: &Area, mut top: i32) -> Result<i32, DrawingAreaErrorKind<std::io::Error>> {
        let mut left = MARGIN;
        for Layer { name, colour, marks } in
            self.layers.iter().filter(|layer| !layer.name.is_empty() && !layer.marks.is_empty())
        {
            let width = 44 + 7 * name.chars().count() as i32;
            if left + width > SIZE.0 as i32 - MARGIN {
                (left, top) = (MARGIN, top + 22);
            }
            let key = match marks {
                Marks::Lines(_, width) => Marks::Lines(vec![vec![(0.0, 0.0), (18.0, 0.0)]], *width),
                Marks::Points(_, shape, radius) => Marks::Points(vec![(9.0, 0.0)], *shape, *radius.max(&4)),
                _ => Marks::Cells(vec![[(2.0, -6.0), (16.0, 6.0)]]),
            };
            draw_marks(area, &key, *colour, |(x, y)| (left + x as i32, top + 6 + y as i32))?;
            area.draw_text(name, &font(13.0), (left + 25, top))?;
            left += width;
        }
        Ok(if left > MARGIN { top + 28 } else { top })
    }
}

fn draw_marks(area: &Area, marks: &Marks, colour: RGBColor, pixel: impl Fn(Point) -> (i32, i32)) -> Drawn {
    match marks {
        Marks::Lines(lines, width) => lines.iter().try_for_each(|line| {
            area.draw(&PathElement::new(
                line.iter().map(|&point| pixel(point)).collect::<Vec<_>>(),
                colour.stroke_width(*width),
            ))
        }),
        Marks::Points(points, shape, radius) => points.iter().try_for_each(|&point| match shape {
            Shape::Dot => area.draw(&Circle::new(pixel(point), *radius, colour.filled())),
            Shape::Ring => area.draw(&Circle::new(pixel(point), *radius, colour.stroke_width(2))),
            Shape::Triangle => area.draw(&TriangleMarker::new(pixel(point), *radius, colour.filled())),
        }),
        Marks::Cells(cells) => cells.iter().try_for_each(|corners| {
            let [(left, bottom), (right, top)] = corners.map(&pixel);
            area.draw(&Rectangle::new(
                [(left, top.min(bottom)), (right.max(left + 5), bottom.max(top + 2))],
                colour.filled(),
            ))
        }),
        Marks::Notes(notes) => notes.iter().try_for_each(|(point, text)| {
            let (x, y) = pixel(*point);
            let (side, gap) = if x + 20 + 8 * text.chars().count() as i32 > SIZE.0 as i32 {
                (HPos::Right, -11)
            } else {
                (HPos::Left, 11)
            };
            area.draw_text(text, &font(13.0).color(&colour).pos(Pos::new(side, VPos::Center)), (x + gap, y))
        }),
    }
}
