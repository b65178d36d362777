//! How an expression reads the packets of a trick.
//!
//! `P[i]`, `P[a..b]`, `last(P)`, `length(P)`, the same of `faces(P)`, `x in P` and `position(x, P)` ask only for what they
//! need. Any other use asks for each card from the top.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum PacketId {
    /// Its place among the packets that the trick names.
    Named(usize),
    Pile(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Cards,
    /// 1 for a card that is face up, and otherwise 0.
    Faces,
}

pub trait Packets {
    fn length(&self, packet: PacketId) -> usize;

    /// The card with this many above it. None if there is none, or if it is not decided yet, which stops the evaluation.
    fn read(&self, packet: PacketId, above: usize, side: Side) -> Option<i64>;

    /// Where a card first lies, from 1 at the top, or 0 if it is not there. None if that is not decided yet.
    fn find(&self, packet: PacketId, card: i64) -> Option<usize> {
        for above in 0..self.length(packet) {
            if self.read(packet, above, Side::Cards)? == card {
                return Some(above + 1);
            }
        }
        Some(0)
    }
}

/// What there is outside a trick.
pub struct NoPackets;

impl Packets for NoPackets {
    fn length(&self, _: PacketId) -> usize {
        0
    }

    fn read(&self, _: PacketId, _: usize, _: Side) -> Option<i64> {
        None
    }
}
