//! The states that the search has met, each stored once, and the edges between them.

use super::program::Program;
use super::sat::Literal;
use super::state::{Packer, State};
use hashbrown::{DefaultHashBuilder, HashTable};
use std::hash::BuildHasher;

/// How a state's links are taken.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Unexpanded,
    All,
    /// The spectator has more picks than there are links.
    Some,
    One,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Link {
    pub condition: Literal,
    /// That the state after it is reached. It is `TRUE` if the performance ends well there, and `FALSE` if it fails.
    pub target: Literal,
}

pub struct Node {
    pub reached: Literal,
    pub kind: Kind,
    pub links: Vec<Link>,
    /// Where its packed state ends.
    end: usize,
}

pub struct Graph<'a> {
    program: &'a Program<'a>,
    /// How many packets the trick names.
    named: usize,
    pub nodes: Vec<Node>,
    packer: Packer,
    packed: Vec<u8>,
    index: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<'a> Graph<'a> {
    pub fn new(program: &'a Program<'a>, named: usize) -> Self {
        let (packer, hasher) = (Packer::default(), DefaultHashBuilder::default());
        Self { program, named, nodes: Vec::new(), packer, packed: Vec::new(), index: HashTable::new(), hasher }
    }

    /// The literal that a state is reached. `literal` makes it, from the state's number, if the state is new.
    pub fn reached(&mut self, state: &State, literal: &mut dyn FnMut(u32) -> Literal) -> Literal {
        let start = self.packed.len();
        self.packer.pack(state, &self.program.liveness[state.instruction], &mut self.packed);
        let own = &self.packed[start..];
        let hash = self.hasher.hash_one(own);
        if let Some(&known) = self.index.find(hash, |&other| bytes_of(other, &self.nodes, &self.packed) == own) {
            self.packed.truncate(start);
            return self.nodes[known as usize].reached;
        }
        let number = self.nodes.len() as u32;
        let reached = literal(number);
        self.nodes.push(Node { reached, kind: Kind::Unexpanded, links: Vec::new(), end: self.packed.len() });
        self.index
            .insert_unique(hash, number, |&other| self.hasher.hash_one(bytes_of(other, &self.nodes, &self.packed)));
        reached
    }

    pub fn state(&self, number: u32) -> State {
        self.packer.unpack(bytes_of(number, &self.nodes, &self.packed), &self.program.liveness, self.named)
    }

    /// Roughly what it takes in memory.
    pub fn bytes(&self) -> usize {
        self.packed.len() + self.nodes.len() * (size_of::<Node>() + 40) + self.packer.bytes
    }
}

fn bytes_of<'p>(number: u32, nodes: &[Node], packed: &'p [u8]) -> &'p [u8] {
    let start = number.checked_sub(1).map_or(0, |before| nodes[before as usize].end);
    &packed[start..nodes[number as usize].end]
}
