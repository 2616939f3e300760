//! Runnable modules that apply the instructions of the operator table, one after another, to values at their edges.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use wasm_encoder::{
    CodeSection, ConstExpr, DataSection, Encode, ExportKind, ExportSection, Function, FunctionSection, MemorySection,
    MemoryType, Module, TypeSection,
};

use super::is_usable;
use super::operations::makes_nan;
use crate::interpret::RUN;
use crate::wasm::ops::{self, Class, Op};
use crate::wasm::{Feature, Features, ValType};

const STATEMENTS: usize = 40;
/// A trap hides all that was computed before it, so a module that may trap has only so many.
const STATEMENTS_THAT_MAY_TRAP: usize = 3;
/// An access begins within so many bytes.
const ADDRESSES: u64 = 16;
/// Each has four locals, after the one that takes what is folded.
const TYPES: [ValType; 5] = [ValType::I32, ValType::I64, ValType::F32, ValType::F64, ValType::V128];

struct Writer {
    rng: Rng,
    code: Vec<u8>,
}

fn place_of(ty: ValType) -> usize {
    TYPES.iter().position(|&other| other == ty).unwrap_or_default()
}

fn may_trap(op: &Op) -> bool {
    op.name.starts_with('i') && [".div", ".rem", ".trunc_f"].iter().any(|verb| op.name.contains(verb))
}

pub(super) fn module(seed: u64, features: Features) -> Vec<u8> {
    let mut writer = Writer { rng: Rng::with_seed(seed), code: Vec::new() };
    let has_type = |ty: &ValType| TYPES.contains(ty) && features.need_type(*ty).is_ok();
    let traps = writer.rng.u8(..4) == 0;
    let fits = |op: &&Op| {
        let is_typed = !op.name.starts_with("memory.") && (op.class.access_size().is_some() || !op.inputs.is_empty());
        is_typed
            && may_trap(op) == traps
            && op.inputs.iter().chain(op.outputs).all(has_type)
            && features.contains(op.needs)
            && op.feature.is_none_or(|feature| feature != Feature::RelaxedSimd && is_usable(feature, features))
    };
    // Scalars would be rare among the vector instructions.
    let without_vectors = writer.rng.bool();
    let usable: Vec<&Op> = ops::ALL.iter().filter(fits).filter(|op| !without_vectors || op.prefix < 0xfd).collect();
    for _ in 0..if traps { STATEMENTS_THAT_MAY_TRAP } else { STATEMENTS } {
        let op = usable[writer.rng.usize(..usable.len())];
        writer.statement(op);
    }
    writer.with_index("local.get", 0);
    writer.op("end");
    writer.finish(TYPES.map(|ty| if has_type(&ty) { ty } else { ValType::I32 }))
}

impl Writer {
    fn opcode(&mut self, op: &Op) {
        if op.prefix == 0 {
            self.code.push(op.code as u8);
        } else {
            self.code.push(op.prefix);
            u32::from(op.code).encode(&mut self.code);
        }
    }

    fn op(&mut self, name: &str) {
        static BY_NAME: LazyLock<HashMap<&str, &Op>> =
            LazyLock::new(|| ops::ALL.iter().rev().map(|op| (op.name, op)).collect());
        self.opcode(BY_NAME[name]);
    }

    /// For an instruction whose immediate is one byte.
    fn with_index(&mut self, name: &str, index: u8) {
        self.op(name);
        self.code.push(index);
    }

    fn local(ty: ValType, nth: usize) -> u8 {
        (1 + 4 * place_of(ty) + nth) as u8
    }

    fn statement(&mut self, op: &Op) {
        let size_log2 = op.class.access_size();
        let step = if let Class::AtomicAccess { .. } = op.class { 8 } else { 1 };
        let [address, offset] = [(); 2].map(|()| self.rng.u64(..ADDRESSES) / step * step);
        if size_log2.is_some() {
            self.operand(ValType::I32, address.into(), 3);
        }
        for (nth, &ty) in op.inputs.iter().enumerate() {
            let bits = self.bits(ty, op);
            self.operand(ty, bits, nth);
        }
        self.opcode(op);
        if let Some(size_log2) = size_log2 {
            self.code.extend([if step == 1 { self.rng.u8(..=size_log2) } else { size_log2 }, offset as u8]);
        }
        let lanes = match op.class {
            Class::Shuffle => 16,
            Class::Lane { .. } | Class::LaneAccess { .. } => 1,
            _ => 0,
        };
        self.code.extend((0..lanes).map(|_| self.rng.u8(..op.class.lanes())));
        for &ty in op.outputs.iter().rev() {
            if makes_nan(op) {
                self.clear_nans(ty, &op.name[..op.name.find('.').unwrap_or_default()]);
            }
            self.fold(ty);
        }
        // What it may have written, and the bytes beside that.
        for word in (0..3).filter(|_| size_log2.is_some() && !op.inputs.is_empty()) {
            self.constant(ValType::I32, ((address + offset).saturating_sub(4) + 8 * word).into());
            self.op("i64.load");
            self.code.extend([0, 0]);
            self.fold(ValType::I64);
        }
    }

    /// An engine may have other code for a constant than for a local, or for the result of an instruction.
    fn operand(&mut self, ty: ValType, bits: u128, nth: usize) {
        self.constant(ty, bits);
        match self.rng.u8(..3) {
            0 => {}
            1 => self.with_index("local.tee", Writer::local(ty, nth)),
            _ => ["local.set", "local.get"].into_iter().for_each(|name| self.with_index(name, Writer::local(ty, nth))),
        }
    }

