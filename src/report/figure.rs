//! Charts on a page.

#[cfg(feature = "native")]
use super::{layout::command, prose::words};
use crate::render::chart::Chart;
#[cfg(feature = "native")]
use crate::studies::sheet::Sheet;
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

/// An experiment's charts, its data and its command, for a page at the top of the results folder.
#[cfg(feature = "native")]
pub fn experiment(sheet: &Sheet) -> Markup {
    let folder = format!("{}/", sheet.name);
    html! {
        @for chart in &sheet.charts { (figure(&folder, chart)) }
        p.aside {
            "The data is in "
            @for (number, (file, _)) in sheet.tables.iter().enumerate() {
                @if number > 0 { " and " }
                a href={ (folder) (file) } { (file) }
            }
            ". " (words(sheet.key)) " This command makes it again:"
        }
        (command(&sheet.command()))
    }
}
