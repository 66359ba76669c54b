//! Handing the items of a batch to threads, many at a time.
//!
//! Only parsing shows how much work an item is, and that is done on all threads. So each takes as many
//! items as would have filled the last chunk, and gives back those that turn out to be too many.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, RwLock};

use gridgame_formats::BatchItem;

use super::read_ahead::{IfLate, Item, Next};
use crate::console::lock;

/// No more text than this is taken at a time, except as one item.
const MAX_TEXT: usize = 8 << 20;

/// A chunk may be this full. Otherwise every other one would give back a few items.
const MAX_FILLED: f64 = 1.25;

/// Items in a row, and the number of the first.
type Span = (u64, VecDeque<Item>);

pub(super) struct Supply<'a> {
    input: Mutex<Input<'a>>,
    /// What was given back, by the number of its first item.
    returned: Mutex<BTreeMap<u64, VecDeque<Item>>>,
    /// Shared by the threads that may yet give something back.
    parsing: RwLock<()>,
    items_per_chunk: AtomicUsize,
}

struct Input<'a> {
    next: Next<'a>,
    taken: u64,
}

impl<'a> Supply<'a> {
    pub(super) fn new(next: Next<'a>) -> Self {
        Self {
            input: Mutex::new(Input { next, taken: 0 }),
            returned: Mutex::default(),
            parsing: RwLock::default(),
            items_per_chunk: AtomicUsize::new(1),
        }
    }

    /// The earliest items that nobody has, parsed, with the number of the first.
    ///
    /// `parse` also tells how much of a chunk an item fills. One that has no such share ends its chunk.
    pub(super) fn chunk<T>(
        &self,
        parse: impl Fn(Item) -> (T, Option<f64>),
    ) -> Option<(u64, Vec<T>)> {
        let mut input = lock(&self.input);
        let (first, mut items) = self.span(&mut input)?;
        let _parsing = self.parsing.read();
        drop(input);

        let (mut chunk, mut filled) = (Vec::with_capacity(items.len()), 0.0);
        while filled < MAX_FILLED
            && let Some(item) = items.pop_front()
        {
            let (parsed, share) = parse(item);
            chunk.push(parsed);
            filled += share.unwrap_or(MAX_FILLED);
        }
        let fitting = (chunk.len() as f64 / filled).ceil() as usize;
        self.items_per_chunk.store(fitting.max(1), Relaxed);
        if !items.is_empty() {
            lock(&self.returned).insert(first + chunk.len() as u64, items);
        }
        Some((first, chunk))
    }

    /// A thread waits for input, or ends, only when nothing can be given back that it would miss.
    fn span(&self, input: &mut Input) -> Option<Span> {
        let returned = || lock(&self.returned).pop_first();
        let count = self.items_per_chunk.load(Relaxed);
        returned().or_else(|| input.take(count, IfLate::GiveUp)).or_else(|| {
            drop(self.parsing.write());
            returned().or_else(|| input.take(count, IfLate::Wait))
        })
    }
}

impl Input<'_> {
    /// It waits for the first item at most, since that one's sender may await the answer.
    fn take(&mut self, count: usize, mut if_late: IfLate) -> Option<Span> {
        let (first, mut items, mut bytes) = (self.taken, VecDeque::new(), 0);
        while items.len() < count
            && bytes < MAX_TEXT
            && let Some(item) = (self.next)(if_late)
        {
            bytes += item.as_ref().map_or(0, BatchItem::len);
            items.push_back(item);
            if_late = IfLate::GiveUp;
        }
        self.taken += items.len() as u64;
        (!items.is_empty()).then_some((first, items))
    }
}

#[cfg(test)]
mod tests {
    use gridgame_formats::{Input, ReadOptions};

    use super::*;

    #[test]
    fn short_items_come_together_and_no_two_long_ones_do() {
        let text = "[[1]]\n".repeat(14);
        let Ok(Input::Batch(batch)) = Input::read(text.as_bytes(), &ReadOptions::default()) else {
            panic!("several grids are a batch");
        };
        let mut items = batch.map(|item| Ok(item?));
        let next = &mut |_| items.next();
        let supply = Supply::new(next);
        let parse = |item: Item| {
            let line = item.unwrap().line();
            (line, (!(7..=9).contains(&line)).then_some(0.25))
        };
        let chunks: Vec<_> = std::iter::from_fn(|| supply.chunk(parse)).collect();
        assert!(chunks.iter().all(|(first, lines)| first + 1 == lines[0]));
        let lines: Vec<_> = chunks.iter().map(|(_, lines)| &lines[..]).collect();
        let expected: [&[u64]; 7] =
            [&[1], &[2, 3, 4, 5], &[6, 7], &[8], &[9], &[10], &[11, 12, 13, 14]];
        assert_eq!(lines, expected);
    }
}
