//! Writes the modules of a subject.
//!
//! A function takes one operand as its parameter, and has a statement for each choice of constants for the others. It is
//! called with each edge. So all choices of operands are executed, though the module is only as large as their sum.

use std::collections::BTreeMap;

use super::subject::{Form, Subject, Tuple};
use crate::generate::choices::Choices;
use crate::generate::model::{Instruction, Typing};
use crate::generate::palette::Palette;
use crate::generate::run::builder::Builder;
use crate::generate::run::fold::MIXERS;
use crate::generate::run::program::Program;
use crate::generate::run::swarm::Swarm;
use crate::generate::run::ways::WAYS;
use crate::wasm::ValType;
use crate::wasm::ops::op;

/// The most statements for each choice of which operands are constants. All pairs of two floats need the larger number.
const MOST_STATEMENTS: [usize; 2] = [160, 600];
/// Code for before the operands and for after the instruction, which takes an `i32` result as a condition: that of an
/// `if`, of a `br_if`, of a `select`, and of an `if` after `i32.eqz`.
const CONDITIONS: [[&[u8]; 2]; 4] = [
    [b"", b"\x04\x7f\x41\x05\x05\x41\x09\x0b"],
    [b"\x02\x7f\x41\x05", b"\x0d\x00\x1a\x41\x09\x0b"],
    [b"\x41\x05\x41\x09", b"\x1b"],
    [b"", b"\x45\x04\x7f\x41\x05\x05\x41\x09\x0b"],
];

/// A function, and the edges that it is called with.
struct Sweep {
    /// The operands that are its parameter.
    variables: Vec<usize>,
    /// The operands of its statements, with any edge for the variables.
    statements: Vec<Tuple>,
    arguments: Vec<usize>,
}

impl Subject {
    /// Edges share a function if the same statements suit them.
    fn sweeps(&self, edges: &[Vec<Instruction>]) -> Vec<Sweep> {
        let (inputs, outcomes, mut sweeps) = (&self.typing.inputs, self.outcomes(edges), Vec::new());
        let same_twice = (inputs.len() > 1 && inputs[0] == inputs[1]).then(|| vec![0, 1]);
        for variables in (0..inputs.len()).map(|nth| vec![nth]).chain(same_twice).chain([Vec::new()]) {
            let mut by_edge: BTreeMap<usize, Vec<(Tuple, &Form)>> = BTreeMap::new();
            for (tuple, outcome) in &outcomes {
                let (edge, mut statement) = (variables.first().map_or(0, |&nth| tuple[nth]), tuple.clone());
                if let Ok(form) = outcome
                    && variables.iter().all(|&nth| std::mem::take(&mut statement[nth]) == edge)
                {
                    by_edge.entry(edge).or_default().push((statement, form));
                }
            }
            let mut groups: BTreeMap<_, Vec<usize>> = BTreeMap::new();
            by_edge.into_iter().for_each(|(edge, statements)| groups.entry(statements).or_default().push(edge));
            let most = MOST_STATEMENTS[usize::from(inputs.len() == 2 && variables == [0])];
            // An odd step keeps from picking the same edge of the last operand each time.
            let step = groups.keys().map(Vec::len).sum::<usize>() / most * 2 + 1;
            for (nth, (statements, arguments)) in groups.into_iter().enumerate() {
                let chosen = statements.iter().skip(nth % step % statements.len()).step_by(step);
                sweeps.push(Sweep {
                    variables: variables.clone(),
                    statements: chosen.map(|it| it.0.clone()).collect(),
                    arguments,
                });
            }
        }
        sweeps
    }

    /// Adds functions of these types to the template, and has `write` write them and `run`. It is given the index of the first.
    fn build(
        &self,
        functions: &[Typing],
        write: impl FnOnce(&mut Builder<'_, '_>, u32) -> Option<()>,
    ) -> Option<Vec<u8>> {
        let mut globals = [&self.typing.inputs[..], &self.typing.outputs].concat();
        globals.retain(|ty| ty.is_defaultable() && functions.len() > 1);
        globals.dedup();
        let (program, choose) = (Program::new(&self.base, self.features, functions, &globals)?, &mut Choices::new(&[]));
        let palette = Palette::new(choose, self.features);
        let mixer = usize::from(self.instruction.op.id) % MIXERS.len();
        let swarm = Swarm { mixer, fuel: 200_000, may_trap: functions.len() == 1, ..Swarm::none() };
        let mut builder = Builder::new(choose, &program, &palette, swarm)?;
        write(&mut builder, program.entry() - functions.len() as u32)?;
        Some(builder.finish())
    }

