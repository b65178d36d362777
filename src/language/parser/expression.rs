//! Operators and relations, from the loosest to the tightest.
//!
//! ```text
//! expression = any {"implies" any}
//! any        = all {"or" all}            all = negation {"and" negation}        negation = "not" negation | chain
//! chain      = sum {RELATION sum ["(" "mod" sum ")"]} | sum "|" sum | sum ["not"] "in" domain
//! sum        = product {("+" | "-") product}
//! product    = signed {["*" | "/" | "%" | "mod"] signed}        The sign may be left out as in 2x and 3(x + 1)
//! signed     = ("-" | "+") signed | operand ["!"] ["^" signed | RAISED]
//! ```

use super::cursor::{Commas, Parsed, Parser};
use super::numeral::run;
use crate::language::builtins::{self, Role};
use crate::language::lexer::{Token, is_blank};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Expr, Kind, Link, Operation, Operator, Relation};
use std::sync::Arc;

const RELATIONS: [(&str, Relation); 8] = [
    ("=", Relation::Equal),
    ("≡", Relation::Equal),
    ("!=", Relation::Unequal),
    ("≢", Relation::Unequal),
    ("<", Relation::Less),
    ("<=", Relation::AtMost),
    (">", Relation::Greater),
    (">=", Relation::AtLeast),
];

/// What `mod` means with no bracket before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum BareMod {
    Remainder,
    /// It ends the right side of a `≡`.
    Modulus,
}

