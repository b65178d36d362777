//! A chart on a page.

use crate::render::chart::{Chart, SIZE};
use maud::{Markup, html};

/// `folder` leads from the page to the chart's files. The title and caption are drawn in the chart itself.
pub fn figure(folder: &str, chart: &Chart) -> Markup {
    html! {
        figure {
            a href={ (folder) (chart.file) } {
                img src={ (folder) (chart.file) } width=(SIZE.0) height=(SIZE.1) alt=(chart.title);
            }
        }
    }
}
