//! Tables, CSV and charts of any data. It knows no mathematics.

pub mod axis;
pub mod chart;
pub mod csv;
pub mod drawing;
mod lettering;
pub mod plot;
pub mod scale;
pub mod shading;
pub mod table;
pub mod text;
