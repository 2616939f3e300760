//! Small modules that pass all of spirv-val's checks. rspirv builds them, so they are independent of our table and
//! decoder.

use std::sync::LazyLock;

use rspirv::binary::Assemble;
use rspirv::dr::{Builder, Error, Operand};
use rspirv::spirv::{
    AddressingModel, BuiltIn, Capability, Decoration, Dim, ExecutionMode, ExecutionModel, FunctionControl,
    GroupOperation, ImageFormat, ImageOperands, LoopControl, MemoryAccess, MemoryModel, Scope, SelectionControl,
    StorageClass, Word,
};

use crate::spirv::edit::Module;

pub(super) struct Base {
    pub module: Module,
    pub suits_vulkan: bool,
}

/// An empty compute shader and an empty kernel for SPIR-V 1.0, each with one integer type and one constant.
pub(super) static EMPTY_SHADER: LazyLock<Base> = LazyLock::new(|| build(ExecutionModel::GLCompute, 0, |_| Ok(())));
pub(super) static EMPTY_KERNEL: LazyLock<Base> = LazyLock::new(|| build(ExecutionModel::Kernel, 0, |_| Ok(())));

pub(super) static PROGRAMS: LazyLock<[Base; 5]> = LazyLock::new(|| {
    [
        build(ExecutionModel::Vertex, 0, write_position),
        build(ExecutionModel::Fragment, 0, sample_texture),
        build(ExecutionModel::GLCompute, 3, sum_over_subgroup),
        build(ExecutionModel::Geometry, 5, emit_in_a_loop),
        build(ExecutionModel::Kernel, 2, switch_on_a_long),
    ]
});

/// A module under construction, to whose entry point instructions can be added.
struct Program {
    b: Builder,
    main: Word,
    uint: Word,
    one: Word,
    interface: Vec<Word>,
}

fn build(model: ExecutionModel, minor_version: u8, body: fn(&mut Program) -> Result<(), Error>) -> Base {
    let module = assemble(model, minor_version, body).expect("a base's instructions are in order");
    let bytes: Vec<u8> = module.into_iter().flat_map(u32::to_le_bytes).collect();
    let module = Module { generator: 0, ..Module::parse(&bytes).expect("rspirv counts words correctly") };
    Base { module, suits_vulkan: model != ExecutionModel::Kernel }
}

fn assemble(model: ExecutionModel, minor: u8, body: fn(&mut Program) -> Result<(), Error>) -> Result<Vec<u32>, Error> {
    let mut b = Builder::new();
    b.set_version(1, minor);
    let (capability, memory_model) = match model {
        ExecutionModel::Kernel => (Capability::Kernel, MemoryModel::OpenCL),
        ExecutionModel::Geometry => (Capability::Geometry, MemoryModel::GLSL450),
        _ => (Capability::Shader, MemoryModel::GLSL450),
    };
    b.capability(capability);
    b.memory_model(AddressingModel::Logical, memory_model);
    let (void, uint) = (b.type_void(), b.type_int(32, 0));
    let (signature, one) = (b.type_function(void, []), b.constant_bit32(uint, 1));
    let main = b.begin_function(void, None, FunctionControl::NONE, signature)?;
    if model == ExecutionModel::GLCompute {
        b.execution_mode(main, ExecutionMode::LocalSize, [1, 1, 1]);
    }
    b.begin_block(None)?;
    let mut program = Program { b, main, uint, one, interface: Vec::new() };
    body(&mut program)?;
    let Program { mut b, interface, .. } = program;
    b.ret()?;
    b.end_function()?;
    b.entry_point(model, main, "main", interface);
    Ok(b.module().assemble())
}

impl Program {
    fn vector(&mut self, length: u32) -> Word {
        let float = self.b.type_float(32, None);
        self.b.type_vector(float, length)
    }

    fn global(&mut self, class: StorageClass, ty: Word, decoration: Decoration, value: Operand) -> Result<Word, Error> {
        // The builder puts a variable in the open block, if there is one.
        let block = self.b.selected_block();
        self.b.select_block(None)?;
        let pointer = self.b.type_pointer(None, class, ty);
        let variable = self.b.variable(pointer, None, class, None);
        self.b.select_block(block)?;
        self.b.decorate(variable, decoration, [value]);
        if matches!(class, StorageClass::Input | StorageClass::Output) {
            self.interface.push(variable);
        }
        Ok(variable)
    }

