//! Symmetry reduction: interchangeable cards are renamed in one canonical order, so that states which differ only in
//! their names become one. Any renaming within a group would be right. A card that lies in one slot, and in no variable,
//! needs no name at all until it is read.

use super::coverage::mark;
use super::flow::{Carrier, Groups};
use super::liveness::{Liveness, Need};
use super::slot::{Identity, Slot, kinds};
use super::state::State;
use crate::language::value::Value;

/// Where one card occurs in a state.
#[derive(Clone, Copy, Default)]
struct Occurrences {
    /// A hash of its positions, which does not depend on its name.
    signature: u64,
    slots: u32,
    is_in_variable: bool,
}

impl Occurrences {
    #[inline]
    fn add(&mut self, position: [usize; 2]) {
        let spread = ((position[0] as u64) << 32 | position[1] as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        self.signature = self.signature.wrapping_add((spread ^ spread >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9));
    }
}

pub struct Symmetry<'a> {
    pub groups: &'a Groups,
    /// For each card's value, its place among the members.
    member_of: Vec<Option<u16>>,
    occurrences: Vec<Occurrences>,
    /// For each member, the one whose name it takes. None if it takes none.
    renamed: Vec<Option<usize>>,
    order: Vec<usize>,
}

impl<'a> Symmetry<'a> {
    pub fn new(groups: &'a Groups) -> Self {
        let mut member_of = vec![None; groups.members.iter().max().map_or(0, |&highest| highest as usize + 1)];
        groups.members.iter().zip(0..).for_each(|(&card, member)| member_of[card as usize] = Some(member));
        let count = groups.members.len();
        Self {
            groups,
            member_of,
            occurrences: vec![Occurrences::default(); count],
            renamed: vec![None; count],
            order: Vec::new(),
        }
    }

    #[inline]
    fn member(&self, slot: Slot) -> Option<usize> {
        self.member_of.get(slot.known()? as usize).copied()?.map(usize::from)
    }

    fn count(&mut self, state: &State, is_ordered: &dyn Fn(usize) -> bool) {
        self.occurrences.fill(Occurrences::default());
        for carrier in &self.groups.carriers {
            let mut entry = 0;
            each_number(state.variables[carrier.variable].as_ref(), &mut |number| {
                entry += 1;
                if let Some(&member) = carrier.members.get(&number) {
                    self.occurrences[member].add([4 * carrier.variable, entry]);
                    self.occurrences[member].is_in_variable = true;
                }
            });
        }
        let mut add = |slots: &[Slot], holder: usize, is_ordered: bool| {
            for (above, &slot) in slots.iter().enumerate() {
                if let Some(member) = self.member(slot) {
                    let place = if is_ordered { above + 1 } else { 0 };
                    self.occurrences[member].add([holder, 2 * place + usize::from(slot.is_turned())]);
                    self.occurrences[member].slots += 1;
                }
            }
        };
        for (number, slots) in state.table.packets.iter().enumerate() {
            add(slots, 4 * number + 1, is_ordered(number));
        }
        state.pools.iter().enumerate().for_each(|(number, cards)| add(cards, 4 * number + 2, false));
        let sources = state.riffles.iter().flat_map(|riffle| &riffle.sources);
        sources.enumerate().for_each(|(number, slots)| add(slots, 4 * number + 3, true));
    }

    /// Gives the cards their canonical names, and says whether any changed.
    pub fn rename(&mut self, state: &mut State, needs: &Liveness) -> bool {
        self.count(state, &|packet| needs.packet(packet).has(Need::ORDER));
        let Self { groups, occurrences, renamed, order, .. } = self;
        order.clear();
        order.extend(
            (0..occurrences.len())
                .filter(|&member| occurrences[member].slots > 1 || occurrences[member].is_in_variable),
        );
        order.sort_unstable_by_key(|&member| (groups.group_of[member], occurrences[member].signature, member));
        renamed.fill(None);
        for group in order.chunk_by(|&one, &next| groups.group_of[one] == groups.group_of[next]) {
            let start = groups.starts[usize::from(groups.group_of[group[0]])];
            group.iter().zip(start..).for_each(|(&member, name)| renamed[member] = Some(name));
        }
        let stays =
            |(member, own): (usize, &Occurrences)| renamed[member].map_or(own.slots == 0, |name| name == member);
        if occurrences.iter().enumerate().all(stays) {
            return false;
        }
        mark("renaming");
        for slot in state.cards_mut() {
            if let Some(member) = self.member(*slot) {
                let anonymous = Identity::Anonymous { group: self.groups.group_of[member] };
                *slot = slot
                    .holding(self.renamed[member].map_or(anonymous, |name| Identity::Known(self.groups.members[name])));
            }
        }
        for carrier in &self.groups.carriers {
            state.variables[carrier.variable].iter_mut().for_each(|value| *value = self.renamed_value(value, carrier));
        }
        true
    }

    fn renamed_value(&self, value: &Value, carrier: &Carrier) -> Value {
        if let Value::List(entries) = value {
            let renamed = Value::list(entries.iter().map(|entry| self.renamed_value(entry, carrier)));
            return renamed.expect("it is as large as it was");
        }
        let name = value.word().and_then(|number| self.renamed[*carrier.members.get(&number)?]);
        name.map_or_else(|| value.clone(), |name| carrier.values[name].into())
    }

    /// Gives each anonymous card a name that nothing else in the state has.
    pub fn name_all(&mut self, state: &mut State) {
        self.count(state, &|_| false);
        mark("naming");
        self.order.clone_from(&self.groups.starts);
        for slot in state.cards_mut() {
            if let Identity::Anonymous { group } = slot.identity() {
                let next = &mut self.order[usize::from(group)];
                while self.occurrences[*next].slots > 0 || self.occurrences[*next].is_in_variable {
                    *next += 1;
                }
                *slot = slot.holding(Identity::Known(self.groups.members[*next]));
                *next += 1;
            }
        }
        state.sort_pools();
    }

    /// For each kind of card in a pool, the first that the state does not tell from it.
    pub fn twins(&mut self, state: &State, pool: u16) -> Vec<usize> {
        self.count(state, &|_| false);
        let likeness = |kind: &[Slot]| {
            let member = self.member(kind[0])?;
            let Occurrences { slots, is_in_variable, .. } = self.occurrences[member];
            (slots as usize == kind.len() && !is_in_variable)
                .then(|| (self.groups.group_of[member], slots, kind[0].is_turned()))
        };
        let likenesses = Vec::from_iter(kinds(state.pool(pool)).map(likeness));
        let first = |(kind, own): (usize, &Option<(u16, u32, bool)>)| {
            own.and_then(|_| likenesses[..kind].iter().position(|other| other == own))
                .inspect(|_| mark("twins"))
                .unwrap_or(kind)
        };
        likenesses.iter().enumerate().map(first).collect()
    }
}

fn each_number(value: Option<&Value>, each: &mut dyn FnMut(i64)) {
    match value {
        Some(Value::Word(number)) => each(*number),
        Some(Value::List(entries)) => entries.iter().for_each(|entry| each_number(Some(entry), each)),
        _ => {}
    }
}
