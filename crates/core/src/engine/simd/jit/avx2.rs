//! AVX2 code for half of each block: the rule's [`Netlist`], with a register found for each gate.

use super::code::{ALWAYS, Code, IF_LAST, ROWS, SCRATCH, SCRATCH_BLOCKS};
use crate::rule::circuit::{Gate, Netlist, Node, Value};

type Register = u8;

/// The first six registers hold the two lines that are kept from one step to the next.
const KEPT: Register = 6;

/// For an operand that is not used, as the encoding asks.
const ANY: Register = 0;

/// The opcodes of `vmovdqa` and `vpcmpeqd`.
const LOAD: u8 = 0x6f;
const STORE: u8 = 0x7f;
const EQUAL: u8 = 0x76;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Register(Register),
    /// The register that points there, and the offset.
    Memory(u8, i32),
}

/// `None` if the netlist holds more values at once than there is room for.
pub(super) fn generate(netlist: &Netlist) -> Option<Vec<u8>> {
    let mut code = Code::new();
    for _ in 0..2 {
        Step::new(&mut code, netlist, None).write()?;
    }
    let round = code.here();
    Step::new(&mut code, netlist, Some(netlist.verdict)).write()?;
    code.count_down();
    let (exit, again) = (code.jump(IF_LAST), code.jump(ALWAYS));
    code.aim(again, round);
    code.aim(exit, code.here());
    Some(code.finish())
}

/// Takes in a column and, if there is a `verdict`, stores it in the column before.
struct Step<'a> {
    code: &'a mut Code,
    netlist: &'a Netlist,
    verdict: Option<Value>,
    /// For each value, the readers that are still to come.
    readers: Vec<Vec<Value>>,
    places: Vec<Place>,
    /// The value that each free register was last given.
    holders: [Option<Value>; 16 - KEPT as usize],
    spilled: usize,
}

impl<'a> Step<'a> {
    fn new(code: &'a mut Code, netlist: &'a Netlist, verdict: Option<Value>) -> Self {
        let outputs: Vec<_> = netlist.line.into_iter().chain(verdict).collect();
        let (readers, places) = (netlist.readers(&outputs), Vec::new());
        Self { code, netlist, verdict, readers, places, holders: Default::default(), spilled: 0 }
    }

    fn write(mut self) -> Option<()> {
        for (value, &node) in self.netlist.nodes.iter().enumerate() {
            let register = self.compute(value, node)?;
            self.places.push(Place::Register(register));
        }
        // The oldest line is no longer needed, but for being the verdict itself.
        if let Some(verdict) = self.verdict {
            let register = self.in_register(self.places[verdict], 0);
            self.operate(STORE, register, ANY, Place::Memory(ROWS[0], -64));
        }
        let line = self.netlist.line.map(|value| self.places[value]);
        for (register, from) in (0..).zip((3..KEPT).map(Place::Register).chain(line)) {
            self.operate(LOAD, register, ANY, from);
        }
        self.code.move_on(1);
        Some(())
    }

    fn compute(&mut self, value: Value, node: Node) -> Option<Register> {
        // An input that is spilled to make room for the result is still in its register.
        let (opcode, inputs) = match node {
            Node::Kept(register) => return Some(register),
            _ if self.readers[value].is_empty() => return Some(ANY),
            Node::Constant(true) => (EQUAL, [Place::Register(ANY); 2]),
            Node::Constant(false) => (opcode(Gate::Xor), [Place::Register(ANY); 2]),
            Node::Cell(row) => (LOAD, [Place::Register(ANY), Place::Memory(ROWS[row], 0)]),
            Node::Gate(gate, inputs) => (opcode(gate), inputs.map(|input| self.read(input))),
        };
        let result = self.register_for(value)?;
        // Only the second operand may lie in memory.
        let ([second @ Place::Memory(..), first] | [first, second]) = inputs;
        let first = self.in_register(first, result);
        self.operate(opcode, result, first, second);
        Some(result)
    }

    fn read(&mut self, value: Value) -> Place {
        self.readers[value].pop();
        self.places[value]
    }

    /// A register whose value is no longer needed, or else the one needed last, which is spilled.
    fn register_for(&mut self, value: Value) -> Option<Register> {
        let next_reader = |holder: Option<Value>| self.readers[holder?].last().copied();
        let (holder, register) = (self.holders.into_iter().zip(KEPT..))
            .max_by_key(|&(holder, _)| next_reader(holder).unwrap_or(Value::MAX))?;
        if let (Some(evicted), Some(_)) = (holder, next_reader(holder)) {
            let slot = (self.spilled < 2 * SCRATCH_BLOCKS).then_some(self.spilled)?;
            self.spilled += 1;
            self.places[evicted] = Place::Memory(SCRATCH, 32 * slot as i32);
            self.operate(STORE, register, ANY, self.places[evicted]);
        }
        self.holders[usize::from(register - KEPT)] = Some(value);
        Some(register)
    }

    fn in_register(&mut self, place: Place, spare: Register) -> Register {
        if let Place::Register(register) = place {
            return register;
        }
        self.operate(LOAD, spare, ANY, place);
        spare
    }

    /// `result = opcode(a, b)`, behind a VEX prefix, which holds the operands' upper bits inverted.
    fn operate(&mut self, opcode: u8, result: Register, a: Register, b: Place) {
        let (mode, base, offset) = match b {
            Place::Register(register) => (0xc0, register, None),
            Place::Memory(base, offset) => (0x80, base, Some(offset)),
        };
        self.code.bytes.extend([
            0xc4,
            (!result & 8) << 4 | (!base & 8) << 2 | 0x41,
            (!a & 15) << 3 | 0x05,
            opcode,
            mode | (result & 7) << 3 | base & 7,
        ]);
        self.code.bytes.extend(offset.into_iter().flat_map(i32::to_le_bytes));
    }
}

/// `vpand`, `vpor` and `vpxor`.
fn opcode(gate: Gate) -> u8 {
    match gate {
        Gate::And => 0xdb,
        Gate::Or => 0xeb,
        Gate::Xor => 0xef,
    }
}