    /// Its functions are: one that folds the store; one for each way in which the operands come and the result goes; and
    /// the sweeps.
    pub fn results(&self) -> Option<Vec<u8>> {
        let (edges, Typing { inputs, outputs }) = (self.edges(), &self.typing);
        let (sweeps, name) = (self.sweeps(&edges), self.instruction.op.name);
        let taking = |inputs| Typing { inputs, outputs: Vec::new() };
        let may_return = outputs.len() < 2 || self.features.has(crate::wasm::Feature::MultiValue);
        let ways =
            if may_return { WAYS.len() + if outputs == &[ValType::I32] { CONDITIONS.len() } else { 0 } } else { 0 };
        let mut functions = vec![taking(Vec::new())];
        functions.extend(vec![self.typing.clone(); ways]);
        functions.extend(sweeps.iter().map(|it| taking(it.variables.iter().take(1).map(|&nth| inputs[nth]).collect())));
        let has_effect = outputs.is_empty() || name.contains("rmw") || name.contains("grow");
        self.build(&functions, |builder, state| {
            let places = if has_effect { builder.store.readings() } else { Vec::new() };
            builder.define(state, Some(Vec::new()), |this| {
                this.fold_places(&places);
                Some(())
            })?;
            (0..ways)
                .try_for_each(|way| builder.define(state + 1 + way as u32, None, |this| self.write_way(this, way)))?;
            for (function, Sweep { variables, statements, arguments }) in (state + 1 + ways as u32..).zip(&sweeps) {
                let call = Instruction::with_index(op!("call"), function);
                let argument = |this: &mut Builder<'_, '_>, edge: usize| {
                    variables.iter().take(1).try_for_each(|&nth| this.emit(&edges[nth][edge]))
                };
                let mut first = Vec::new();
                builder.attempt(|this| {
                    argument(this, arguments[0])?;
                    first.push(this.top_value()?);
                    None
                });
                let statement = |this: &mut Builder<'_, '_>, tuple: &Tuple, instruction: &Instruction| {
                    this.attempt(|this| {
                        for (nth, &edge) in tuple.iter().enumerate() {
                            let is_variable = variables.contains(&nth);
                            if is_variable { this.indexed(op!("local.get"), 0) } else { this.emit(&edges[nth][edge]) }?;
                        }
                        this.emit(instruction)?;
                        this.fold_down_to(0)?;
                        if has_effect { this.indexed(op!("call"), state) } else { Some(()) }
                    });
                };
                builder.define(function, Some(first), |this| {
                    statements.iter().for_each(|tuple| statement(this, tuple, &self.instruction));
                    let by_way = |way: usize| Instruction::with_index(op!("call"), state + 1 + way as u32);
                    for nth in 0..if *variables == [0] && ways > 0 { statements.len().max(ways - 1) } else { 0 } {
                        statements.get(nth).into_iter().for_each(|tuple| statement(this, tuple, &by_way(0)));
                        statement(this, &statements[nth % statements.len()], &by_way(1 + nth % (ways - 1)));
                    }
                    Some(())
                })?;
                for &edge in arguments {
                    builder.attempt(|this| argument(this, edge).and_then(|()| this.emit(&call)));
                }
            }
            Some(())
        })
    }

    /// The body of a function that has the type of the instruction, and folds its parameters afterwards.
    fn write_way(&self, builder: &mut Builder<'_, '_>, way: usize) -> Option<()> {
        let [before, after] = way.checked_sub(WAYS.len()).map_or([&[][..]; 2], |nth| CONDITIONS[nth]);
        builder.function.code.extend(before);
        for nth in 0..self.typing.inputs.len() {
            builder.indexed(op!("local.get"), nth as u32)?;
            // The first way is direct in all. In the others, the operands and the result each take another.
            builder.send(WAYS[if (1..WAYS.len()).contains(&way) { 1 + (way + nth) % (WAYS.len() - 1) } else { 0 }])?;
        }
        builder.emit(&self.instruction)?;
        builder.function.code.extend(after);
        if !self.typing.outputs.is_empty() && way < WAYS.len() {
            builder.send(WAYS[way])?;
        }
        builder.aside(Builder::fold_locals)
    }

    pub fn trap(&self, tuple: &Tuple, form: usize) -> Option<Vec<u8>> {
        let (edges, has_parameters, is_used) = (self.edges(), form & 1 == 0, form & 2 == 0);
        let operands =
            |this: &mut Builder<'_, '_>| tuple.iter().zip(&edges).try_for_each(|(&edge, all)| this.emit(&all[edge]));
        let inputs = if has_parameters { self.typing.inputs.clone() } else { Vec::new() };
        self.build(&[Typing { inputs, outputs: Vec::new() }], |builder, function| {
            builder.define(function, None, |this| {
                match has_parameters {
                    true => (0..tuple.len() as u32).try_for_each(|nth| this.indexed(op!("local.get"), nth))?,
                    false => operands(this)?,
                }
                this.emit(&self.instruction)?;
                self.typing.outputs.iter().try_for_each(|_| if is_used { this.fold() } else { this.plain(op!("drop")) })
            })?;
            if has_parameters {
                operands(builder)?;
            }
            builder.indexed(op!("call"), function)
        })
    }
}
