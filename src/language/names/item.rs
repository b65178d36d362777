//! The names in a file, from the top down.

use super::scope::{Defined, Resolved, Role, Scope};
use super::theorem::Earlier;
use crate::language::items::{Content, Deduction, Equation, File, Passage};
use crate::language::tree::Clause;
use crate::words::excerpt;

pub fn file(passages: Vec<Passage>) -> Resolved<File> {
    let mut defined = Defined::default();
    let mut earlier = Earlier::default();
    let mut names: Vec<&Equation> = passages.iter().filter_map(equation).collect();
    names.dedup_by_key(|line| &line.name.text);
    for (number, line) in names.into_iter().enumerate().filter(|(_, line)| !line.parameters.is_empty()) {
        defined.announced.entry(line.name.text.clone()).or_insert((number, line.parameters.len()));
    }
    let mut passages = passages.into_iter().peekable();
    while let Some(passage) = passages.next() {
        match passage {
            Passage::Equation(line) => {
                let mut lines = vec![line];
                while let Some(Passage::Equation(line)) =
                    passages.next_if(|next| equation(next).is_some_and(|next| next.name.text == lines[0].name.text))
                {
                    lines.push(line);
                }
                defined.add(lines)?;
            }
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
    Ok(File { definitions: defined.definitions, items: earlier.items, warnings: Vec::new() })
}

fn equation(passage: &Passage) -> Option<&Equation> {
    if let Passage::Equation(line) = passage { Some(line) } else { None }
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
