//! No code is generated for processors other than x86-64.

use std::sync::Arc;

use super::{Block, Processor};
use crate::rule::circuit::Circuit;

pub(crate) enum RowCode {}

impl RowCode {
    pub(crate) fn new(_: Processor, _: &Circuit) -> Option<Arc<Self>> {
        None
    }

    pub(crate) fn run(&self, _: &mut [Block], _: &[Block], _: &[Block]) {
        match *self {}
    }
}
