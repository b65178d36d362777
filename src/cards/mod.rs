//! Cards. `moves` and `packet` are the physical model; `faro`, `piles` and `group` hold the formulas and solvers that
//! predict it.

pub mod faro;
pub mod group;
pub mod moves;
pub mod names;
pub mod packet;
pub mod pasted;
pub mod permutation;
pub mod pickups;
pub mod piles;
pub mod stacks;
