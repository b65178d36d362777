//! The names in a file, from the top down.

use super::definition::start_of;
use super::scope::{Defined, Resolved, Role, Scope};
use super::theorem::Earlier;
use crate::language::items::{Content, Deduction, Equation, File, Passage};
use crate::language::source::Diagnostic;
use crate::language::tree::Clause;
use crate::words::excerpt;
use std::mem;

pub fn file(passages: Vec<Passage>) -> Resolved<File> {
    let mut defined = Defined::default();
    let mut earlier = Earlier::default();
    // The lines so far of a recursion that is not finished.
    let mut starts: Vec<Equation> = Vec::new();
    for passage in passages {
        let name = if let Passage::Equation(line) = &passage { Some(&line.name.text) } else { None };
        if let Some(start) = starts.last().filter(|start| name != Some(&start.name.text)) {
            return Err(unfinished(start));
        }
        match passage {
            Passage::Equation(line) if start_of(&line).is_some() && !defined.numbers.contains_key(&line.name.text) => {
                starts.push(line);
            }
            Passage::Equation(line) => defined.add(mem::take(&mut starts), line)?,
            Passage::Routine(mut routine) => Scope::new(&defined).trick(&mut routine)?,
            Passage::Item(mut item) => {
                if earlier.numbers.contains_key(&item.id.text) {
                    let taken = format!("`{}` is the name of an earlier item", excerpt(&item.id.text));
                    return Err(item.id.span.error(taken));
                }
                Scope::new(&defined).content(&mut item.content, &earlier)?;
                earlier.numbers.insert(item.id.text.clone(), earlier.items.len());
                earlier.items.push(item);
            }
        }
    }
    match starts.last() {
        Some(start) => Err(unfinished(start)),
        None => Ok(File { definitions: defined.definitions, items: earlier.items, warnings: Vec::new() }),
    }
}

fn unfinished(start: &Equation) -> Diagnostic {
    let name = excerpt(&start.name.text);
    start.name.span.error(format!("the step of this recursion must come next, as in `def {name}(k + 1) = …`"))
}

impl Scope<'_> {
    fn content(&mut self, content: &mut Content, earlier: &Earlier) -> Resolved {
        match content {
            Content::Claim(claim) => {
                self.clauses(&mut claim.clauses)?;
                self.each(&mut claim.shown)?;
                claim.deduction.iter_mut().try_for_each(|deduction| self.deduction(deduction))
            }
            Content::Table(table) => {
                self.clauses(&mut table.clauses)?;
                self.each(table.columns.iter_mut().map(|column| &mut column.value))
            }
            Content::Trick(trick) => self.trick(trick),
            Content::Theorem(theorem) => self.theorem(theorem, earlier),
        }
    }

    /// An item's own clauses, whose variables stay in scope.
    pub fn clauses(&mut self, clauses: &mut [Clause]) -> Resolved {
        for clause in clauses {
            self.clause(clause)?;
            clause.variable().into_iter().try_for_each(|name| self.declare(name, Role::Value))?;
        }
        Ok(())
    }

    pub fn deduction(&mut self, deduction: &mut Deduction) -> Resolved {
        self.each([&mut deduction.hidden].into_iter().chain(&mut deduction.clues).map(|column| &mut column.value))
    }
}