impl Parser<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        let any = |parser: &mut Self| {
            parser.joined("or", Kind::Any, |parser| parser.joined("and", Kind::All, Self::negation))
        };
        self.joined("implies", implication, any)
    }

    fn joined(&mut self, word: &str, kind: fn(Vec<Expr>) -> Kind, part: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let start = self.next.span;
        let mut parts = self.separated(word, part)?;
        Ok(if parts.len() == 1 { parts.remove(0) } else { Expr { kind: kind(parts), span: self.since(start) } })
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let start = self.next.span;
        if !self.eat("not") {
            return self.chain();
        }
        Ok(Expr { kind: Kind::Not(self.nested(Self::negation)?.into()), span: self.since(start) })
    }

    fn chain(&mut self) -> Parsed<Expr> {
        let start = self.next.span;
        if self.at_if() {
            return self.choice(Self::expression).and_then(|choice| self.relations(choice, start));
        }
        let first = self.sum()?;
        if self.at("|") || self.at("∤") {
            self.divisibility(first)
        } else if self.at("in") || self.at("∉") || (self.at("not") && self.then_at("in")) {
            self.membership(first)
        } else {
            self.relations(first, start)
        }
    }

    fn divisibility(&mut self, divisor: Expr) -> Parsed<Expr> {
        let relation = if self.at("|") { Relation::Equal } else { Relation::Unequal };
        let start = divisor.span;
        let sign = self.advance();
        let multiple = self.sum()?;
        let link = Link { relation, span: sign, right: Expr::constant(0i64, sign), modulus: Some(divisor.into()) };
        Ok(Expr { kind: Kind::Chain(multiple.into(), vec![link]), span: self.since(start) })
    }

    fn membership(&mut self, entry: Expr) -> Parsed<Expr> {
        let start = entry.span;
        let is_denied = self.eat("not") || self.at("∉");
        self.advance();
        let member = Expr { kind: Kind::Member(entry.into(), self.domain()?.into()), span: self.since(start) };
        Ok(if is_denied { Expr { span: member.span, kind: Kind::Not(member.into()) } } else { member })
    }

    fn relations(&mut self, first: Expr, start: Span) -> Parsed<Expr> {
        let mut links: Vec<Link> = Vec::new();
        // A `≡` with no modulus of its own shares the next one.
        let mut waiting: Vec<usize> = Vec::new();
        while let Some(&(sign, relation)) = RELATIONS.iter().find(|(sign, _)| self.at(sign)) {
            self.refuse_factorial_or_unequal()?;
            let span = self.advance();
            let is_congruence = matches!(sign, "≡" | "≢");
            let right = self.terms(if is_congruence { BareMod::Modulus } else { BareMod::Remainder })?;
            let has_modulus = self.at_modulus() || self.at("mod");
            if is_congruence || has_modulus {
                waiting.push(links.len());
            }
            links.push(Link { relation, span, right, modulus: None });
            if has_modulus {
                if !matches!(relation, Relation::Equal | Relation::Unequal) {
                    return Err(self.next.span.error(format!("`{sign}` takes no modulus")));
                }
                let modulus = Arc::new(self.modulus()?);
                waiting.drain(..).for_each(|link| links[link].modulus = Some(modulus.clone()));
            }
        }
        if !waiting.is_empty() {
            return Err(self.expected("`(mod m)` to end the congruence"));
        }
        Ok(if links.is_empty() {
            first
        } else {
            Expr { kind: Kind::Chain(first.into(), links), span: self.since(start) }
        })
    }

    fn refuse_factorial_or_unequal(&self) -> Parsed<()> {
        let is_blank_after = self.text_from(self.next.span.end()).starts_with(|next| is_blank(next) && next != '\n');
        if self.text(self.next.span) == "!=" && self.is_glued() && is_blank_after {
            let advice = "this could mean two things; write ` != ` for unequal, or `! = ` for a factorial";
            return Err(self.next.span.error(advice));
        }
        Ok(())
    }

    pub(super) fn at_modulus(&self) -> bool {
        self.at("(") && self.then_at("mod")
    }

    fn modulus(&mut self) -> Parsed<Expr> {
        if self.eat("mod") {
            return self.sum();
        }
        self.expect("(")?;
        self.expect("mod")?;
        let modulus = self.with_commas(Commas::Group, |parser| parser.nested(Self::sum))?;
        self.expect(")").map(|()| modulus)
    }

    pub fn sum(&mut self) -> Parsed<Expr> {
        self.terms(BareMod::Remainder)
    }

    fn terms(&mut self, bare_mod: BareMod) -> Parsed<Expr> {
        let first = self.product(bare_mod)?;
        let mut rest = Vec::new();
        while let Some(operator) = self.sign_of_sum() {
            rest.push(Operation { operator, span: self.advance(), operand: self.product(bare_mod)? });
        }
        Ok(run(first, rest))
    }

    fn sign_of_sum(&self) -> Option<Operator> {
        match self.next.token {
            Token::Sign("+") => Some(Operator::Add),
            Token::Sign("-") => Some(Operator::Subtract),
            _ => None,
        }
    }

    fn product(&mut self, bare_mod: BareMod) -> Parsed<Expr> {
        let first = self.signed()?;
        let mut rest: Vec<Operation> = Vec::new();
        loop {
            let (operator, span) = match self.next.token {
                Token::Sign("*") => (Operator::Multiply, self.advance()),
                Token::Sign("/") => (Operator::Divide, self.advance()),
                Token::Sign("%") => (Operator::Remainder, self.advance()),
                Token::Sign("mod") if bare_mod == BareMod::Remainder => (Operator::Remainder, self.advance()),
                _ if !self.at_unwritten_product() => return Ok(run(first, rest)),
                _ => match rest.last().filter(|last| last.operator != Operator::Multiply) {
                    Some(division) => return Err(self.ambiguous_product(division.span)),
                    None => (Operator::Multiply, self.next.span),
                },
            };
            rest.push(Operation { operator, span, operand: self.signed()? });
        }
    }

    /// Whether the next token is a factor with no `*` before it, as in `2x`, `x²y`, `3(x + 1)` and `(a + b)(a - b)`.
    fn at_unwritten_product(&self) -> bool {
        match (self.last.token, self.next.token) {
            (Token::Digits | Token::Raised, Token::Word) => self.is_glued(),
            (Token::Digits | Token::Raised | Token::Sign(")"), Token::Sign("(")) => {
                self.is_on_same_line() && !self.at_modulus()
            }
            _ => false,
        }
    }

    fn ambiguous_product(&self, sign: Span) -> Diagnostic {
        let sign = self.text(sign);
        let before = if sign == "mod" { "a mod ".to_owned() } else { format!("a{sign}") };
        self.last.span.to(self.next.span).error(format!(
            "a product with no `*` after `{sign}` is ambiguous; write it like `{before}(2*x)` or like `({before}2)*x`"
        ))
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let start = self.next.span;
        if let Some(operator) = self.sign_of_sum() {
            let operation = Operation { operator, span: self.advance(), operand: self.nested(Self::signed)? };
            return Ok(run(Expr::constant(0i64, start), vec![operation]));
        }
        let mut base = self.operand()?;
        if self.eat("!") {
            base =
                Expr { kind: Kind::Builtin(builtins::with_role(Role::Factorial), vec![base]), span: self.since(start) };
        }
        let sign = self.next.span;
        let exponent = if self.next.token == Token::Raised {
            let exponent = self.raised()?;
            if self.at("^") || self.at("!") {
                return Err(sign.error("a raised number before `^` or `!` could mean two things; add brackets"));
            }
            exponent
        } else if self.eat("^") {
            let exponent = self.nested(Self::signed)?;
            if self.at_unwritten_product() && self.last.token != Token::Sign(")") {
                return Err(self.ambiguous_product(sign));
            }
            exponent
        } else {
            return Ok(base);
        };
        Ok(run(base, vec![Operation { operator: Operator::Power, span: sign, operand: exponent }]))
    }
}

/// `a implies b implies c` is `not a or not b or c`.
fn implication(mut parts: Vec<Expr>) -> Kind {
    let conclusion = parts.pop();
    let denied = |premise: Expr| Expr { span: premise.span, kind: Kind::Not(premise.into()) };
    Kind::Any(parts.into_iter().map(denied).chain(conclusion).collect())
}
