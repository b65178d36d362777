//! Cases and tables as JSON.

use crate::checker::Listing;
use crate::language::assignment::Assignment;
use crate::language::value::Value;
use serde_json::Value as Json;

pub fn case(case: &Assignment) -> Json {
    case.iter().map(|(name, value)| (name.clone(), value.to_json())).collect()
}

pub fn row(cells: &[Value]) -> Json {
    cells.iter().map(Value::to_json).collect()
}

/// `rows` is null if they were too many to keep.
pub fn table_fields(listing: &Listing) -> [(&'static str, Json); 3] {
    let rows: Option<Json> = listing.rows().map(|rows| rows.map(|cells| row(cells)).collect());
    [("columns", listing.columns.clone().into()), ("row_count", listing.total.into()), ("rows", rows.into())]
}
