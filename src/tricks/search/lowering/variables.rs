//! Finds the variables whose lists are only ever read without regard to order, as a hand may be.

use crate::language::items::{Body, Definition, Trick};
use crate::language::script::Purpose;
use crate::language::tree::{Expr, Kind};
use crate::tricks::search::uses::{Use, of_parts};

/// For each variable of a trick, whether its order is never asked.
pub fn unordered_variables(trick: &Trick, definitions: &[Definition]) -> Vec<bool> {
    // A definition calls only those before it, unless it is a recursion.
    let mut parameters: Vec<Vec<bool>> = Vec::new();
    for definition in definitions {
        let mut own = vec![matches!(definition.body, Body::Plain(_)); definition.parameters.len()];
        if let Body::Plain(body) = &definition.body {
            strike_ordered(body, Use::Ordered, &parameters, &mut own);
        }
        parameters.push(own);
    }
    let mut is_unordered = vec![true; trick.variables.len()];
    loop {
        let known = is_unordered.clone();
        for (expr, purpose) in trick.operands.iter().filter(|(_, purpose)| *purpose != Purpose::Said) {
            let is_kept_unordered = matches!(*purpose, Purpose::Value(variable) if known[variable]);
            let own = if is_kept_unordered { Use::Unordered } else { Use::Ordered };
            strike_ordered(expr, own, &parameters, &mut is_unordered);
        }
        if is_unordered == known {
            return known;
        }
    }
}

fn strike_ordered(expr: &Expr, own: Use, parameters: &[Vec<bool>], is_unordered: &mut [bool]) {
    let mut uses = of_parts(expr, own);
    match expr.kind {
        Kind::Variable(slot) if slot < is_unordered.len() => is_unordered[slot] &= own <= Use::Unordered,
        Kind::Entry(slot, _) if slot < is_unordered.len() => is_unordered[slot] = false,
        Kind::Call(definition, _) => {
            let unordered = uses.iter_mut().zip(parameters.get(definition).into_iter().flatten());
            unordered.filter(|(_, is_unordered)| **is_unordered).for_each(|(used, _)| *used = Use::Unordered);
        }
        _ => {}
    }
    expr.parts().into_iter().zip(uses).for_each(|(part, used)| strike_ordered(part, used, parameters, is_unordered));
}
