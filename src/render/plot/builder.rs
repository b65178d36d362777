//! Builds a table's chart from a stream of rows, in bounded memory.

use super::bins::Bins;
use super::datum::{Datum, OwnedDatum, data};
use super::figure::Figure;
use super::ranking::{MOST_NAMED, Ranking};
use super::roles::{PlotKind, Roles};
use super::series::Series;
use super::transform::{Coordinate, Transform};
use super::{bars, grid, points};
use crate::render::chart::{Chart, sentences};
use crate::render::font::plain;
use crate::words::{count, excerpt, list};

/// The cells of the first rows. A point takes about a hundred bytes of a drawing.
const CELLS_KEPT: usize = 8000;
const MAX_CAPTION_CHARACTERS: usize = 600;
const MOST_BARS: i32 = 128;
const MOST_COLUMNS: i32 = 256;
const MOST_ROWS: i32 = 192;

/// The chart of a table, fed one row at a time in bounded memory.
pub struct Plot {
    kind: PlotKind,
    headings: Vec<String>,
    /// The first rows, until there are too many.
    kept: Vec<Vec<OwnedDatum>>,
    summary: Option<Summary>,
}

impl Plot {
    pub fn new(kind: PlotKind, headings: &[impl AsRef<str>]) -> Self {
        let headings = headings.iter().map(|heading| heading.as_ref().to_owned()).collect();
        Self { kind, headings, kept: Vec::new(), summary: None }
    }

    /// Takes the next row, which has a cell for each heading.
    #[inline]
    pub fn row(&mut self, row: &[Datum]) {
        match &mut self.summary {
            Some(summary) => summary.add(row),
            None => self.keep(row),
        }
    }

    /// The same for cells as they are printed: `12`, `9/11`, `true` or `no`, or any other text.
    pub fn text_row(&mut self, row: &[impl AsRef<str>]) {
        self.row(&data(&row.iter().map(|cell| OwnedDatum::read(cell.as_ref())).collect::<Vec<OwnedDatum>>()));
    }

    fn keep(&mut self, row: &[Datum]) {
        self.kept.push(row.iter().map(|&cell| OwnedDatum::of(cell)).collect());
        if self.kept.len() * row.len() > CELLS_KEPT {
            let kept = std::mem::take(&mut self.kept);
            let rows: Vec<Vec<Datum>> = kept.iter().map(|row| data(row)).collect();
            let roles = Roles::new(self.kind, &self.headings, &rows);
            let is_ranked = self.kind == PlotKind::Tally && roles.x.is_none();
            self.summary = Some(Summary::of(&rows, roles, is_ranked));
        }
    }

    /// `name` names its files. A fitting title stands in for an empty one.
    pub fn chart(&self, name: &str, title: &str, caption: &str) -> Chart {
        let (figure, own_title) = match &self.summary {
            Some(summary) => (summary.figure(&[]), title_of(&summary.roles)),
            None if self.headings.is_empty() => (None, String::new()),
            None => self.short_figure(),
        };
        let rows = self.summary.as_ref().map_or(self.kept.len() as u64, |summary| summary.rows);
        let Figure { advice, picture, x, y, layers } = figure.unwrap_or_else(|| {
            let reason = if rows == 0 { "There is nothing to draw." } else { "No column holds numbers to draw." };
            Figure::blank(reason)
        });
        let own_caption =
            sentences([&format!("The table has {}", count(rows, "row")), &self.peak().unwrap_or_default()]);
        let caption = if caption.is_empty() { own_caption } else { plain(caption, MAX_CAPTION_CHARACTERS) };
        Chart {
            name: name.to_owned(),
            title: if title.is_empty() { own_title } else { title.to_owned() },
            caption: sentences([&caption, &advice]),
            picture,
            x,
            y,
            layers,
        }
    }

    /// Whether the chart is a grid of ticks, which shows the cases that were tried even if they all agree.
    pub fn is_grid(&self) -> bool {
        self.grid(&self.kept.iter().map(|row| data(row)).collect::<Vec<_>>()).is_some()
    }

    fn grid(&self, rows: &[Vec<Datum>]) -> Option<Figure> {
        (self.kind == PlotKind::List).then(|| grid::figure(rows, &self.headings)).flatten()
    }

