//! Theorems.
//!
//! ```text
//! theorem  = "theorem" ID ":" {"for" "all" variable {"," variable}} {line}
//! variable = NAME [":" ["int" | "nat"] ["seq"]]
//! line     = "given" expression {"," expression} | "by" "induction" "on" NAME | "by" "cases" "on" expression
//!          | "using" use {"," use} | "let" NAME "=" expression | "show" expression
//! use      = ID ["(" expression {"," expression} ")"]
//! ```

use super::cursor::{Commas, Parsed, Parser};
use crate::language::items::{Declared, Theorem, Use};
use crate::language::tree::{Expr, Kind, Unresolved};

impl Parser<'_> {
    pub(super) fn theorem(&mut self) -> Parsed<Theorem> {
        let mut theorem = Theorem::default();
        while self.eat("for") {
            if !self.eat("all") {
                return Err(self.next.span.error("a theorem is `for all` values; to sweep a range, write `claim`"));
            }
            theorem.variables.extend(self.separated(",", Self::declared)?);
        }
        loop {
            if self.eat("given") {
                theorem
                    .given
                    .extend(self.with_commas(Commas::Separate, |parser| parser.separated(",", Self::expression))?);
            } else if self.eat("let") {
                let name = self.name("a name for the value")?;
                self.expect("=")?;
                theorem.lets.push((name, self.expression()?));
            } else if self.eat("show") {
                theorem.shown.push(self.expression()?);
            } else if self.eat("using") {
                theorem.uses.extend(self.separated(",", Self::earlier_theorem)?);
            } else if self.eat("by") {
                self.method(&mut theorem)?;
            } else if theorem.shown.is_empty() {
                return Err(self.expected("`given`, `let`, `using`, `by` or `show`"));
            } else {
                return Ok(theorem);
            }
        }
    }

    fn declared(&mut self) -> Parsed<Declared> {
        let mut variable =
            Declared { name: self.name("the name of a variable")?, is_natural: false, is_sequence: false };
        if self.eat(":") {
            variable.is_natural = self.eat("nat");
            let is_integer = !variable.is_natural && self.eat("int");
            variable.is_sequence = self.eat("seq");
            if !(variable.is_natural || is_integer || variable.is_sequence) {
                return Err(self.expected("`nat`, `int`, `seq` or `nat seq`"));
            }
        }
        Ok(variable)
    }

    /// What follows the word `by`.
    fn method(&mut self, theorem: &mut Theorem) -> Parsed<()> {
        if self.eat("cases") {
            self.expect("on")?;
            theorem.cases.push(self.expression()?);
        } else if self.eat("induction") {
            if theorem.induction.is_some() {
                return Err(self
                    .last
                    .span
                    .error("a theorem has one induction; prove the inner one as a theorem first"));
            }
            self.expect("on")?;
            let name = self.name("the variable of the induction")?;
            theorem.induction = Some(Expr { kind: Kind::Unresolved(Unresolved::Name(name.text)), span: name.span });
        } else {
            return Err(self.expected("`induction on` or `cases on`"));
        }
        Ok(())
    }

    fn earlier_theorem(&mut self) -> Parsed<Use> {
        let name = self.id("the name of an earlier theorem")?;
        let is_bare = !self.at("(");
        Ok(Use { name, item: 0, is_bare, arguments: if is_bare { Vec::new() } else { self.arguments()? } })
    }
}
