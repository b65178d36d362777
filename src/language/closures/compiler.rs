//! Variables, calls and choices.

use super::cards::tabulated;
use super::code::{Code, Words};
use crate::language::builtins::Builtin;
use crate::language::eval::{MAX_STEPS, Machine};
use crate::language::items::{Body, Definition, Recursion};
use crate::language::tree::{Expr, Kind};
use crate::language::types::Type;
use crate::language::value::Value;
use crate::language::word_lists::WordLists;
use std::{mem, time::Duration};

/// The most nodes for one expression, with its definitions written in place.
const MAX_NODES: usize = 50_000;

pub struct Compiled {
    pub code: Code,
    pub kind: Type,
}

impl Compiled {
    pub(super) fn number(code: Code) -> Self {
        Self { code, kind: Type::Number }
    }

    pub(super) fn condition(code: Code) -> Self {
        Self { code, kind: Type::Condition }
    }
}

/// Where a variable's value is.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Constant(i64),
    Register(usize),
}

/// Compiles any number of expressions that will run on the same [`Words`].
pub struct Compiler<'a> {
    pub(super) definitions: &'a [Definition],
    pub(super) scope: Vec<(Home, Type)>,
    registers: usize,
    constants: WordLists,
    nodes: usize,
    allowed: Duration,
}

impl<'a> Compiler<'a> {
    /// The first `slots` registers are left for the variables. `allowed` is the time for one value.
    pub fn new(definitions: &'a [Definition], slots: usize, allowed: Duration) -> Self {
        Self { definitions, scope: Vec::new(), registers: slots, constants: WordLists::default(), nodes: 0, allowed }
    }

    /// Registers for all that has been compiled so far.
    pub fn words(&self) -> Words {
        Words::new(self.registers, self.constants.clone(), self.allowed)
    }

    /// None if only the plain evaluator can take it. `slots` are the types of the variables in scope.
    pub fn compile(&mut self, expr: &Expr, slots: &[Type]) -> Option<Compiled> {
        self.enter(slots);
        self.expression(expr)
    }

    pub(super) fn enter(&mut self, slots: &[Type]) {
        self.scope = slots.iter().enumerate().map(|(slot, kind)| (Home::Register(slot), kind.clone())).collect();
        self.nodes = 0;
    }

    pub(super) fn register(&mut self) -> usize {
        self.registers += 1;
        self.registers - 1
    }

    /// Gives the next slot a register of its own.
    pub(super) fn bind(&mut self, kind: Type) -> usize {
        let register = self.register();
        self.scope.push((Home::Register(register), kind));
        register
    }

    pub(super) fn typed(&mut self, expr: &Expr, wanted: &Type) -> Option<Code> {
        self.expression(expr).filter(|compiled| compiled.kind.fits(wanted)).map(|compiled| compiled.code)
    }

    pub(super) fn number(&mut self, expr: &Expr) -> Option<Code> {
        self.typed(expr, &Type::Number)
    }

    pub(super) fn condition(&mut self, expr: &Expr) -> Option<Code> {
        self.typed(expr, &Type::Condition)
    }

    pub(super) fn expression(&mut self, expr: &Expr) -> Option<Compiled> {
        self.nodes += 1;
        if self.nodes > MAX_NODES {
            return None;
        }
        let outer = self.scope.len();
        let compiled = match &expr.kind {
            Kind::Unresolved(_) | Kind::Entry(..) => return None,
            Kind::Constant(value) => self.constant(value)?,
            Kind::Variable(slot) => match self.scope[*slot].clone() {
                (Home::Constant(word), kind) => Compiled { code: Code::Constant(word), kind },
                (Home::Register(register), kind) => Compiled { code: Code::Register(register), kind },
            },
            Kind::Run(first, rest) => self.run(first, rest)?,
            Kind::Builtin(builtin, arguments) => self.builtin(builtin, arguments)?,
            Kind::Call(_, arguments) if arguments.is_empty() => {
                self.constant(&Machine::new(self.definitions, Vec::new(), self.allowed).value(expr).ok()?)?
            }
            Kind::Call(definition, arguments) => match &self.definitions[*definition].body {
                Body::Plain(body) => self.inside(arguments, |compiler| compiler.rule(body))?,
                Body::Recursion(recursion) => self.inside(arguments, |compiler| compiler.recursion(recursion))?,
                Body::General(_) => return None,
            },
            Kind::Chain(first, links) => Compiled::condition(self.chain(first, links)?),
            Kind::Not(inner) => {
                let inner = self.condition(inner)?;
                Compiled::condition(Code::node(move |words, packets| Some(inner.word(words, packets)? ^ 1)))
            }
            Kind::All(parts) => self.until(0, parts)?,
            Kind::Any(parts) => self.until(1, parts)?,
            Kind::If(parts) => self.choice(parts, Self::expression)?,
            Kind::Fold(fold) => self.fold(fold)?,
            Kind::Orbit(orbit) => self.orbit(orbit)?,
            Kind::List(parts) => self.list(parts)?,
            Kind::Index(parts) => self.index(&parts[0], &parts[1])?,
            Kind::Slice(list, range) => self.slice(list, range)?,
            Kind::Member(entry, domain) => Compiled::condition(self.member(entry, domain)?),
            Kind::Packet(name, side) => self.whole(name, *side)?,
        };
        self.scope.truncate(outer);
        compiled.kind.is_on_words().then_some(compiled)
    }

