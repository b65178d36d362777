//! The section of the 27-card trick's page that has the derived table beside the printed one.

use super::layout::Workbench;
use crate::error::Result;
use crate::ledger::pickups::{self, Row};
use crate::words::ordinal;
use maud::{Markup, html};

const SLOTS: [&str; 3] = ["top", "middle", "bottom"];

pub fn section() -> Result<Markup> {
    let table = pickups::table()?;
    let agreeing = |read: fn(&Row) -> String| table.iter().filter(|row| read(row) == row.printed).count();
    let as_made = |row: &Row| row.derived_backwards().chars().rev().collect();
    Ok(html! {
        section #table {
            h2 { "The table, derived" }
            p {
                "The article's table writes the number of cards above in base 3, with 0 for top, 1 for middle and 2 for "
                "bottom. We gave a search only the rules of the deal, and asked it for pickups that bring any card to "
                "each place. Read from the right, the printed digits are the derived pickups for "
                (agreeing(Row::derived_backwards)) " of the " (table.len()) " places. Read from the left, they are for "
                (agreeing(as_made)) "."
            }
            div.rows tabindex="0" role="region" aria-label="The printed and derived pickups" {
                table {
                    thead { tr { @for heading in ["Place", "Printed", "First pickup", "Second", "Third"] { th scope="col" { (heading) } } } }
                    tbody {
                        @for row in &table {
                            tr {
                                td { (ordinal(row.place)) }
                                td { (row.printed) }
                                @for pickup in &row.derived { td { (SLOTS[*pickup as usize]) } }
                            }
                        }
                    }
                }
            }
            details.typed { summary { "What the search was told" } pre { (pickups::SCRIPT) } }
            (Workbench { root: "", sample: None }.link(pickups::SCRIPT, "Run the search in the workbench"))
        }
    })
}
