//! Between a pattern's squares and the store's.

use rustc_hash::FxHashMap;

use super::leaf::Leaf;
use super::leap::Level;
use super::store::{Full, Id, Store};
use crate::engine::tile::Tile;
use crate::pattern::{BRANCH_BYTES, Square, TILE_BYTES};
use crate::runtime::{deeper, has_room};

/// The two maps' share of a square's cost.
const ENTRY_BYTES: u64 = 96;

/// Remembers which squares are which, so that each crossing costs only what is new.
#[derive(Default)]
pub(super) struct Converter {
    squares: FxHashMap<Id, Square>,
    /// Each square is held, so that its address is not given to another.
    ids: FxHashMap<usize, (Id, Square)>,
    pub(super) bytes: u64,
}

impl Converter {
    pub(super) fn read(&mut self, store: &mut Store, square: &Square) -> Result<Id, Full> {
        if let Some(&(id, _)) = self.ids.get(&square.address()) {
            return Ok(id);
        }
        let mut quarters = [Id::EMPTY; 4];
        match square {
            Square::Empty => return Ok(Id::EMPTY),
            Square::Tile(_) => add_leaves(store, square, &mut quarters)?,
            Square::Branch(branch) => {
                for (id, quarter) in quarters.iter_mut().zip(&branch.quarters) {
                    *id = deeper(|| self.read(store, quarter))?;
                }
            }
        }
        let id = store.join(quarters)?;
        self.pair(id, square)?;
        Ok(id)
    }

    /// Gives up when the squares that it holds take more than `budget`.
    pub(super) fn write(
        &mut self,
        store: &Store,
        id: Id,
        level: Level,
        budget: u64,
    ) -> Result<Square, Full> {
        if id == Id::EMPTY {
            return Ok(Square::Empty);
        }
        if let Some(square) = self.squares.get(&id) {
            return Ok(square.clone());
        }
        let square = if level == Level::LOWEST {
            tile_of(store, id)
        } else {
            let mut quarters: [Square; 4] = Default::default();
            for (square, &quarter) in quarters.iter_mut().zip(&store.quarters(id)) {
                *square = deeper(|| self.write(store, quarter, level.below(), budget))?;
            }
            Square::branch(quarters)
        };
        self.pair(id, &square)?;
        if self.bytes > budget { Err(Full) } else { Ok(square) }
    }

    fn pair(&mut self, id: Id, square: &Square) -> Result<(), Full> {
        // The store may have reserved far more address space than it uses.
        if self.ids.len() % 1024 == 1023 && !has_room(2 * self.ids.len() * ENTRY_BYTES as usize) {
            return Err(Full);
        }
        self.bytes +=
            ENTRY_BYTES + if matches!(square, Square::Tile(_)) { TILE_BYTES } else { BRANCH_BYTES };
        self.squares.insert(id, square.clone());
        self.ids.insert(square.address(), (id, square.clone()));
        Ok(())
    }
}

fn add_leaves(store: &mut Store, square: &Square, ids: &mut [Id; 4]) -> Result<(), Full> {
    let tile = Tile::from_rows(square.rows());
    let leaves = [(0, 0), (32, 0), (0, 32), (32, 32)].map(|(x, y)| Leaf::cut(&tile, x, y));
    let mut added = Vec::new();
    store.add_leaves(&leaves, &mut added)?;
    ids.copy_from_slice(&added);
    Ok(())
}

fn tile_of(store: &Store, id: Id) -> Square {
    Square::tile(Leaf::join(store.leaves(store.quarters(id))).rows())
}
