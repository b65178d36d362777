//! Calls of definitions. A value that is remembered has a limit on steps of its own, so that no case depends on whether
//! it is the first to ask.

use super::machine::{Evaluated, Machine, at};
use super::nesting::{Frame, MAX_DEPTH, Nesting, Unwinding, is_repeat, own_depth};
use crate::language::arithmetic::operate;
use crate::language::items::{Body, Definition, Line, Pattern, Recursion};
use crate::language::memo::{Call, Known, Loan, Window, weight};
use crate::language::source::{Diagnostic, Span};
use crate::language::tree::{Expr, Operator};
use crate::language::value::Value;
use crate::words::{commas, excerpt, join};
use num_traits::{Signed, ToPrimitive};
use std::mem;

/// The most levels of expression that general recursions may take on Rust's stack.
const MAX_LEVELS: usize = 400;

impl<'a> Machine<'a> {
    pub(super) fn call(&mut self, number: usize, arguments: &[Expr], span: Span) -> Evaluated {
        let definition = &self.definitions[number];
        match &definition.body {
            Body::Plain(body) if arguments.is_empty() => self.constant(definition, body),
            Body::Plain(body) => self.inside(arguments, span, |machine| machine.eval(body)),
            Body::Recursion(recursion) => {
                let call = self.called(number, arguments, span)?;
                self.recur(call, recursion, span)
            }
            Body::General(_) => {
                let call = self.called(number, arguments, span)?;
                self.general(call, span)
            }
        }
    }

    fn called(&mut self, number: usize, arguments: &[Expr], span: Span) -> Evaluated<Call> {
        self.clock.step(span)?;
        let mut call = Vec::with_capacity(arguments.len() + 1);
        for argument in arguments {
            call.push(self.eval(argument)?);
        }
        call.push(number.into());
        self.clock.spend(weight(&call), span)?;
        Ok(call.into())
    }

