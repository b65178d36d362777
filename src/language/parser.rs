//! The parser of claim files. `expression` has the rest of the grammar.
//!
//! ```text
//! file       = {definition | claim | theorem}
//! definition = "def" NAME "(" names ")" "=" expression
//!            | "def" NAME "(" "0" {"," NAME} ")" "=" sum   "def" NAME "(" NAME "+" "1" {"," NAME} ")" "=" sum
//! claim      = "claim" NAME ":" {"for" range {"," range} | "where" expression} "show" expression {"show" expression}
//! range      = NAME "in" sum [".." sum]
//! theorem    = "theorem" NAME ":" {"for" "all" variable {"," variable}} {clause}
//! variable   = NAME [":" ["int" | "nat"] ["seq"]]
//! clause     = "given" expression | "by" "induction" "on" NAME | "using" use {"," use} | "show" expression
//! use        = NAME ["(" sum {"," sum} ")"]
//! ```

use super::expression::{Parsed, Parser};
use super::lexer::Token;
use super::source::{Place, Source};
use super::syntax::{Body, Claim, Definition, Expr, File, Item, Kind, Range, Theorem, Use, Variable};
use crate::words::{count, excerpt};
use std::collections::HashMap;

const MAX_VARIABLES: usize = 64;

/// The number of each item, by its id.
type Ids = HashMap<String, usize>;

pub fn parse(source: &Source) -> Parsed<File> {
    let (mut parser, mut ids) = (Parser::new(&source.lines, false)?, Ids::new());
    while parser.peek(0) != &Token::End {
        (parser.scope, parser.deepest) = (Vec::new(), 0);
        let (place, is_claim) = (parser.place(), parser.eat("claim"));
        if is_claim || parser.eat("theorem") {
            let id = parser.name("a name of letters, digits, `_`, `-` and `.`")?;
            if ids.contains_key(&id) {
                return Err(parser.last_place().fault(format!("`{}` is the name of an earlier item", excerpt(&id))));
            }
            parser.expect(":")?;
            let body =
                if is_claim { Body::Claim(parser.claim()?.into()) } else { Body::Theorem(parser.theorem(&ids)?) };
            ids.insert(id.clone(), parser.file.items.len());
            parser.file.items.push(Item { id, place, lines: place.line..=parser.last_place().line, body });
        } else if parser.eat("def") {
            parser.definition()?;
        } else {
            return Err(parser.expected("`claim`, `theorem` or `def`"));
        }
    }
    if parser.file.items.is_empty() {
        return Err(parser.place().fault("there is no claim or theorem in this file"));
    }
    Ok(parser.file)
}

fn all(mut conditions: Vec<Expr>) -> Option<Expr> {
    match conditions.len() {
        0 | 1 => conditions.pop(),
        _ => Some(Expr { place: conditions[0].place, kind: Kind::All(conditions) }),
    }
}

impl Parser {
    fn word(&mut self, word: &str) -> bool {
        self.take(&Token::Name(word.to_owned()))
    }

    /// Reads the name of a variable that is not in scope yet.
    fn fresh(&mut self) -> Parsed<String> {
        let name = self.name("the name of a variable")?;
        if self.slot(&name).is_some() {
            return Err(self.last_place().fault(format!("`{}` is named twice", excerpt(&name))));
        } else if self.scope.len() == MAX_VARIABLES {
            return Err(self.last_place().fault(format!("the limit is {MAX_VARIABLES} variables")));
        }
        Ok(name)
    }

    /// The rest of a list of parameters, and the `=` after it.
    fn parameters(&mut self) -> Parsed<usize> {
        while !self.eat(")") {
            if !self.scope.is_empty() {
                self.expect(",")?;
            }
            let name = self.fresh()?;
            self.scope.push(name);
        }
        self.expect("=").map(|()| self.scope.len())
    }

    fn definition(&mut self) -> Parsed<()> {
        let name = self.name("the name of a function")?;
        if self.defined.contains_key(&name) {
            return Err(self.last_place().fault(format!("`{}` is already defined", excerpt(&name))));
        }
        self.expect("(")?;
        let recurs = self.take(&Token::Number(0.into()));
        self.scope.extend(recurs.then(String::new));
        let parameters = self.parameters()?;
        let body = if recurs { self.number()? } else { self.expression()? };
        let step = recurs.then(|| self.step(&name, parameters)).transpose()?;
        let is_condition = body.is_condition(&self.file.definitions);
        self.defined.insert(name.clone(), self.file.definitions.len());
        self.file.definitions.push(Definition { name, parameters, body, step, is_condition, depth: self.deepest });
        Ok(())
    }

