//! Tables, CSV and charts of any data. It knows no mathematics.

pub mod axis;
pub mod chart;
pub mod csv;
pub mod drawing;
mod font;
pub mod heatmap;
pub mod plot;
pub mod scale;
pub mod table;
pub mod text;