    /// The body of a definition, with its parameters in scope.
    fn rule(&mut self, body: &Expr) -> Option<Compiled> {
        let Compiled { code, kind } = self.expression(body)?;
        let code = match self.scope[..] {
            [(Home::Register(card), Type::Number)] => tabulated(body, card, code, self.definitions),
            _ => code,
        };
        Some(Compiled { code, kind })
    }

    fn constant(&mut self, value: &Value) -> Option<Compiled> {
        let kind = Type::of(value);
        let word = self.constants.load(value, &kind)?;
        self.constants.keep();
        Some(Compiled { code: Code::Constant(word), kind })
    }

    /// Conditions that are tried until one is `decisive`.
    fn until(&mut self, decisive: i64, conditions: &[Expr]) -> Option<Compiled> {
        let conditions: Vec<Code> = conditions.iter().map(|part| self.condition(part)).collect::<Option<_>>()?;
        Some(Compiled::condition(until(decisive, conditions)))
    }

    pub(super) fn choice(
        &mut self,
        [condition, chosen, other]: &[Expr; 3],
        mut branch: impl FnMut(&mut Self, &Expr) -> Option<Compiled>,
    ) -> Option<Compiled> {
        let condition = self.condition(condition)?;
        let chosen = branch(self, chosen)?;
        let other = branch(self, other)?;
        let kind = chosen.kind.join(&other.kind)?;
        let code = Code::node(move |words, packets| {
            let taken = if condition.word(words, packets)? != 0 { &chosen } else { &other };
            taken.code.word(words, packets)
        });
        Some(Compiled { code, kind })
    }

    fn builtin(&mut self, builtin: &'static Builtin, arguments: &[Expr]) -> Option<Compiled> {
        if let Some(code) = self.of_packet(builtin.role, arguments) {
            return code.map(Compiled::number);
        }
        let (codes, kinds): (Vec<Code>, Vec<Type>) = arguments
            .iter()
            .map(|argument| self.expression(argument).map(|compiled| (compiled.code, compiled.kind)))
            .collect::<Option<_>>()?;
        // A list in a list is a word too, but two such words may differ though their lists are equal.
        let compares_lists = kinds.iter().any(|kind| kind.depth() > 1) && !builtin.role.ignores_values();
        let kind = builtin.gives(&kinds).ok().filter(|_| builtin.has_word_form() && !compares_lists)?;
        let code = match codes.len() {
            1 => applied::<1>(builtin, codes)?,
            2 => applied::<2>(builtin, codes)?,
            3 => applied::<3>(builtin, codes)?,
            _ => Code::node(move |words, packets| {
                let gather = |words: &mut Words| {
                    codes.iter().try_for_each(|code| code.word(words, packets).map(|word| words.pending.push(word)))
                };
                words.gathered(gather, |arguments, lists| builtin.on_words(arguments, lists))
            }),
        };
        Some(Compiled { code, kind })
    }