    /// A call's definition and arguments.
    fn parts<'c>(&self, call: &'c [Value]) -> (&'a Definition, &'c [Value]) {
        let [arguments @ .., Value::Word(number)] = call else { unreachable!("a call ends with its definition") };
        (&self.definitions[*number as usize], arguments)
    }

    fn written(&self, call: &[Value]) -> String {
        let (definition, arguments) = self.parts(call);
        format!("`{}({})`", excerpt(&definition.name), join(arguments.iter().map(Value::abridged), ", "))
    }

    /// Evaluates something with these as the only variables, and with no steps taken yet.
    fn apart<T>(&mut self, variables: Vec<Value>, evaluate: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        let steps = mem::take(&mut self.clock.steps);
        let outer = mem::replace(&mut self.variables, variables);
        let found = evaluate(self);
        self.variables = outer;
        self.clock.steps = steps;
        found
    }

    fn constant(&mut self, definition: &Definition, body: &Expr) -> Evaluated {
        if let Some(value) = definition.constant.get() {
            return Ok(value.clone());
        }
        let rounding = self.rounding.take();
        let value = self.apart(Vec::new(), |machine| machine.eval(body));
        self.rounding = rounding;
        value.map(|value| definition.constant.get_or_init(|| value).clone())
    }

    fn nesting(&mut self) -> &mut Nesting<'a> {
        let loan = || if self.is_watching { Loan::private() } else { self.definitions[0].memos.lend() };
        self.nesting.get_or_insert_with(|| Nesting::new(loan()).into())
    }

    /// A recursion that looks back a fixed number of steps. It goes on from where it last stopped.
    fn recur(&mut self, mut call: Call, recursion: &Recursion, span: Span) -> Evaluated {
        let Recursion { first, starts, .. } = recursion;
        let (definition, arguments) = self.parts(&call);
        let rank = &*arguments[0].integer().map_err(at(span))? - first;
        if rank.is_negative() {
            return Err(span.error(format!("the recursion `{}` has no value below {first}", excerpt(&definition.name))));
        }
        let rank = rank.to_u64().unwrap_or(u64::MAX);
        let Some(steps) = rank.checked_sub(starts.len() as u64) else {
            return self.apart(arguments.to_vec(), |machine| machine.eval(&starts[rank as usize]));
        };
        self.clock.foresee(steps, span)?;
        // One window serves every count.
        call[0] = Value::Word(0);
        let memo = &mut self.nesting().loan.memo;
        if let Some(value) = memo.window(&call).and_then(|window| window.get(rank)) {
            return Ok(value.clone());
        }
        let mut window = Some(memo.take_window(&call)).filter(|window| window.dropped <= rank).unwrap_or_default();
        let arguments = self.parts(&call).1.to_vec();
        let found = self.apart(arguments, |machine| machine.extend(&mut window, recursion, rank, span));
        self.nesting().loan.memo.insert_window(call, window);
        found
    }

    /// The value at a rank, with the window taken that far.
    fn extend(&mut self, window: &mut Window, recursion: &Recursion, rank: u64, span: Span) -> Evaluated {
        let Recursion { first, starts, shift, step } = recursion;
        let parameters = self.variables.len();
        let room = self.nesting().loan.memo.window_room();
        loop {
            if let Some(value) = window.get(rank) {
                return Ok(value.clone());
            }
            self.clock.steps = 0;
            self.clock.step(span)?;
            self.variables.truncate(parameters);
            self.variables[0] = Value::Word(first + window.end() as i64 - shift);
            let next = match starts.get(window.end() as usize) {
                Some(start) => self.eval(start)?,
                None => {
                    self.variables.extend(window.values.range(window.values.len() - starts.len()..).cloned());
                    self.eval(step)?
                }
            };
            window.push(next, room, starts.len());
        }
    }

    fn general(&mut self, call: Call, span: Span) -> Evaluated {
        let height = self.parts(&call).0.height;
        let nesting = self.nesting();
        let known = match nesting.known(&call) {
            Some(known) => known,
            None if nesting.levels == 0 => self.outermost(call, span)?,
            None if nesting.levels + height > MAX_LEVELS => {
                return Err(self.unwind(Unwinding::Abandoned(vec![call]), span));
            }
            None => match self.attempt(&call, span) {
                Ok(known) => {
                    self.nesting().loan.memo.insert(call, known.clone());
                    known
                }
                Err(fault) => {
                    if let Some(Unwinding::Abandoned(calls)) = &mut self.nesting().unwinding {
                        calls.push(call);
                    }
                    return Err(fault);
                }
            },
        };
        let nesting = self.nesting();
        nesting.below = nesting.below.max(known.depth);
        if nesting.depth + known.depth > MAX_DEPTH {
            Err(self.unwind(Unwinding::TooDeep, span))
        } else {
            Ok(known.value)
        }
    }

    /// An error that only `outermost` will see.
    fn unwind(&mut self, cause: Unwinding, span: Span) -> Diagnostic {
        self.nesting().unwinding = Some(cause);
        span.error("")
    }

    /// Evaluates the line that fits a call, on Rust's stack.
    fn attempt(&mut self, call: &[Value], span: Span) -> Evaluated<Known> {
        let (definition, arguments) = self.parts(call);
        let Body::General(lines) = &definition.body else { unreachable!("only a general recursion is attempted") };
        let own = own_depth(call);
        if self.nesting().depth + own > MAX_DEPTH {
            return Err(self.unwind(Unwinding::TooDeep, span));
        }
        let Some((line, variables)) = lines.iter().find_map(|line| Some((line, fitted(line, arguments)?))) else {
            return Err(span.error(format!("no line of its definition gives a value to {}", self.written(call))));
        };
        let nesting = self.nesting();
        let outer = (nesting.levels, nesting.depth, nesting.below);
        (nesting.levels, nesting.depth, nesting.below) = (outer.0 + definition.height + 1, outer.1 + own, 0);
        let value = self.apart(variables, |machine| machine.eval(&line.value));
        let nesting = self.nesting();
        let depth = own + nesting.below;
        (nesting.levels, nesting.depth, nesting.below) = outer;
        Ok(Known { value: value?, depth })
    }

    /// A call that no other general recursion is waiting for.
    fn outermost(&mut self, call: Call, span: Span) -> Evaluated<Known> {
        let mut stack = vec![Frame { call, above: 0, awaited: Vec::new() }];
        let found = self.work_through(&mut stack, span);
        let nesting = self.nesting();
        nesting.depth = 0;
        nesting.awaited.clear();
        if nesting.unwinding.take().is_none() {
            return found;
        }
        let (call, limit) = (self.written(&stack[0].call), commas(MAX_DEPTH));
        Err(span.error(format!("the recursion {call} does not end, or goes more than the limit of {limit} calls deep")))
    }

    fn work_through(&mut self, stack: &mut Vec<Frame>, span: Span) -> Evaluated<Known> {
        while let Some(frame) = stack.pop() {
            self.nesting().depth = frame.above;
            let found = self.attempt(&frame.call, span);
            let nesting = self.nesting();
            match found {
                Ok(known) => {
                    frame.awaited.iter().for_each(|call| drop(nesting.awaited.remove(call)));
                    if let Some(caller) = stack.last_mut() {
                        caller.awaited.push(frame.call.clone());
                        nesting.awaited.insert(frame.call.clone(), known.clone());
                    }
                    nesting.loan.memo.insert(frame.call, known.clone());
                    if stack.is_empty() {
                        return Ok(known);
                    }
                }
                Err(fault) => {
                    let mut above = frame.above + own_depth(&frame.call);
                    stack.push(frame);
                    let is_abandoned = |cause: &mut Unwinding| matches!(cause, Unwinding::Abandoned(_));
                    let Some(Unwinding::Abandoned(calls)) = nesting.unwinding.take_if(is_abandoned) else {
                        return Err(fault);
                    };
                    for call in calls.into_iter().rev() {
                        if is_repeat(stack, &call) {
                            return Err(self.unwind(Unwinding::TooDeep, span));
                        }
                        let own = own_depth(&call);
                        stack.push(Frame { call, above, awaited: Vec::new() });
                        above += own;
                    }
                }
            }
        }
        unreachable!("the outermost call returns its value")
    }
}

/// The variables of a line, if it fits these arguments.
fn fitted(line: &Line, arguments: &[Value]) -> Option<Vec<Value>> {
    let pairs = || line.patterns.iter().zip(arguments);
    if pairs().any(|(pattern, argument)| matches!(*pattern, Pattern::Equal(word) if *argument != Value::Word(word))) {
        return None;
    }
    let variable = |(pattern, argument): (&Pattern, &Value)| {
        let &Pattern::Linear { times, plus } = pattern else { return Some(argument.clone()) };
        let multiple = operate(Operator::Subtract, argument, &plus.into()).ok()?;
        let left_over = operate(Operator::Remainder, &multiple, &times.into()).ok()?;
        let fits = multiple >= Value::Word(0) && left_over == Value::Word(0);
        operate(Operator::Divide, &multiple, &times.into()).ok().filter(|_| fits)
    };
    pairs().map(variable).collect()
}
