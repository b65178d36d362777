//! A chart before it has a name and a title.

use crate::render::axis::Axis;
use crate::render::chart::Layer;

pub struct Figure {
    /// What the reader must know to read it rightly. It joins the caption.
    pub advice: String,
    pub picture: String,
    pub x: Axis,
    pub y: Axis,
    pub layers: Vec<Layer>,
}

impl Figure {
    /// Bare axes, and why they are bare.
    pub fn blank(reason: &str) -> Self {
        let axis = Axis::named("", []);
        Self {
            advice: reason.to_owned(),
            picture: "The chart is empty.".to_owned(),
            x: axis.clone(),
            y: axis,
            layers: Vec::new(),
        }
    }
}
