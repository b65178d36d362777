//! CSV that a spreadsheet reads as it was meant: numbers as numbers, and text as text.

use std::borrow::Cow;
use std::io::{self, Write};

/// Rows on their way to a file or to memory. The header is a row like any other.
pub struct Csv<W: Write>(csv::Writer<W>);

impl<W: Write> Csv<W> {
    pub fn new(out: W) -> Self {
        Self(csv::WriterBuilder::new().flexible(true).from_writer(out))
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let written = cells.into_iter().try_for_each(|cell| self.0.write_field(inert(cell.as_ref()).as_bytes()));
        // The crate's own conversion would hide a closed pipe in an error of another kind.
        written.and_then(|()| self.0.write_record(None::<&[u8]>)).map_err(|fault| match fault.into_kind() {
            csv::ErrorKind::Io(cause) => cause,
            _ => io::ErrorKind::InvalidData.into(),
        })
    }

    pub fn finish(self) -> io::Result<W> {
        self.0.into_inner().map_err(csv::IntoInnerError::into_error)
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_negative_number =
        || cell.strip_prefix('-').is_some_and(|size| size.bytes().all(|byte| byte.is_ascii_digit()));
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']) && !is_negative_number();
    if is_formula { format!("'{cell}").into() } else { cell.into() }
}

/// A whole table as CSV.
pub fn text(
    headings: impl IntoIterator<Item: AsRef<str>>,
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> String {
    let mut csv = Csv::new(Vec::new());
    let written = csv.row(headings).and_then(|()| rows.into_iter().try_for_each(|row| csv.row(row)));
    let bytes = written.and_then(|()| csv.finish()).expect("writing to memory cannot fail");
    String::from_utf8(bytes).expect("every cell was text")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let rows = [["-12", "[1, -2]", "say \"hi\""], ["=1+1", "@sum(1)", "\t+1"]];
        let expected = "'-n,\"gcd(a, b)\",'-1+n\n-12,\"[1, -2]\",\"say \"\"hi\"\"\"\n'=1+1,'@sum(1),'\t+1\n";
        assert_eq!(text(["-n", "gcd(a, b)", "-1+n"], rows), expected);
    }

    #[test]
    fn a_closed_pipe_is_reported_as_one() {
        let (reader, writer) = io::pipe().unwrap();
        drop(reader);
        let fault = Csv::new(writer).row(["9".repeat(1 << 20)]).unwrap_err();
        assert_eq!(fault.kind(), io::ErrorKind::BrokenPipe);
    }
}
