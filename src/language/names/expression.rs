//! The names in an expression.

use super::scope::{Resolved, Role, Scope};
use crate::language::builtins::{self, SHAPED};
use crate::language::packets::Side;
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Clause, Domain, Expr, Kind, Link, Name, Operator, PacketName, Unresolved};
use crate::language::value::Value;
use crate::words::{count, excerpt, list, similar};
use std::{mem, sync::Arc};

impl Scope<'_> {
    pub fn expression(&mut self, expr: &mut Expr) -> Resolved {
        self.built_in_at.into_iter().for_each(|line| super::trick::relocate(expr, line));
        self.reach(1, expr.span)?;
        self.depth += 1;
        self.inside(expr)?;
        self.depth -= 1;
        Ok(())
    }

    pub fn each<'e>(&mut self, exprs: impl IntoIterator<Item = &'e mut Expr>) -> Resolved {
        exprs.into_iter().try_for_each(|expr| self.expression(expr))
    }

    fn inside(&mut self, expr: &mut Expr) -> Resolved {
        let outer = self.slots.len();
        match &mut expr.kind {
            Kind::Unresolved(Unresolved::Name(name)) => expr.kind = self.name(name, expr.span)?,
            Kind::Unresolved(Unresolved::Call(call)) => expr.kind = self.call(&call.0, mem::take(&mut call.1))?,
            Kind::Unresolved(Unresolved::Quotation(_)) => {
                return Err(expr
                    .span
                    .error("words in quotation marks belong in `card(…)`, `cards(…)` or `letters(…)`"));
            }
            Kind::Chain(first, links) => self.expression(first).and_then(|()| self.links(links))?,
            Kind::Member(entry, domain) => self.expression(entry).and_then(|()| self.domain(domain))?,
            Kind::Fold(fold) => {
                // Each clause is one more level of the evaluators' recursion.
                self.reach(fold.clauses.len(), expr.span)?;
                self.depth += fold.clauses.len();
                for clause in &mut fold.clauses {
                    self.clause(clause)?;
                    clause.variable().into_iter().for_each(|name| self.bind(name));
                }
                self.expression(&mut fold.term)?;
                self.depth -= fold.clauses.len();
            }
            Kind::Orbit(orbit) => {
                self.expression(&mut orbit.start)?;
                self.bind(&orbit.name);
                self.expression(&mut orbit.next)?;
            }
            Kind::Constant(_)
            | Kind::Variable(_)
            | Kind::Entry(..)
            | Kind::Run(..)
            | Kind::Builtin(..)
            | Kind::Call(..)
            | Kind::Not(_)
            | Kind::All(_)
            | Kind::Any(_)
            | Kind::If(_)
            | Kind::List(_)
            | Kind::Index(_)
            | Kind::Slice(..)
            | Kind::Packet(..) => self.each(expr.parts_mut())?,
        }
        self.slots.truncate(outer);
        Ok(())
    }

    fn links(&mut self, links: &mut [Link]) -> Resolved {
        // The last modulus as it was read, and as it is now.
        let mut shared: Option<(Arc<Expr>, Arc<Expr>)> = None;
        for link in links {
            self.expression(&mut link.right)?;
            let Some(modulus) = &mut link.modulus else { continue };
            if !shared.as_ref().is_some_and(|(read, _)| Arc::ptr_eq(read, modulus)) {
                let mut resolved = Expr::clone(modulus);
                self.expression(&mut resolved)?;
                shared = Some((modulus.clone(), resolved.into()));
            }
            link.modulus = shared.as_ref().map(|(_, resolved)| resolved.clone());
        }
        Ok(())
    }

    pub fn domain(&mut self, domain: &mut Domain) -> Resolved {
        match domain {
            Domain::Range(_) | Domain::Scrambles(_) | Domain::Subsets(_) => self.each(domain.parts_mut()),
            Domain::Set(domains) => domains.iter_mut().try_for_each(|domain| self.domain(domain)),
            Domain::Entries(entries) => {
                self.expression(entries)?;
                if let Kind::Builtin(builtin, arguments) = &entries.kind {
                    match (builtin.role, &arguments[..]) {
                        (builtins::Role::Scrambles, [all]) => *domain = Domain::Scrambles(all.clone()),
                        (builtins::Role::Subsets, [all, size]) => {
                            *domain = Domain::Subsets([all.clone(), size.clone()].into())
                        }
                        _ => {}
                    }
                }
                Ok(())
            }
        }
    }

    /// The names that a clause uses. Its own variable is not declared yet.
    pub fn clause(&mut self, clause: &mut Clause) -> Resolved {
        match clause {
            Clause::For(_, domain) => self.domain(domain),
            Clause::Where(expr) | Clause::Let(_, expr) => self.expression(expr),
        }
    }

    fn name(&mut self, name: &str, span: Span) -> Resolved<Kind> {
        let mut packets = self.packets.iter().flatten();
        if let Some(slot) = self.slot(name) {
            Ok(Kind::Variable(slot))
        } else if let Some((_, packet)) = packets.find(|(packet, _)| &**packet == name) {
            Ok(Kind::Packet(packet.clone(), Side::Cards))
        } else if let Some(&number) = self.defined.numbers.get(name) {
            self.defined_call(number, Vec::new(), span)
        } else {
            builtins::constant(name).map(Kind::Constant).ok_or_else(|| self.unknown_name(name, span))
        }
    }

    fn unknown_name(&self, name: &str, span: Span) -> Diagnostic {
        let variables =
            self.slots.iter().map(|(known, _)| known).chain(self.packets.iter().flatten().map(|(known, _)| known));
        let constants = self.defined.definitions.iter().filter(|definition| definition.parameters.is_empty());
        let known = variables.map(|known| &**known).chain(constants.map(|definition| &*definition.name));
        let is_product = name.chars().all(|letter| self.slot(letter.encode_utf8(&mut [0; 4])).is_some());
        let hint = if let Some(builtin) = builtins::named(name).next() {
            format!(". It is a function, as in `{}`", builtin.usage())
        } else if self.packets.is_some() && crate::cards::pasted::read(name).is_ok_and(|cards| cards.len() == 1) {
            format!(". For that card write `card(\"{name}\")`, and for several `cards(\"{name} 10H\")`")
        } else if is_product {
            format!(". To multiply, write `{}`", excerpt(&crate::words::join(name.chars(), "*")))
        } else {
            did_you_mean(name, known.chain(builtins::constant_names()))
        };
        span.error(format!("`{}` is not a number or a variable that is known here{hint}", excerpt(name)))
    }

    fn call(&mut self, name: &Name, mut arguments: Vec<Expr>) -> Resolved<Kind> {
        let defined = self.defined.numbers.get(&name.text).copied();
        if let ([Expr { kind: Kind::Unresolved(Unresolved::Quotation(words)), span }], None) = (&arguments[..], defined)
            && let Some(value) = builtins::of_quotation(&name.text, words)
        {
            return value.map(Kind::Constant).map_err(|message| span.error(message));
        }
        self.each(&mut arguments)?;
        let recurring = self.recurring.as_ref().filter(|own| own.name == name.text).map(|own| own.parameters);
        let sequence = self.slot(&name.text).filter(|&slot| self.slots[slot].1 == Role::Sequence);
        if let (Some(slot), 1) = (sequence, arguments.len()) {
            if recurring.or(defined.map(|number| self.defined.definitions[number].parameters.len())) == Some(1) {
                let clash = format!("`{}` is both a variable and a function here; rename one", excerpt(&name.text));
                return Err(name.span.error(clash));
            }
            Ok(Kind::Entry(slot, arguments.remove(0).into()))
        } else if recurring.is_some() {
            let earlier = self.earlier_value(&arguments);
            self.looks_ahead |= earlier.is_none();
            Ok(earlier.map_or(Kind::Call(self.defined.definitions.len(), arguments), Kind::Variable))
        } else if let Some(number) = defined {
            self.defined_call(number, arguments, name.span)
        } else if let Some(number) = self.ahead(name, arguments.len())? {
            self.looks_ahead = true;
            Ok(Kind::Call(number, arguments))
        } else if self.packets.is_some() && ["pile", "faces"].contains(&&*name.text) {
            packet_call(name, arguments)
        } else if let Some(builtin) = builtins::called(&name.text, arguments.len()) {
            Ok(Kind::builtin(builtin, arguments, name.span))
        } else {
            Err(self.unknown_call(name, arguments.len()))
        }
    }

    /// The definition that is being read, or one below it, if a call means that and not a built-in.
    fn ahead(&self, name: &Name, arguments: usize) -> Resolved<Option<usize>> {
        let announced = self.defined.announced.get(&name.text).filter(|_| self.may_look_ahead);
        let Some(&(number, parameters)) = announced else { return Ok(None) };
        let builtin = builtins::called(&name.text, arguments);
        if builtin.is_none() && parameters != arguments {
            return Err(wrong_count(&name.text, parameters, arguments, name.span));
        }
        let is_own = self.own_name.as_ref() == Some(&name.text);
        let is_built_in = !is_own && builtin.is_some_and(|builtin| builtin.wins_over_recursion(arguments));
        Ok((parameters == arguments && !is_built_in).then_some(number))
    }

    fn defined_call(&mut self, number: usize, arguments: Vec<Expr>, span: Span) -> Resolved<Kind> {
        let definition = &self.defined.definitions[number];
        if definition.parameters.len() != arguments.len() {
            return Err(wrong_count(&definition.name, definition.parameters.len(), arguments.len(), span));
        }
        self.reach(definition.height, span)?;
        Ok(Kind::Call(number, arguments))
    }

    /// The slot that holds the value of a recursion's call of itself, if that is one of the few values just before.
    fn earlier_value(&self, arguments: &[Expr]) -> Option<usize> {
        let own = self.recurring.as_ref()?;
        let is_slot = |expr: &Expr, slot: usize| matches!(expr.kind, Kind::Variable(found) if found == slot);
        let keeps_the_rest = arguments.len() == own.parameters
            && arguments.iter().enumerate().skip(1).all(|(slot, argument)| is_slot(argument, slot));
        let oldest = own.shift - own.starts;
        let (_, offset) = shifted(arguments.first()?).filter(|(base, _)| is_slot(base, 0) && keeps_the_rest)?;
        (oldest..own.shift).contains(&offset).then(|| own.parameters + (offset - oldest) as usize)
    }

    fn unknown_call(&self, name: &Name, found: usize) -> Diagnostic {
        let shown = excerpt(&name.text);
        let usages: Vec<String> = builtins::named(&name.text).map(|builtin| format!("`{}`", builtin.usage())).collect();
        name.span.error(if !usages.is_empty() {
            format!("`{shown}` cannot take {}; write {}", count(found, "argument"), list(usages, "or"))
        } else if self.slot(&name.text).is_some()
            || self.packets.iter().flatten().any(|(packet, _)| *packet == name.text)
        {
            format!(
                "`{shown}` is not a function. To multiply, write `{shown}*(…)`; for an entry of a list, `{shown}[…]`"
            )
        } else if let Some((_, example, _)) = SHAPED.iter().find(|(word, ..)| *word == &*name.text) {
            format!("`{shown}` is written like `{example}`")
        } else {
            let defined = self.defined.definitions.iter().map(|definition| definition.name.as_str());
            let known = defined.chain(builtins::names()).chain(SHAPED.map(|(word, ..)| word));
            format!("no function `{shown}` is defined above this line{}", did_you_mean(&name.text, known))
        })
    }
}

