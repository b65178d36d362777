//! The report on one claim file, collected while it is checked: the verdicts, and a CSV and a chart for each table.

use super::folder::Folder;
use super::layout::Workbench;
use super::prose::{Comment, capitalised};
use super::slugs::Slugs;
use crate::answer::{Checked, ClaimFile, Observer};
use crate::checker::{ListingKind, Verdict};
use crate::error::{Result, at};
use crate::language::items::Item;
use crate::language::value::Value;
use crate::render::chart::Chart;
use crate::render::csv::Csv;
use crate::render::plot::{Datum, Plot, PlotKind};
use crate::words::join;
use std::collections::{BTreeSet, HashMap};
use std::fmt::Write as _;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub struct FileReport {
    pub name: String,
    pub text: String,
    /// The comment that opens the file.
    pub opening: String,
    pub warnings: Vec<String>,
    /// The lines of its definitions and routines, and their comments, each with its number.
    pub definitions: Vec<(usize, String)>,
    /// For each id, the slug that names its files and anchor, and the line on which it starts.
    places: HashMap<String, (String, usize)>,
    pub items: Vec<ItemReport>,
    /// None if its page has no workbench beside it.
    pub workbench: Option<Workbench>,
    /// The charts, and any CSV that was not streamed.
    pub files: Folder,
    /// The folder that rows stream to. With none they are kept in `files`.
    out: Option<(PathBuf, OpenCsv)>,
    table: Option<OpenTable>,
}

/// One item of the file.
pub struct ItemReport {
    pub checked: Checked,
    pub chart: Option<Chart>,
    /// The name of its b-file, if it has one.
    pub b_file: Option<&'static str>,
}

pub fn is_trick(checked: &Checked) -> bool {
    !checked.stories.is_empty()
}

/// A table whose rows are still coming.
struct OpenTable {
    path: PathBuf,
    csv: Csv<CsvTarget>,
    plot: Plot,
    /// One row as it is printed. It is kept so that its strings are used again.
    cells: Vec<String>,
}

/// A CSV file that is being written. It is kept only if it is finished.
pub trait CsvFile: Write + Send {
    fn finish(self: Box<Self>) -> Result<()>;
}

pub type OpenCsv = fn(&Path) -> Result<Box<dyn CsvFile>>;

enum CsvTarget {
    Disk(Box<dyn CsvFile>),
    Memory(Vec<u8>),
}

impl Write for CsvTarget {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Disk(sink) => sink.write(bytes),
            Self::Memory(kept) => kept.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Disk(sink) = self { sink.flush() } else { Ok(()) }
    }
}

impl FileReport {
    /// Ready to observe the check of a file.
    pub fn new(file: &ClaimFile, slugs: &mut Slugs, out: Option<(&Path, OpenCsv)>) -> Self {
        let place =
            |item: &Item| (item.id.text.to_string(), (slugs.assign(&item.id.text), file.source.line(item.span)));
        Self {
            name: file.source.name.clone(),
            text: file.source.whole().to_owned(),
            opening: file.source.opening_comment(),
            warnings: file.warnings(),
            definitions: shared_lines(file),
            places: file.file.items.iter().map(place).collect(),
            items: Vec::new(),
            workbench: None,
            files: Folder::default(),
            out: out.map(|(folder, open)| (folder.to_owned(), open)),
            table: None,
        }
    }

    pub fn checks(&self) -> impl Iterator<Item = &Checked> {
        self.items.iter().map(|item| &item.checked)
    }

    /// Adds the last column of a table as an OEIS b-file, if the check kept all its rows.
    pub fn add_b_file(&mut self, id: &str, name: &'static str) {
        for item in self.items.iter_mut().filter(|item| item.checked.id == id) {
            if let Some((rows, 0, _)) = item.checked.listing.as_ref().map(|listing| listing.ends(usize::MAX)) {
                let terms = rows.into_iter().filter_map(<[Value]>::last);
                self.files.add(name, terms.zip(1..).map(|(term, index)| format!("{index} {term}\n")).collect());
                item.b_file = Some(name);
            }
        }
    }

    pub fn slug(&self, id: &str) -> &str {
        &self.places[id].0
    }

    pub fn first_line(&self, id: &str) -> usize {
        self.places[id].1
    }

    /// A file that checks an item by itself. A proof may use the theorems above it, so that is the whole file.
    pub fn script(&self, checked: &Checked) -> String {
        if checked.outline.is_some() {
            return self.text.clone();
        }
        let comment = join(checked.comment.lines().map(|line| format!("# {line}\n")), "");
        let definitions = join(self.definitions.iter().map(|(_, line)| line), "\n");
        format!("# {}\n\n{}", self.title(), format!("{definitions}\n\n{comment}{}\n", checked.text).trim_start())
    }

    pub fn csv_file(&self, id: &str) -> String {
        format!("{}.csv", self.slug(id))
    }

    /// The first line of the opening comment, or else the file's name.
    pub fn title(&self) -> String {
        let file = Path::new(&self.name).file_name().unwrap_or_default().to_string_lossy();
        Comment::of(&self.opening).title_or(&file)
    }