    fn at_location_0(&mut self, class: StorageClass, ty: Word) -> Result<Word, Error> {
        self.global(class, ty, Decoration::Location, Operand::LiteralBit32(0))
    }

    fn local(&mut self) -> Word {
        let pointer = self.b.type_pointer(None, StorageClass::Function, self.uint);
        self.b.variable(pointer, None, StorageClass::Function, None)
    }
}

fn write_position(p: &mut Program) -> Result<(), Error> {
    p.local();
    let vec4 = p.vector(4);
    p.b.type_matrix(vec4, 4);
    let input = p.at_location_0(StorageClass::Input, vec4)?;
    let position = p.global(StorageClass::Output, vec4, Decoration::BuiltIn, BuiltIn::Position.into())?;
    p.b.decorate(position, Decoration::Invariant, []);
    let value = p.b.load(vec4, None, input, None, [])?;
    p.b.store(position, value, Some(MemoryAccess::VOLATILE), [])
}

fn sample_texture(p: &mut Program) -> Result<(), Error> {
    p.b.capability(Capability::DerivativeControl);
    p.b.execution_mode(p.main, ExecutionMode::OriginUpperLeft, []);
    let (float, vec2, vec4) = (p.b.type_float(32, None), p.vector(2), p.vector(4));
    let image = p.b.type_image(float, Dim::Dim2D, 0, 0, 0, 1, ImageFormat::Unknown, None);
    let sampled = p.b.type_sampled_image(image);
    let texture = p.global(StorageClass::UniformConstant, sampled, Decoration::Binding, Operand::LiteralBit32(0))?;
    p.b.decorate(texture, Decoration::DescriptorSet, [Operand::LiteralBit32(0)]);
    let (input, output) = (p.at_location_0(StorageClass::Input, vec2)?, p.at_location_0(StorageClass::Output, vec4)?);
    let (texture, place) = (p.b.load(sampled, None, texture, None, [])?, p.b.load(vec2, None, input, None, [])?);
    let slope = p.b.d_pdx_fine(vec2, None, place)?;
    let bias = Operand::IdRef(p.b.constant_bit32(float, 0));
    let colour = p.b.image_sample_implicit_lod(vec4, None, texture, slope, Some(ImageOperands::BIAS), [bias])?;
    p.b.store(output, colour, None, [])
}

fn sum_over_subgroup(p: &mut Program) -> Result<(), Error> {
    p.b.capability(Capability::GroupNonUniformArithmetic);
    let total = p.local();
    let block = p.b.type_struct([p.uint]);
    p.b.decorate(block, Decoration::BufferBlock, []);
    p.b.member_decorate(block, 0, Decoration::Offset, [Operand::LiteralBit32(0)]);
    let buffer = p.global(StorageClass::Uniform, block, Decoration::Binding, Operand::LiteralBit32(0))?;
    p.b.decorate(buffer, Decoration::DescriptorSet, [Operand::LiteralBit32(0)]);
    let scope = p.b.constant_bit32(p.uint, Scope::Subgroup as u32);
    let sum = p.b.group_non_uniform_i_add(p.uint, None, scope, GroupOperation::Reduce, p.one, None)?;
    p.b.store(total, sum, None, [])
}

fn emit_in_a_loop(p: &mut Program) -> Result<(), Error> {
    p.b.execution_mode(p.main, ExecutionMode::InputPoints, []);
    p.b.execution_mode(p.main, ExecutionMode::OutputPoints, []);
    p.b.execution_mode(p.main, ExecutionMode::OutputVertices, [1]);
    let boolean = p.b.type_bool();
    let (done, header, merge) = (p.b.constant_true(boolean), p.b.id(), p.b.id());
    p.b.branch(header)?;
    p.b.begin_block(Some(header))?;
    p.b.emit_vertex()?;
    p.b.loop_merge(merge, header, LoopControl::DEPENDENCY_INFINITE, [])?;
    p.b.branch_conditional(done, merge, header, [])?;
    p.b.begin_block(Some(merge)).map(drop)
}

fn switch_on_a_long(p: &mut Program) -> Result<(), Error> {
    p.b.capability(Capability::Int64);
    p.local();
    let ulong = p.b.type_int(64, 0);
    let (selector, merge) = (p.b.constant_bit64(ulong, 1 << 40), p.b.id());
    p.b.selection_merge(merge, SelectionControl::FLATTEN)?;
    p.b.switch(selector, merge, [(Operand::LiteralBit64(1 << 40), merge)])?;
    p.b.begin_block(Some(merge)).map(drop)
}