    /// The second half of a recursion.
    fn step(&mut self, name: &str, parameters: usize) -> Parsed<Expr> {
        let wanted = format!("the step of the recursion, `def {}(k + 1, …) = …`", excerpt(name));
        if !(self.eat("def") && self.word(name) && self.eat("(")) {
            return Err(self.expected(&wanted));
        }
        self.scope = vec![self.name(&wanted)?];
        if !(self.eat("+") && self.take(&Token::Number(1.into()))) {
            return Err(self.expected(&wanted));
        } else if self.parameters()? != parameters {
            return Err(self.last_place().fault(format!("the line for 0 has {}", count(parameters, "parameter"))));
        }
        self.scope.push(String::new());
        self.recursion = Some((name.to_owned(), parameters));
        let step = self.number();
        self.recursion = None;
        step
    }

    fn claim(&mut self) -> Parsed<Claim> {
        let (mut ranges, mut filters) = (Vec::new(), Vec::new());
        while !self.eat("show") {
            if self.eat("for") {
                ranges.extend(self.separated(",", |parser| parser.range(all(std::mem::take(&mut filters))))?);
            } else if self.eat("where") {
                filters.push(self.condition()?);
            } else {
                return Err(self.expected("`for`, `where` or `show`"));
            }
        }
        let shown = all(self.separated("show", Self::condition)?).expect("a list has an item");
        Ok(Claim { ranges, filter: all(filters), shown })
    }

    fn range(&mut self, guard: Option<Expr>) -> Parsed<Range> {
        if self.peek(0) == &Token::Sign("all") {
            return Err(self
                .place()
                .fault("a claim sweeps ranges, as in `for n in 1..100`; `for all` is for a theorem"));
        }
        let name = self.fresh()?;
        self.expect("in")?;
        let low = self.number()?;
        let high = if self.eat("..") { self.number()? } else { low.clone() };
        self.scope.push(name.clone());
        Ok(Range { guard, name, low, high })
    }

    fn theorem(&mut self, ids: &Ids) -> Parsed<Theorem> {
        let mut theorem = Theorem::default();
        while self.eat("for") {
            if !self.eat("all") {
                return Err(self.place().fault("a theorem is `for all` values; to sweep a range, write `claim`"));
            }
            theorem.variables.extend(self.separated(",", Self::variable)?);
        }
        loop {
            if self.eat("given") {
                theorem.given.extend(self.separated(",", Self::condition)?);
            } else if self.eat("show") {
                theorem.shown.push(self.condition()?);
            } else if self.eat("using") {
                theorem.uses.extend(self.separated(",", |parser| parser.earlier_theorem(ids))?);
            } else if theorem.induction.is_none() && self.eat("by") {
                theorem.induction = Some(self.induction()?);
            } else if theorem.shown.is_empty() {
                return Err(self.expected("`given`, `using`, one `by induction on`, or `show`"));
            } else {
                return Ok(theorem);
            }
        }
    }

    fn variable(&mut self) -> Parsed<Variable> {
        let mut variable = Variable { name: self.fresh()?, is_natural: false, is_sequence: false };
        if self.eat(":") {
            variable.is_natural = self.word("nat");
            let is_integer = !variable.is_natural && self.word("int");
            variable.is_sequence = self.word("seq");
            if !(variable.is_natural || is_integer || variable.is_sequence) {
                return Err(self.expected("`nat`, `int`, `seq` or `nat seq`"));
            }
        }
        self.scope.push(variable.name.clone());
        Ok(variable)
    }

    fn induction(&mut self) -> Parsed<(usize, Place)> {
        if !(self.word("induction") && self.word("on")) {
            return Err(self.expected("`induction on` and a variable"));
        }
        let (place, name) = (self.place(), self.name("the variable of the induction")?);
        let slot = self
            .slot(&name)
            .ok_or_else(|| place.fault(format!("`{}` is not in the `for all` line", excerpt(&name))))?;
        Ok((slot, place))
    }

    /// With no arguments, each variable of the earlier theorem stands for the one of the same name.
    fn earlier_theorem(&mut self, ids: &Ids) -> Parsed<Use> {
        let (place, name) = (self.place(), self.name("the name of an earlier theorem")?);
        let found = ids.get(&name).map(|&item| (item, &self.file.items[item].body));
        let Some((item, Body::Theorem(earlier))) = found else {
            return Err(place.fault(format!("there is no theorem `{}` above this one", excerpt(&name))));
        };
        let wanted: Vec<String> = earlier.variables.iter().map(|variable| variable.name.clone()).collect();
        let arguments = if self.eat("(") {
            let arguments = self.arguments()?;
            self.expect(")").map(|()| arguments)?
        } else {
            wanted
                .iter()
                .filter_map(|name| self.slot(name))
                .map(|slot| Expr { kind: Kind::Variable(slot), place })
                .collect()
        };
        if arguments.len() != wanted.len() {
            return Err(place.fault(format!(
                "give a value for each variable: `{}({})`",
                excerpt(&name),
                wanted.join(", ")
            )));
        }
        Ok(Use { item, place, arguments })
    }
}
