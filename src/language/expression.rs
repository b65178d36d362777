//! The parser of expressions, for claim files and for numbers on the command line. It resolves names as it reads.
//!
//! ```text
//! expression = all {"or" all}            all = negation {"and" negation}        negation = "not" negation | chain
//! chain      = sum {RELATION sum ["(" "mod" sum ")"]}
//! sum        = product {("+" | "-") product}
//! product    = signed {("*" | "/" | "%") signed}
//! signed     = ("-" | "+") signed | atom ["!"] ["^" signed]
//! atom       = NUMBER | NAME | NAME "(" expression {"," expression} ")" | "(" expression ")"
//!            | "sum" "(" NAME "in" sum ".." sum "," sum ")"
//! ```

use super::builtin::Builtin;
use super::lexer::{Token, tokens};
use super::source::{Fault, Place};
use super::syntax::{Expr, File, Kind, Link, MAX_DEPTH, Operator, Relation};
use crate::words::{count, excerpt, nearest};
use std::{collections::HashMap, sync::Arc};

pub type Parsed<T> = Result<T, Fault>;

pub struct Parser {
    tokens: Vec<(Token, Place)>,
    next: usize,
    depth: usize,
    /// The greatest depth reached, counting the definitions that are called.
    pub deepest: usize,
    /// The names in scope, by slot.
    pub scope: Vec<String>,
    /// In the step of a recursion: its name, and how many parameters it has.
    pub recursion: Option<(String, usize)>,
    pub defined: HashMap<String, usize>,
    pub file: File,
}

impl Parser {
    pub fn new(lines: &[String], is_list: bool) -> Parsed<Self> {
        let (tokens, defined, file) = (tokens(lines, is_list)?, HashMap::new(), File::default());
        Ok(Self { tokens, next: 0, depth: 0, deepest: 0, scope: Vec::new(), recursion: None, defined, file })
    }

    pub fn peek(&self, ahead: usize) -> &Token {
        &self.tokens[(self.next + ahead).min(self.tokens.len() - 1)].0
    }

    pub fn place(&self) -> Place {
        self.tokens[self.next].1
    }

    pub fn last_place(&self) -> Place {
        self.tokens[self.next.saturating_sub(1)].1
    }

    pub fn take(&mut self, token: &Token) -> bool {
        let found = self.peek(0) == token;
        self.next += usize::from(found);
        found
    }

    pub fn eat(&mut self, sign: &'static str) -> bool {
        self.take(&Token::Sign(sign))
    }

    pub fn expected(&self, wanted: &str) -> Fault {
        let last = &self.tokens[self.next.saturating_sub(1)];
        let after_value = self.next > 0 && matches!(last.0, Token::Number(_) | Token::Sign(")"));
        let hint = match self.peek(0) {
            Token::Sign("mod") => ". Write a congruence as `a ≡ b (mod m)`, and a remainder as `a % m`",
            Token::Name(_) | Token::Sign("(") if after_value && last.1.line == self.place().line => {
                ". To multiply, write `*`"
            }
            _ => "",
        };
        self.place().fault(format!("expected {wanted}, found {}{hint}", self.peek(0).describe()))
    }