    fn constant(&mut self, ty: ValType, bits: u128) {
        self.op(["i32.const", "i64.const", "f32.const", "f64.const", "v128.const"][place_of(ty)]);
        match ty {
            ValType::I32 => (bits as i32).encode(&mut self.code),
            ValType::I64 => (bits as i64).encode(&mut self.code),
            ValType::F32 => self.code.extend((bits as u32).to_le_bytes()),
            ValType::F64 => self.code.extend((bits as u64).to_le_bytes()),
            _ => self.code.extend(bits.to_le_bytes()),
        }
    }

    /// Makes zero of each NaN, since its bits are the engine's choice.
    fn clear_nans(&mut self, ty: ValType, shape: &str) {
        let local = Writer::local(ty, 0);
        self.with_index("local.tee", local);
        if ty != ValType::V128 {
            self.constant(ty, 0);
        }
        self.with_index("local.get", local);
        self.with_index("local.get", local);
        self.op(&format!("{shape}.eq"));
        self.op(if ty == ValType::V128 { "v128.and" } else { "select" });
    }

    /// Takes the value on the stack into local 0.
    fn fold(&mut self, ty: ValType) {
        match ty {
            ValType::I32 => self.op("i64.extend_i32_u"),
            ValType::F32 => ["i32.reinterpret_f32", "i64.extend_i32_u"].into_iter().for_each(|name| self.op(name)),
            ValType::F64 => self.op("i64.reinterpret_f64"),
            ValType::V128 => {
                self.with_index("local.tee", Writer::local(ty, 0));
                self.with_index("i64x2.extract_lane", 0);
                self.fold(ValType::I64);
                self.with_index("local.get", Writer::local(ty, 0));
                self.with_index("i64x2.extract_lane", 1);
            }
            _ => {}
        }
        self.with_index("local.get", 0);
        self.constant(ValType::I64, 31);
        self.op("i64.mul");
        self.op("i64.add");
        self.with_index("local.set", 0);
    }

    /// An operand of `op`. The last shape in its name is that of its vectors.
    fn bits(&mut self, ty: ValType, op: &Op) -> u128 {
        let shapes = ["i8x16", "i16x8", "i32x4", "i64x2", "f32x4", "f64x2"];
        let shape = shapes.into_iter().max_by_key(|shape| op.name.rfind(shape)).filter(|_| ty == ValType::V128);
        let lane =
            shape.map_or_else(|| ty.to_string(), |shape| shape[..shape.find('x').unwrap_or_default()].to_owned());
        let (width, is_float) = (lane[1..].parse().unwrap_or(64), lane.starts_with('f'));
        (0..if shape.is_some() { 128 / width } else { 1 }).fold(0, |vector, _| {
            let bits = if is_float { self.float(width) } else { self.integer(width) };
            vector << width | u128::from(bits & u64::MAX >> (64 - width))
        })
    }

    fn integer(&mut self, width: u32) -> u64 {
        let rng = &mut self.rng;
        let magnitude = match rng.u8(..8) {
            0 => rng.u64(..3),
            1 => rng.u64(..2 * u64::from(width) + 2),
            2 => (1u64 << (width - 1)) - rng.u64(..2),
            3 => (1u64 << (width / [2, 4, 8][rng.usize(..3)] - rng.u32(..2))) - rng.u64(..2),
            4 => (1u64 << rng.u32(..width)).wrapping_add(rng.u64(..3)).wrapping_sub(1),
            // Just beside a tie, for a conversion to a float.
            5 => (1 << (width - 2) | 1 << (width - 2).saturating_sub([24, 53][rng.usize(..2)])) + rng.u64(..2),
            _ => rng.u64(..) >> rng.u32(..width / 2),
        };
        if rng.u8(..3) == 0 { magnitude.wrapping_neg() } else { magnitude }
    }

    fn float(&mut self, width: u32) -> u64 {
        let rng = &mut self.rng;
        let magnitude = match rng.u8(..10) {
            0 => 0.0,
            1 => [f64::INFINITY, f64::NAN, f64::MIN_POSITIVE, f32::MAX.into()][rng.usize(..4)],
            2 | 3 => f64::from(rng.u8(..12)) / 2.0,
            4 | 5 => {
                2f64.powi([0, 15, 23, 24, 31, 32, 52, 53, 63, 64][rng.usize(..10)]) * [1.0, 1.0, 1.5][rng.usize(..3)]
            }
            6 | 7 => rng.f64() * f64::from(rng.u16(..)),
            _ => return rng.u64(..),
        };
        let bits = if width == 32 { (magnitude as f32).to_bits().into() } else { magnitude.to_bits() };
        let neighbour = bits.saturating_add_signed([0, 0, 0, 0, 1, -1][rng.usize(..6)]);
        neighbour | u64::from(rng.bool()) << (width - 1)
    }

    fn finish(mut self, local_types: [ValType; 5]) -> Vec<u8> {
        use wasm_encoder::ValType::*;
        let encoded = |ty| [I32, I64, F32, F64, V128][place_of(ty)];
        let mut function = Function::new([&[(1, I64)][..], &local_types.map(|ty| (4, encoded(ty)))].concat());
        let (mut module, mut types) = (Module::new(), TypeSection::new());
        types.ty().function([], [I64]);
        let memory = MemoryType { minimum: 1, maximum: None, memory64: false, shared: false, page_size_log2: None };
        let data: Vec<u8> = (0..3 * ADDRESSES).map(|_| self.integer(8) as u8).collect();
        module
            .section(&types)
            .section(FunctionSection::new().function(0))
            .section(MemorySection::new().memory(memory))
            .section(ExportSection::new().export(RUN, ExportKind::Func, 0))
            .section(CodeSection::new().function(function.raw(self.code)))
            .section(DataSection::new().active(0, &ConstExpr::i32_const(0), data));
        module.finish()
    }
}
