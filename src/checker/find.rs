//! Takes a trick with `find` lines to its result: what was found, a performance with it, and its table.

use super::find_result::{FindResult, Found};
use super::find_search::{Solved, solve};
use super::listing::ListingKind;
use super::outcome::Details;
use super::run::{CheckError, Run};
use super::trick::new_result;
use super::trick_cases::trick_cases;
use crate::language::items::Trick;
use crate::language::value::Value;
use crate::tricks::find::{Solution, settled};
use crate::tricks::notation::Notation;
use crate::tricks::prepared::Prepared;

impl Run<'_, '_> {
    pub(super) fn find(&mut self, trick: &Trick) -> Result<Details, CheckError> {
        if let (Some(unknown), false) = (trick.unknowns.first(), trick.for_all.is_empty()) {
            let message = "`find` needs sizes to try; in place of `for all n`, write a range such as `for n in 1..20`";
            return Err(unknown.span.error(message).into());
        }
        let prepared = Prepared::new(trick, &self.file.definitions, self.source, self.options.allowed);
        let cases = trick_cases(&prepared, self.id.span)?;
        if cases.is_empty() {
            return Ok(Details::Trick(new_result(&prepared, Vec::new(), self.options)));
        }
        let Solved { mut solutions, first, states } = solve(&prepared, &cases, self.options, self.id.span)?;
        self.cases = cases.len() as u64;
        let count = self.options.finds_all.then_some(solutions.len());
        let Some(mut check) = first else {
            return Ok(Details::Find(FindResult { found: Vec::new(), check: None, solutions: count, states }));
        };
        let script = settled(trick, &solutions[0]);
        let script = Prepared::new(&script, &self.file.definitions, self.source, self.options.allowed);
        self.add_stories(&script, &mut check)?;
        let found = Found::each(&prepared, &solutions[0], &check.stories);
        if self.options.finds_all {
            solutions.sort_unstable();
            self.list_solutions(&found, &solutions)?;
        } else if check.has_tally || (check.has_deduce && !check.has_for_line) {
            self.list_rows(&prepared, &mut check)?;
        } else if let Some(sheet) = found.iter().find(|found| !found.knowing.is_empty()) {
            self.start_table(ListingKind::Found, sheet.knowing.iter().chain([&sheet.name]).cloned().collect())?;
            sheet.rows.iter().try_for_each(|row| self.add_rows(row))?;
        }
        Ok(Details::Find(FindResult { found, check: Some(check), solutions: count, states }))
    }

    /// A row for each solution, and a column for each unknown. A crib sheet is there a list of rows, in which a
    /// condition is 1 or 0. An unknown that no performance needs is an empty list.
    fn list_solutions(&mut self, found: &[Found], solutions: &[Solution]) -> Result<(), CheckError> {
        self.start_table(ListingKind::Solutions, found.iter().map(|found| found.name.clone()).collect())?;
        let notation = |found: &Found| if let [only] = &found.notations[..] { only.clone() } else { Notation::Plain };
        self.write_in(found.iter().map(notation).collect());
        let entry = |value: &Value| value.truth().map_or_else(|_| value.clone(), |truth| u8::from(truth).into());
        for Solution(sheets) in solutions {
            let cells = sheets.iter().map(|sheet| match sheet.get(&Vec::new()) {
                Some(only) => Ok(only.clone()),
                None => {
                    let rows = sheet.iter().map(|(known, value)| Value::list(known.iter().chain([value]).map(entry)));
                    Value::list(rows.collect::<Result<Vec<Value>, String>>()?)
                }
            });
            let cells = cells.collect::<Result<Vec<Value>, String>>().map_err(|message| self.id.span.error(message))?;
            self.add_rows(&cells)?;
        }
        Ok(())
    }
}