    fn close(&mut self, table: OpenTable, checked: &Checked) -> Result<Option<Chart>> {
        match table.csv.finish().map_err(at(&table.path))? {
            CsvTarget::Disk(sink) => sink.finish()?,
            CsvTarget::Memory(bytes) => {
                self.files.add(&self.csv_file(&checked.id), String::from_utf8_lossy(&bytes).into())
            }
        }
        // A chart has no type for code.
        let Comment { title, rest } = Comment::of(&checked.comment.replace('`', ""));
        let finding = format!("{} {}.", capitalised(&checked.shown_verdict().to_string()), checked.summary);
        // A trick's comment tells why it works, and so goes with its verdict.
        let caption = match checked.listing.as_ref().filter(|_| is_trick(checked)).map(|listing| listing.kind) {
            None => &rest,
            // The numbers stand for cards, so they have no shape to show.
            Some(ListingKind::Crib | ListingKind::Solutions | ListingKind::Found) => return Ok(None),
            Some(ListingKind::Tally) if checked.is_only_a_tally => "",
            Some(ListingKind::Tally) => &format!("How likely each value is. {finding}"),
            // A level line at a chance of 1 would say no more than the verdict.
            Some(_) if !checked.verdict.is_failure() && !table.plot.is_grid() => return Ok(None),
            Some(_) => &finding,
        };
        let chart = table.plot.chart(self.slug(&checked.id), &title, caption);
        for drawing in chart.drawings() {
            self.files.add(&drawing.file, drawing.svg);
        }
        Ok(Some(chart))
    }
}

impl Observer for FileReport {
    fn table(&mut self, id: &str, kind: ListingKind, columns: &[String]) -> Result<()> {
        let path = self.out.as_ref().map_or(Path::new(""), |(folder, _)| folder).join(self.csv_file(id));
        let target = match self.out {
            Some((_, open)) => CsvTarget::Disk(open(&path)?),
            None => CsvTarget::Memory(Vec::new()),
        };
        let mut csv = Csv::new(target);
        csv.row(columns).map_err(at(&path))?;
        let kind = match kind {
            ListingKind::Tally => PlotKind::Tally,
            ListingKind::Records => PlotKind::Records,
            ListingKind::List
            | ListingKind::Crib
            | ListingKind::Failures
            | ListingKind::Solutions
            | ListingKind::Found => PlotKind::List,
        };
        self.table = Some(OpenTable {
            path,
            csv,
            plot: Plot::new(kind, &Vec::from_iter(columns.iter().map(|name| name.replace('_', " ")))),
            cells: columns.to_vec(),
        });
        Ok(())
    }

    fn rows(&mut self, values: &[Value]) -> Result<()> {
        let Some(OpenTable { path, csv, plot, cells }) = &mut self.table else { return Ok(()) };
        for row in values.chunks(cells.len().max(1)) {
            for (cell, value) in cells.iter_mut().zip(row) {
                cell.clear();
                write!(cell, "{value}").expect("writing to a string cannot fail");
            }
            csv.row(&*cells).map_err(at(path))?;
            plot.row(&row.iter().zip(&*cells).map(|(value, cell)| datum(value, cell)).collect::<Vec<Datum>>());
        }
        Ok(())
    }

    /// A table that an error cut short is dropped, and leaves any earlier files as they were.
    fn checked(&mut self, checked: Checked) -> Result<()> {
        let table = self.table.take().filter(|_| checked.verdict != Verdict::Error);
        let chart = table.map(|table| self.close(table, &checked)).transpose()?.flatten();
        self.items.push(ItemReport { checked, chart, b_file: None });
        Ok(())
    }
}

/// The runs of code that belong to no item, each with its comments and the blank line after it.
fn shared_lines(ClaimFile { source, file }: &ClaimFile) -> Vec<(usize, String)> {
    let mut owned = BTreeSet::new();
    for item in &file.items {
        let first = source.line(item.span);
        let above = source.comment_above(item.span).lines().count();
        owned.extend(first - above..first + source.text(item.span).lines().count());
    }
    let blank_at_start = source.whole().lines().take_while(|line| line.trim().is_empty()).count();
    let lines = (1..).zip(source.whole().lines()).skip(blank_at_start + source.opening_comment().lines().count());
    let rest = Vec::from_iter(lines.filter(|(number, _)| !owned.contains(number)));
    let has_code =
        |run: &&[(usize, &str)]| run.iter().any(|(_, line)| !line.trim().is_empty() && !line.trim().starts_with('#'));
    let runs = rest.split_inclusive(|(_, line)| line.trim().is_empty()).filter(has_code);
    let mut shared = Vec::from_iter(runs.flatten().map(|&(number, line)| (number, line.to_owned())));
    shared.pop_if(|(_, line)| line.trim().is_empty());
    shared
}

fn datum<'a>(value: &'a Value, printed: &'a str) -> Datum<'a> {
    match value {
        Value::Word(word) => Datum::Word(*word),
        Value::Big(big) => Datum::Big(big),
        Value::Fraction(fraction) => Datum::Fraction(fraction.numerator(), fraction.denominator()),
        Value::Truth(truth) => Datum::Truth(*truth),
        Value::List(list) => Datum::List(list.len(), printed),
        Value::Chance(chance) => {
            chance.parts().map_or(Datum::Text(printed), |[above, below]| Datum::Chance(above, below))
        }
    }
}