    /// Compiles a definition's body in place, with these arguments as the only variables.
    pub(super) fn inside(
        &mut self,
        arguments: &[Expr],
        body: impl FnOnce(&mut Self) -> Option<Compiled>,
    ) -> Option<Compiled> {
        let mut parameters = Vec::new();
        let mut stores: Vec<(usize, Code)> = Vec::new();
        for argument in arguments {
            let Compiled { code, kind } = self.expression(argument)?;
            let home = match code {
                Code::Constant(word) => Home::Constant(word),
                Code::Register(register) => Home::Register(register),
                Code::Node(_) => {
                    let register = self.register();
                    stores.push((register, code));
                    Home::Register(register)
                }
            };
            parameters.push((home, kind));
        }
        let outer = mem::replace(&mut self.scope, parameters);
        let Compiled { code: body, kind } = body(self)?;
        self.scope = outer;
        let code = Code::node(move |words, packets| {
            words.step()?;
            for (register, argument) in &stores {
                words.registers[*register] = argument.word(words, packets)?;
            }
            body.word(words, packets)
        });
        Some(Compiled { code, kind })
    }

    /// Its latest values stay in its registers, so that it can go on from them if they are numbers.
    fn recursion(&mut self, recursion: &Recursion) -> Option<Compiled> {
        let mut others = Vec::new();
        let mut can_go_on = true;
        let outer = self.scope[1..].to_vec();
        for (home, kind) in outer {
            can_go_on &= kind.depth() == 0;
            if let Home::Register(register) = home {
                others.push((register, self.register()));
            }
        }
        // How many values it has worked out.
        let done = self.register();
        let count = self.number(&Expr { kind: Kind::Variable(0), span: recursion.step.span })?;
        let starts: Vec<Compiled> =
            recursion.starts.iter().map(|start| self.expression(start)).collect::<Option<_>>()?;
        let kind = starts.iter().try_fold(Type::Unknown, |kind, start| kind.join(&start.kind))?;
        let counter = self.register();
        self.scope[0] = (Home::Register(counter), Type::Number);
        let earlier: Vec<usize> = starts.iter().map(|_| self.bind(kind.clone())).collect();
        let step = self.expression(&recursion.step).filter(|step| step.kind == kind)?.code;
        can_go_on &= kind.depth() == 0;
        let &Recursion { first, shift, .. } = recursion;
        let code = Code::node(move |words, packets| {
            let target = count.word(words, packets)?;
            let rank = target.checked_sub(first).filter(|&rank| (0..MAX_STEPS as i64).contains(&rank))?;
            if let Some(start) = starts.get(rank as usize) {
                return start.code.word(words, packets);
            }
            let kept = starts.len() as i64;
            let is_as_before = others.iter().all(|&(now, before)| words.registers[now] == words.registers[before]);
            if !(can_go_on && is_as_before && (kept..=rank + kept).contains(&words.registers[done])) {
                words.registers[done] = 0;
                others.iter().for_each(|&(now, before)| words.registers[before] = words.registers[now]);
                for (start, register) in starts.iter().zip(&earlier) {
                    words.registers[*register] = start.code.word(words, packets)?;
                }
                words.registers[done] = kept;
            }
            for next in words.registers[done]..=rank {
                words.step()?;
                words.registers[counter] = first + next - shift;
                let newest = step.word(words, packets)?;
                earlier
                    .iter()
                    .rev()
                    .fold(newest, |newer, &register| mem::replace(&mut words.registers[register], newer));
                words.registers[done] = next + 1;
            }
            Some(words.registers[earlier[(rank + kept - words.registers[done]) as usize]])
        });
        Some(Compiled { code, kind })
    }
}

pub(super) fn until(decisive: i64, mut conditions: Vec<Code>) -> Code {
    if conditions.len() == 1 {
        return conditions.remove(0);
    }
    Code::node(move |words, packets| {
        for condition in &conditions {
            if condition.word(words, packets)? == decisive {
                return Some(decisive);
            }
        }
        Some(decisive ^ 1)
    })
}

fn applied<const N: usize>(builtin: &'static Builtin, codes: Vec<Code>) -> Option<Code> {
    let codes: [Code; N] = codes.try_into().ok()?;
    Some(Code::node(move |words, packets| {
        let mut arguments = [0; N];
        for (argument, code) in arguments.iter_mut().zip(&codes) {
            *argument = code.word(words, packets)?;
        }
        builtin.on_words(&arguments, &mut words.lists)
    }))
}