fn wrong_count(name: &str, wanted: usize, found: usize, span: Span) -> Diagnostic {
    span.error(format!("`{}` takes {}, not {found}", excerpt(name), count(wanted, "argument")))
}

fn packet_call(name: &Name, mut arguments: Vec<Expr>) -> Resolved<Kind> {
    match (&*name.text, arguments.pop(), arguments.is_empty()) {
        ("pile", Some(number), true) => Ok(Kind::Packet(PacketName::Pile(number.into()), Side::Cards)),
        ("faces", Some(Expr { kind: Kind::Packet(packet, Side::Cards), .. }), true) => {
            Ok(Kind::Packet(packet, Side::Faces))
        }
        ("pile", ..) => Err(name.span.error("`pile` takes one number, as in `pile(2)`")),
        _ => Err(name.span.error("`faces` takes one whole packet, as in `faces(deck)` or `faces(deck)[1..5]`")),
    }
}

fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    similar(name, known).map_or(String::new(), |near| format!("; the nearest is `{near}`"))
}

/// `k`, `k + 2` or `k - 1` as k and the small number that is added to it.
pub(super) fn shifted(expr: &Expr) -> Option<(&Expr, i64)> {
    let Kind::Run(first, rest) = &expr.kind else { return Some((expr, 0)) };
    let [operation] = &rest[..] else { return None };
    let Kind::Constant(Value::Word(number @ ..1_000_000)) = operation.operand.kind else { return None };
    match operation.operator {
        Operator::Add => Some((first, number)),
        Operator::Subtract => Some((first, -number)),
        _ => None,
    }
}
