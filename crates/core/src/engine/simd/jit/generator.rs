//! From a rule's netlist to instructions, with a register found for each gate.

use super::code::{
    ALWAYS, AND, AND_NOT, ANY, Code, EQUAL, IF_LAST, LOAD, OR, Operand, ROWS, Register, SCRATCH,
    SCRATCH_BLOCKS, STORE, TERNARY, XOR,
};
use crate::rule::circuit::{Basis, Circuit, Gate, Netlist, Node, Value};

/// `None` if the circuit holds more values at once than there is room for.
pub(super) fn generate(circuit: &Circuit, basis: Basis) -> Option<Vec<u8>> {
    let [first_lines, steps] = circuit.netlists(basis);
    let mut code = Code::new(basis);
    Generator::new(&mut code, &first_lines).write()?;
    let round = code.here();
    let exits = Generator::new(&mut code, &steps).write()?;
    let again = code.jump(ALWAYS);
    code.aim(again, round);
    exits.into_iter().for_each(|exit| code.aim(exit, code.here()));
    Some(code.finish())
}

/// Writes one netlist. What that keeps is in the first six registers, before and after.
struct Generator<'a> {
    code: &'a mut Code,
    netlist: &'a Netlist,
    /// For each value, the readers that are still to come.
    readers: Vec<Vec<Value>>,
    places: Vec<Operand>,
    /// The value that each register, and each slot of the scratch, was last given.
    registers: Vec<Option<Value>>,
    slots: Vec<Option<Value>>,
    exits: Vec<usize>,
}

impl<'a> Generator<'a> {
    fn new(code: &'a mut Code, netlist: &'a Netlist) -> Self {
        let width = usize::from(code.width());
        Self {
            code,
            netlist,
            readers: netlist.readers(),
            places: vec![Operand::Register(ANY); netlist.nodes.len()],
            registers: vec![None; width / 2],
            slots: vec![None; SCRATCH_BLOCKS * 64 / width],
            exits: Vec::new(),
        }
    }

    /// Gives the jumps that are taken after the last column.
    fn write(mut self) -> Option<Vec<usize>> {
        for (value, &node) in self.netlist.nodes.iter().enumerate() {
            match node {
                Node::Kept(register) => self.assign(register, value),
                Node::Verdict { line, value } => {
                    let register = self.in_register(value, &[])?;
                    let above = Operand::Memory(ROWS[0], 64 * (line as i32 - 1));
                    self.code.operate(STORE, register, ANY, above);
                    self.readers[value].pop();
                    self.code.count_down();
                    self.exits.push(self.code.jump(IF_LAST));
                }
                _ if self.readers[value].is_empty() => {}
                _ => self.compute(value, node)?,
            }
        }
        for (register, value) in (0..).zip(self.netlist.kept) {
            if self.places[value] != Operand::Register(register) {
                // Only what is kept is still needed, so there are registers to spare.
                if let Some(other) = self.needed(self.registers[usize::from(register)]) {
                    let spare = (6..).find(|&at: &Register| {
                        self.needed(self.registers[usize::from(at)]).is_none()
                    })?;
                    self.copy(other, spare);
                }
                self.copy(value, register);
            }
        }
        self.code.move_on(self.netlist.lines);
        Some(self.exits)
    }

    fn compute(&mut self, value: Value, node: Node) -> Option<()> {
        let (opcode, first, second) = match node {
            Node::Ternary(table, inputs) => return self.ternary(value, table, inputs),
            Node::Cell { line, row } => (LOAD, ANY, Operand::Memory(ROWS[row], 64 * line as i32)),
            Node::Constant(bit) => (if bit { EQUAL } else { XOR }, ANY, Operand::Register(ANY)),
            Node::Gate(gate, [a, b]) => {
                // Only the second operand may lie in memory.
                let is_swapped = gate == Gate::Without || !self.is_in_register(a);
                let [first, second] = if is_swapped { [b, a] } else { [a, b] };
                let opcode = match gate {
                    Gate::And => AND,
                    Gate::Or => OR,
                    Gate::Xor => XOR,
                    Gate::Without => AND_NOT,
                };
                (opcode, self.in_register(first, &[second])?, self.places[second])
            }
            Node::Kept(_) | Node::Verdict { .. } => unreachable!("those are no gates"),
        };
        // An input that is spilled to make room for the result is still in its register. One that is
        // read for the last time must keep its slot until then.
        let is_free = |this: &Self, input: &Value| {
            this.readers[*input].len() == 1 && this.is_in_register(*input)
        };
        let freed: Vec<_> = node.inputs().iter().copied().filter(|it| is_free(self, it)).collect();
        freed.iter().for_each(|&input| _ = self.readers[input].pop());
        let result = self.free_register(&[])?;
        let others = node.inputs().iter().filter(|input| !freed.contains(input));
        others.for_each(|&input| _ = self.readers[input].pop());
        self.code.operate(opcode, result, first, second);
        self.assign(result, value);
        Some(())
    }

