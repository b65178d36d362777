//! A chart on a page.

use crate::render::chart::Chart;
use maud::{Markup, html};

/// `folder` leads from the page to the chart's files. The title and caption are drawn in the chart itself.
pub fn figure(folder: &str, chart: &Chart) -> Markup {
    let [wide, narrow] = chart.drawings();
    html! {
        figure {
            a href={ (folder) (wide.file) } {
                picture {
                    source media="screen and (max-width: 47rem)" srcset={ (folder) (narrow.file) }
                        width=(narrow.width) height=(narrow.height);
                    img src={ (folder) (wide.file) } width=(wide.width) height=(wide.height) alt=(chart.alt());
                }
            }
        }
    }
}