    pub fn expect(&mut self, sign: &'static str) -> Parsed<()> {
        if self.eat(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    pub fn name(&mut self, role: &str) -> Parsed<String> {
        let Token::Name(name) = self.peek(0).clone() else { return Err(self.expected(role)) };
        self.next += 1;
        Ok(name)
    }

    pub fn slot(&self, name: &str) -> Option<usize> {
        self.scope.iter().rposition(|known| known == name)
    }

    pub fn separated<T>(&mut self, sign: &'static str, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(sign) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn reach(&mut self, depth: usize) -> Parsed<()> {
        self.deepest = self.deepest.max(depth);
        if depth > MAX_DEPTH {
            return Err(self.last_place().fault(format!("this is nested more than the limit of {MAX_DEPTH} deep")));
        }
        Ok(())
    }

    fn nested(&mut self, inner: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        self.depth += 1;
        self.reach(self.depth)?;
        let expr = inner(self);
        self.depth -= 1;
        expr
    }

    fn require(&self, expr: &Expr, condition: bool) -> Parsed<()> {
        match (condition, expr.is_condition(&self.file.definitions)) {
            (true, false) => Err(expr.place.fault("expected a condition such as `a = b`, found a number")),
            (false, true) => Err(expr.place.fault("expected a number, found a condition")),
            _ => Ok(()),
        }
    }

    pub fn condition(&mut self) -> Parsed<Expr> {
        let expr = self.expression()?;
        if matches!(self.peek(0), Token::Name(_) | Token::Number(_) | Token::Sign("(" | "mod")) {
            return Err(self.expected("an operator or a relation"));
        }
        self.require(&expr, true).map(|()| expr)
    }

    pub fn number(&mut self) -> Parsed<Expr> {
        let expr = self.sum()?;
        self.require(&expr, false).map(|()| expr)
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.joined("or", Kind::Any, |parser| parser.joined("and", Kind::All, Self::negation))
    }

    fn joined(
        &mut self,
        word: &'static str,
        kind: fn(Vec<Expr>) -> Kind,
        part: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut parts = self.separated(word, part)?;
        if parts.len() == 1 {
            return Ok(parts.remove(0));
        }
        parts.iter().try_for_each(|part| self.require(part, true))?;
        Ok(Expr { place: parts[0].place, kind: kind(parts) })
    }

    fn negation(&mut self) -> Parsed<Expr> {
        let place = self.place();
        if !self.eat("not") {
            return self.chain();
        }
        let inner = self.nested(Self::negation)?;
        self.require(&inner, true)?;
        Ok(Expr { kind: Kind::Not(inner.into()), place })
    }

    fn at_modulus(&self) -> bool {
        (self.peek(0), self.peek(1)) == (&Token::Sign("("), &Token::Sign("mod"))
    }

    fn chain(&mut self) -> Parsed<Expr> {
        use Relation::*;
        let signs = [("=", Equal), ("≡", Equal), ("!=", Unequal), ("≢", Unequal)];
        let signs = [signs, [("<", Less), ("<=", AtMost), (">", Greater), (">=", AtLeast)]];
        let (first, mut links, mut waiting) = (self.sum()?, Vec::<Link>::new(), Vec::<usize>::new());
        while let Some(&(sign, relation)) = signs.as_flattened().iter().find(|(sign, _)| self.eat(sign)) {
            let (place, right) = (self.last_place(), self.number()?);
            // A `≡` with no modulus of its own shares the next one.
            if matches!(sign, "≡" | "≢") || self.at_modulus() {
                waiting.push(links.len());
            }
            links.push(Link { relation, place, right, modulus: None });
            if self.at_modulus() {
                if !matches!(relation, Equal | Unequal) {
                    return Err(self.place().fault(format!("`{sign}` takes no modulus")));
                }
                self.next += 2;
                let modulus = Arc::new(self.nested(Self::number)?);
                self.expect(")")?;
                waiting.drain(..).for_each(|link| links[link].modulus = Some(modulus.clone()));
            }
        }
        if !waiting.is_empty() {
            return Err(self.expected("`(mod m)` to end the congruence"));
        }
        if links.is_empty() {
            return Ok(first);
        }
        self.require(&first, false)?;
        Ok(Expr { place: first.place, kind: Kind::Chain(first.into(), links) })
    }

    fn sum(&mut self) -> Parsed<Expr> {
        const PRODUCT: [(&str, Operator); 3] =
            [("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)];
        self.run(&[("+", Operator::Add), ("-", Operator::Subtract)], |parser| parser.run(&PRODUCT, Self::signed))
    }

    fn run(&mut self, signs: &[(&'static str, Operator)], part: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let (first, mut rest) = (part(self)?, Vec::new());
        while let Some(&(_, operator)) = signs.iter().find(|(sign, _)| self.eat(sign)) {
            rest.push((operator, self.last_place(), part(self)?));
        }
        self.operate(first, rest)
    }

    fn operate(&self, first: Expr, rest: Vec<(Operator, Place, Expr)>) -> Parsed<Expr> {
        if rest.is_empty() {
            return Ok(first);
        }
        rest.iter().map(|(_, _, part)| part).chain([&first]).try_for_each(|part| self.require(part, false))?;
        Ok(Expr { place: first.place, kind: Kind::Run(first.into(), rest) })
    }

    fn signed(&mut self) -> Parsed<Expr> {
        let place = self.place();
        let prefix = [("-", Operator::Subtract), ("+", Operator::Add)].into_iter().find(|(sign, _)| self.eat(sign));
        if let Some((_, operator)) = prefix {
            let operand = self.nested(Self::signed)?;
            return self.operate(Expr::number(0.into(), place), vec![(operator, place, operand)]);
        }
        let mut base = self.atom()?;
        if self.eat("!") {
            self.require(&base, false)?;
            base = Expr { kind: Kind::Builtin(Builtin::Factorial, vec![base]), place };
        }
        if !self.eat("^") {
            return Ok(base);
        }
        let power = (Operator::Power, self.last_place(), self.nested(Self::signed)?);
        self.operate(base, vec![power])
    }

    fn atom(&mut self) -> Parsed<Expr> {
        let place = self.place();
        if let Token::Number(value) = self.peek(0).clone() {
            self.next += 1;
            return Ok(Expr::number(value, place));
        }
        if self.eat("(") {
            let inner = self.nested(Self::expression)?;
            return self.expect(")").map(|()| inner);
        }
        let name = self.name("a number, a name or `(`")?;
        let kind = if !self.at_modulus() && self.eat("(") {
            let kind = if name == "sum" && !self.defined.contains_key("sum") {
                self.summation()?
            } else {
                self.call(&name, place)?
            };
            self.expect(")").map(|()| kind)?
        } else {
            let unknown =
                || place.fault(format!("`{}` is not a number or a variable that is known here", excerpt(&name)));
            Kind::Variable(self.slot(&name).ok_or_else(unknown)?)
        };
        Ok(Expr { kind, place })
    }

    fn summation(&mut self) -> Parsed<Kind> {
        let index = self.name("an index, as in `sum(i in 0..n, i^2)`")?;
        self.expect("in")?;
        let low = self.nested(Self::number)?;
        self.expect("..")?;
        let high = self.nested(Self::number)?;
        self.expect(",")?;
        self.scope.push(index);
        let summand = self.nested(Self::number)?;
        self.scope.pop();
        Ok(Kind::Sum([low, high, summand].into()))
    }

    pub fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        if self.peek(0) == &Token::Sign(")") {
            Ok(Vec::new())
        } else {
            self.separated(",", |parser| parser.nested(Self::number))
        }
    }

    fn call(&mut self, name: &str, place: Place) -> Parsed<Kind> {
        let mut arguments = self.arguments()?;
        let (found, shown) = (arguments.len(), excerpt(name));
        let takes = |wanted: usize| match found == wanted {
            true => Ok(()),
            false => Err(place.fault(format!("`{shown}` takes {}, not {found}", count(wanted, "argument")))),
        };
        let recursive = self.recursion.as_ref().filter(|(own, _)| own == name).map(|&(_, parameters)| parameters);
        let defined = self.defined.get(name).map(|&number| self.file.definitions[number].parameters);
        let builtin = Builtin::NAMED.iter().find(|(known, ..)| *known == name).map(|&(.., wanted)| wanted);
        if let (1, Some(slot)) = (found, self.slot(name)) {
            if recursive.or(defined).or(builtin) == Some(1) {
                return Err(place.fault(format!("`{shown}` is both a variable and a function here; rename one")));
            }
            Ok(Kind::Entry(slot, arguments.remove(0).into()))
        } else if let Some(parameters) = recursive {
            takes(parameters)?;
            if !arguments
                .iter()
                .enumerate()
                .all(|(slot, argument)| matches!(argument.kind, Kind::Variable(own) if own == slot))
            {
                let allowed = self.scope[..parameters].join(", ");
                return Err(place
                    .fault(format!("so that it ends, this recursion may call itself only as `{shown}({allowed})`")));
            }
            Ok(Kind::Variable(parameters))
        } else if let Some(&number) = self.defined.get(name) {
            takes(self.file.definitions[number].parameters)?;
            self.reach(self.depth + 1 + self.file.definitions[number].depth)?;
            Ok(Kind::Call(number, arguments))
        } else if let Some(&(_, builtin, wanted)) = Builtin::NAMED.iter().find(|(known, ..)| *known == name) {
            takes(if builtin.folds() { found.max(wanted) } else { wanted })?;
            Ok(Kind::Builtin(builtin, arguments))
        } else if self.slot(name).is_some() {
            Err(place.fault(format!("a sequence takes 1 index, not {found}")))
        } else {
            let defined = self.file.definitions.iter().map(|definition| definition.name.as_str());
            let near = nearest(name, Builtin::NAMED.iter().map(|(known, ..)| *known).chain(defined)).unwrap_or("");
            Err(place.fault(format!(
                "no function `{shown}` is defined above this line; the nearest is `{near}`. A recursion is written as \
                 `def f(0) = …` and then `def f(k + 1) = … f(k) …`"
            )))
        }
    }
}
