//! A place in a packet, in one word. It can be moved and turned before anyone knows which card it holds.

use crate::tricks::table::CardLike;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Identity {
    Known(i32),
    /// Some card of a group of interchangeable ones. No other slot holds it, and no variable.
    Anonymous {
        group: u16,
    },
    /// A card whose value nothing will read.
    Blank,
    /// A card that is not read, if the guess at the one that is was right.
    Unguessed,
    /// A card that a `while` loop has gone past. If it is read after all, the search starts again and keeps such cards.
    Passed,
    /// Any card of a pool, each as likely as another. No two slots get the same one.
    Shuffled {
        pool: u16,
    },
    /// Whichever card a riffle left with this many above it.
    Riffled {
        riffle: u16,
        above: u16,
    },
}

/// From the lowest bit: whether it is turned, 32 bits for the fields of its identity, 3 for the kind, and its mark.
/// A decided card is turned if it is face up, and another if it has been turned since it was mixed.
#[derive(Clone, Copy, Debug)]
pub struct Slot(u64);

/// All that a script could see of a slot: the slot without its mark.
pub type Look = u64;

const KIND: u32 = 33;
const MARK: u32 = 36;
/// Marks are below this.
pub const MARKS: u32 = 1 << (u64::BITS - MARK);

impl Slot {
    #[inline(always)]
    pub fn new(identity: Identity) -> Self {
        let (kind, fields): (u64, u32) = match identity {
            Identity::Known(value) => (0, value as u32),
            Identity::Anonymous { group } => (1, group.into()),
            Identity::Blank => (2, 0),
            Identity::Unguessed => (5, 0),
            Identity::Passed => (6, 0),
            Identity::Shuffled { pool } => (3, pool.into()),
            Identity::Riffled { riffle, above } => (4, u32::from(riffle) << 16 | u32::from(above)),
        };
        Self(kind << KIND | u64::from(fields) << 1)
    }

    #[inline(always)]
    pub fn identity(self) -> Identity {
        let fields = (self.0 >> 1) as u32;
        match self.look() >> KIND {
            0 => Identity::Known(fields as i32),
            1 => Identity::Anonymous { group: fields as u16 },
            2 => Identity::Blank,
            5 => Identity::Unguessed,
            6 => Identity::Passed,
            3 => Identity::Shuffled { pool: fields as u16 },
            _ => Identity::Riffled { riffle: (fields >> 16) as u16, above: fields as u16 },
        }
    }

    /// Its value, if it is known.
    #[inline(always)]
    pub fn known(self) -> Option<i32> {
        (self.look() >> KIND == 0).then_some((self.0 >> 1) as i32)
    }

    pub fn pool(self) -> Option<u16> {
        if let Identity::Shuffled { pool } = self.identity() { Some(pool) } else { None }
    }

    /// A known card's look is twice its value, and one more if it is face up.
    #[inline(always)]
    pub fn look(&self) -> Look {
        self.0 & ((1 << MARK) - 1)
    }

    #[inline(always)]
    pub fn looking(look: Look) -> Self {
        Self(look)
    }

    /// The same slot with another identity.
    #[inline(always)]
    pub fn holding(self, identity: Identity) -> Self {
        Self::new(identity).turned_if(self.is_turned()).marked(self.mark())
    }

    /// The same slot with nothing left of it but a face.
    #[inline(always)]
    pub fn blank(self, is_face_up: bool) -> Self {
        Self::new(Identity::Blank).turned_if(is_face_up).marked(self.mark())
    }

    /// What follows it in a run: the same again, or the next slot of a riffle.
    #[inline(always)]
    pub fn successor(self) -> Self {
        Self(self.look() + if let Identity::Riffled { .. } = self.identity() { 2 } else { 0 })
    }

    #[inline(always)]
    pub fn is_turned(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    pub fn turned_if(self, is_turned: bool) -> Self {
        Self(self.0 ^ u64::from(is_turned))
    }

    /// A card's serial, or a hole of the trace. It means something only while a performance is traced.
    #[inline(always)]
    pub fn mark(self) -> u32 {
        (self.0 >> MARK) as u32
    }

    #[inline(always)]
    pub fn marked(self, mark: u32) -> Self {
        Self(self.look() | u64::from(mark) << MARK)
    }
}

impl CardLike for Slot {
    fn laid(value: i32, serial: u32) -> Self {
        Self::new(Identity::Known(value)).marked(serial)
    }

    fn turn(&mut self) {
        self.0 ^= 1;
    }
}

/// Whether no script could tell one of these slots from another.
pub fn are_alike<'a>(slots: impl IntoIterator<Item = &'a Slot>) -> bool {
    let mut looks = slots.into_iter().map(Slot::look);
    looks.next().is_none_or(|first| looks.all(|look| look == first))
}

/// The runs of slots that look alike. In a pool, each is all the cards of one kind.
pub fn kinds(slots: &[Slot]) -> impl Iterator<Item = &[Slot]> {
    slots.chunk_by(|slot, next| slot.look() == next.look())
}