    /// The result overwrites the first operand, and only the third may lie in memory. So the inputs
    /// are put in the order that needs the fewest copies, and the table follows them.
    fn ternary(&mut self, value: Value, table: u8, inputs: [Value; 3]) -> Option<()> {
        let is_last_use = |this: &Self, input: Value| {
            this.is_in_register(input) && this.readers[input].iter().all(|&reader| reader == value)
        };
        let mut order = [0, 1, 2];
        order.sort_by_key(|&at| (!is_last_use(self, inputs[at]), self.is_in_register(inputs[at])));
        order[1..].sort_by_key(|&at| !self.is_in_register(inputs[at]));
        let [first, second, third] = order.map(|at| inputs[at]);
        let old_row =
            |row: u8| (0..3).map(|at| (row >> (2 - at) & 1) << (2 - order[at])).sum::<u8>();
        let table = (0..8).map(|row| (table >> old_row(row) & 1) << row).sum();

        let second = self.in_register(second, &inputs)?;
        let result = match self.places[first] {
            Operand::Register(register) if is_last_use(self, first) => register,
            place => self
                .free_register(&inputs)
                .inspect(|&to| self.code.operate(LOAD, to, ANY, place))?,
        };
        self.code.operate(TERNARY, result, second, self.places[third]);
        self.code.bytes.push(table);
        inputs.into_iter().for_each(|input| _ = self.readers[input].pop());
        self.assign(result, value);
        Some(())
    }

    /// A register whose value is no longer needed, or else the one needed last, which is spilled.
    fn free_register(&mut self, pinned: &[Value]) -> Option<Register> {
        let next_reader = |holder: Option<Value>| self.readers[holder?].last().copied();
        let unpinned =
            |&(holder, _): &(Option<Value>, _)| holder.is_none_or(|it| !pinned.contains(&it));
        let candidates = self.registers.iter().copied().zip(0..).filter(unpinned);
        let (holder, register) =
            candidates.max_by_key(|&(holder, _)| next_reader(holder).unwrap_or(Value::MAX))?;
        if let Some(evicted) = self.needed(holder) {
            // No value changes, so one that has been spilled before is still there.
            let known = self.slots.iter().position(|&slot| slot == holder);
            let slot =
                known.or_else(|| self.slots.iter().position(|&it| self.needed(it).is_none()))?;
            self.places[evicted] =
                Operand::Memory(SCRATCH, i32::from(self.code.width()) * slot as i32);
            if known.is_none() {
                self.slots[slot] = holder;
                self.code.operate(STORE, register, ANY, self.places[evicted]);
            }
        }
        self.registers[usize::from(register)] = None;
        Some(register)
    }

    fn in_register(&mut self, value: Value, pinned: &[Value]) -> Option<Register> {
        match self.places[value] {
            Operand::Register(register) => Some(register),
            Operand::Memory(..) => self.free_register(pinned).inspect(|&to| self.copy(value, to)),
        }
    }

    fn copy(&mut self, value: Value, to: Register) {
        self.code.operate(LOAD, to, ANY, self.places[value]);
        if let Operand::Register(from) = self.places[value] {
            self.registers[usize::from(from)] = None;
        }
        self.assign(to, value);
    }

    fn assign(&mut self, register: Register, value: Value) {
        self.registers[usize::from(register)] = Some(value);
        self.places[value] = Operand::Register(register);
    }

    fn is_in_register(&self, value: Value) -> bool {
        matches!(self.places[value], Operand::Register(_))
    }

    fn needed(&self, holder: Option<Value>) -> Option<Value> {
        holder.filter(|&value| !self.readers[value].is_empty())
    }
}