    /// Where a short tally is highest, in words.
    fn peak(&self) -> Option<String> {
        let measure = self.headings.last().filter(|_| self.kind == PlotKind::Tally)?;
        let rows: Vec<Vec<Datum>> = self.kept.iter().map(|row| data(row)).collect();
        let tallied = rows.iter().filter_map(|row| row.split_last()).filter(|(_, key)| !key.is_empty());
        let (highest, key) =
            tallied.clone().max_by(|one, other| bars::weight(*one.0).total_cmp(&bars::weight(*other.0)))?;
        let place = match tallied.filter(|(height, _)| *height == highest).count() {
            1 if key.len() == 1 => format!("at {}", key[0]),
            1 => format!(
                "at {}",
                list(self.headings.iter().zip(key).map(|(name, cell)| format!("{} = {cell}", excerpt(name))), "and")
            ),
            tied => format!("in {}", count(tied, "row")),
        };
        Some(plain(&format!("The highest {} is {highest}, {place}", excerpt(measure)), MAX_CAPTION_CHARACTERS))
    }

    /// The figure of a table that is all at hand, and its title.
    fn short_figure(&self) -> (Option<Figure>, String) {
        let rows: Vec<Vec<Datum>> = self.kept.iter().map(|row| data(row)).collect();
        let roles = Roles::new(self.kind, &self.headings, &rows);
        if let Some(figure) = self.grid(&rows) {
            return (Some(figure), format!("{}, for each {}", roles.label(2), roles.names(0..2)));
        }
        let title = title_of(&roles);
        let are_few = rows.len() <= MOST_NAMED;
        let figure = match self.kind {
            PlotKind::Tally => {
                let is_ranked = roles.x.is_none();
                let summary = Summary::of(&rows, roles, is_ranked);
                // A few values far apart would be thin bars in an empty chart.
                let is_sparse = matches!(&summary.store, Store::Binned(bins, _) if bins.columns.is_coarse());
                if are_few && is_sparse { Summary::of(&rows, summary.roles, true) } else { summary }.figure(&rows)
            }
            PlotKind::List if are_few && roles.x.is_none() && matches!(roles.ys[..], [y] if y > 0) => {
                Summary::of(&rows, roles, true).figure(&rows)
            }
            PlotKind::List | PlotKind::Records => points::exact(&rows, &roles),
        };
        (figure, title)
    }
}

fn title_of(roles: &Roles) -> String {
    let tallied = || match roles.series.end {
        0 => roles.names(0..1),
        key => format!("{}, by {}", roles.names(key..key + 1), roles.names(0..key)),
    };
    match roles.kind {
        PlotKind::Tally if roles.y_transform == Transform::Chance => {
            format!("The chance of each value of {}", tallied())
        }
        PlotKind::Tally => format!("How many cases have each value of {}", tallied()),
        PlotKind::Records => format!("Record values of {}", roles.y_label()),
        PlotKind::List if roles.x.is_none() => format!("{}, row by row", roles.y_label()),
        PlotKind::List => format!("{} against {}", roles.y_label(), roles.x_label()),
    }
}

/// What is remembered of rows that are not kept.
struct Summary {
    roles: Roles,
    rows: u64,
    store: Store,
}

enum Store {
    Ranked(Ranking),
    Binned(Box<Bins>, Series),
}

impl Summary {
    fn of(rows: &[Vec<Datum>], roles: Roles, is_ranked: bool) -> Self {
        let columns = if roles.kind == PlotKind::Tally { MOST_BARS } else { MOST_COLUMNS };
        let store = if is_ranked {
            Store::Ranked(Ranking::default())
        } else {
            Store::Binned(Box::new(Bins::new(columns, MOST_ROWS)), Series::new(&roles))
        };
        let mut summary = Self { roles, rows: 0, store };
        rows.iter().for_each(|row| summary.add(row));
        summary
    }

    fn add(&mut self, row: &[Datum]) {
        let Self { roles, rows, store } = self;
        *rows += 1;
        let (bins, series) = match store {
            Store::Ranked(ranking) => return ranking.add(row, *rows, roles),
            Store::Binned(bins, series) => (bins, series),
        };
        let Some(x) = roles.across(row, *rows) else { return };
        for (number, &column) in (series.of(row, roles)..).zip(&roles.ys) {
            if roles.kind == PlotKind::Tally {
                bins.add(number, x, Coordinate::Small(0), bars::weight(row[column]));
            } else if let Some(y) = roles.y_transform.read(row[column]) {
                bins.add(number, x, y, 1.0);
            }
        }
    }

    /// `rows` is the whole table if it is short, and otherwise empty.
    fn figure(&self, rows: &[Vec<Datum>]) -> Option<Figure> {
        match &self.store {
            Store::Ranked(ranking) => ranking.figure(&self.roles, self.rows),
            Store::Binned(bins, _) if bins.weights().is_empty() => None,
            Store::Binned(bins, series) if self.roles.kind == PlotKind::Tally => {
                Some(bars::vertical(bins, series, &self.roles, rows))
            }
            Store::Binned(bins, series) => Some(points::binned(bins, series, &self.roles)),
        }
    }
}
