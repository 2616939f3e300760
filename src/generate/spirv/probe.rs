//! Puts one gated opcode or enumerant in an otherwise empty module, once with the version, capability or extension that
//! enables it, and once without.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arbitrary::{Result, Unstructured};

use super::bases::{EMPTY_KERNEL, EMPTY_SHADER};
use super::layout::{self, Section};
use super::{Draft, declare, rarely};
use crate::case::Case;
use crate::spirv::edit::{self, Instruction, Module};
use crate::spirv::grammar::{Kind, LATEST, Operand, Token};

/// For each kind of operand, the ways to use one: an opcode that takes it, or an opcode and one of its enumerants that
/// takes it.
static ROUTES: LazyLock<BTreeMap<Kind, Vec<Vec<Token>>>> = LazyLock::new(|| {
    let mut routes = BTreeMap::<_, Vec<_>>::new();
    // Skip variables, since extra rules apply to their storage class.
    for opcode in Kind::Opcode.tokens().filter(|opcode| !opcode.is_reserved() && !opcode.name().contains("Variable")) {
        for kind in operand_kinds(opcode) {
            routes.entry(kind).or_default().push(vec![opcode]);
            for enumerant in kind.tokens() {
                operand_kinds(enumerant)
                    .for_each(|inner| routes.entry(inner).or_default().push(vec![opcode, enumerant]));
            }
        }
    }
    routes
});

/// The gated tokens that can be probed. The other gated enumerants, such as scopes, occur only as the value of an id.
static TARGETS: LazyLock<Vec<Token>> = LazyLock::new(|| {
    Token::gated().filter(|token| token.kind == Kind::Opcode || ROUTES.contains_key(&token.kind)).collect()
});

/// These can only appear together, and in this order.
const GRAPH: [&str; 4] = ["OpGraphARM", "OpGraphInputARM", "OpGraphSetOutputARM", "OpGraphEndARM"];

fn operand_kinds(token: Token) -> impl Iterator<Item = Kind> {
    token.operands().iter().filter_map(|operand| operand.kind()).filter(|&kind| kind != Kind::Opcode)
}

pub(super) fn cases(u: &mut Unstructured<'_>, out: &mut Vec<Case>) -> Result<()> {
    let target = *u.choose(&TARGETS)?;
    let gate = target.gate();
    let shader_enables_it = gate.capabilities.iter().any(|name| matches!(*name, "Shader" | "Matrix"));
    let on_kernel = shader_enables_it != rarely(u, 8)?;
    let base_enables_it = if on_kernel { gate.capabilities.contains(&"Kernel") } else { shader_enables_it };

    let mut bare = Draft::from_base(if on_kernel { &EMPTY_KERNEL } else { &EMPTY_SHADER }, u)?;
    bare.module.set_minor_version(u.int_in_range(0..=LATEST)?);
    let used = plant(&mut bare.module, target, u)?;
    let mut without = bare.clone();
    for &token in used.iter().filter(|&&token| token != target) {
        declare::grant(&mut without.module, token, u)?;
    }
    let mut with = without.clone();
    declare::grant(&mut with.module, target, u)?;

    let is_gone = |token: &Token| token.gate().last.is_some_and(|last| with.module.minor_version() > last);
    with.known_valid = Some(!used.iter().any(|token| token.is_reserved() || is_gone(token)));
    let lacks_capability = target.kind == Kind::Opcode && !gate.capabilities.is_empty() && !base_enables_it;
    without.known_valid = (lacks_capability && without.module == bare.module).then_some(false);
    // Sometimes declare the extension without the capability. That is enough only for AMD's ballot instructions.
    if rarely(u, 4)? {
        declare::add_extension(&mut without.module, gate.extensions.first().unwrap_or(&"SPV_AMD_shader_ballot"));
        without.known_valid = None;
    }
    let mut disturbed = Draft { known_valid: None, ..with.clone() };
    declare::disturb(&mut disturbed.module, u)?;

    for draft in [with, without, disturbed] {
        out.push(if rarely(u, 8)? { draft } else { draft.with_tripwire() }.into_case());
    }
    Ok(())
}

/// Adds an instruction that uses `target`, and returns all the tokens that were added.
fn plant(module: &mut Module, target: Token, u: &mut Unstructured<'_>) -> Result<Vec<Token>> {
    let mut route = match ROUTES.get(&target.kind) {
        // Prefer the first route. It has the lowest opcode, which is the usual way to use the operand.
        Some(routes) => routes[if rarely(u, 3)? { u.choose_index(routes.len())? } else { 0 }].clone(),
        None => Vec::new(),
    };
    route.push(target);
    let opcode = route.remove(0);
    let first = |name| &module.instructions[module.find(name).expect("the empty bases have one")].operands;
    let (uint, one) = (first("OpConstant")[0], first("OpConstant")[1]);
    let main = first("OpFunction")[1];
    let mut writer = Writer { module, u, uint, one, route, used: Vec::new() };
    let mut instruction = writer.instruction(opcode)?;
    match opcode.name() {
        "OpMemoryModel" => writer.module.instructions.retain(|other| other.opcode != instruction.opcode),
        "OpExtInstWithForwardRefsKHR" => {
            let set = writer.module.fresh_id();
            let import = [vec![set], edit::string("NonSemantic.Shader.DebugInfo.100")].concat();
            layout::add(writer.module, Instruction::new("OpExtInstImport", import));
            // Make it a DebugCompilationUnit, since spirv-val allows a forward reference only in debug information.
            instruction.operands.splice(2.., [set, 1, main, main, main, main]);
        }
        "OpAliasScopeDeclINTEL" => {
            let domain = writer.module.fresh_id();
            layout::add(writer.module, Instruction::new("OpAliasDomainDeclINTEL", [domain]));
            instruction.operands.splice(1.., [domain]);
        }
        _ => {}
    }
    // If spirv-val does not know that an opcode declares a type or a constant, it expects the instruction inside a
    // block. So sometimes put it there.
    let section = layout::section(opcode.name());
    let may_be_unknown = section == Section::Global && !opcode.name().contains("Variable");
    let section = if may_be_unknown && rarely(writer.u, 4)? { Section::Block } else { section };
    let (before, after) = match GRAPH.iter().position(|&name| name == opcode.name()) {
        Some(at) => (&GRAPH[..at], &GRAPH[at + 1..]),
        None => (&[][..], &[][..]),
    };
    before.iter().try_for_each(|name| writer.add(name))?;
    layout::add_to(writer.module, section, instruction);
    after.iter().try_for_each(|name| writer.add(name))?;
    Ok(writer.used)
}

/// Fills in operands with no regard for types.
struct Writer<'a, 'data> {
    module: &'a mut Module,
    u: &'a mut Unstructured<'data>,
    uint: u32,
    one: u32,
    /// The enumerants still to be used, outermost first.
    route: Vec<Token>,
    used: Vec<Token>,
}

impl Writer<'_, '_> {
    fn add(&mut self, opcode: &str) -> Result<()> {
        let instruction = self.instruction(edit::known(Kind::Opcode, opcode))?;
        layout::add(self.module, instruction);
        Ok(())
    }

    fn instruction(&mut self, opcode: Token) -> Result<Instruction> {
        let mut operands = Vec::new();
        self.used.push(opcode);
        self.write(opcode.operands(), &mut operands)?;
        Ok(Instruction { opcode: opcode.value() as u16, operands })
    }

    fn write(&mut self, operands: &[Operand], words: &mut Vec<u32>) -> Result<()> {
        for operand in operands {
            match *operand {
                // Omitting an optional operand also omits all the operands after it.
                Operand::Optional(_) | Operand::Many(_) if self.route.is_empty() && self.u.arbitrary()? => break,
                Operand::Optional(inner) => self.write(&[*inner], words)?,
                Operand::Many(group) => self.write(group, words)?,
                Operand::Type => words.push(self.uint),
                Operand::Result => words.push(self.module.fresh_id()),
                Operand::Id => words.push(self.one),
                Operand::Integer | Operand::Bits | Operand::Number | Operand::ExtInst => words.push(32),
                Operand::Text => words.extend(edit::string("x")),
                Operand::Of(kind) => self.enumerant(kind, words)?,
            }
        }
        Ok(())
    }

    fn enumerant(&mut self, kind: Kind, words: &mut Vec<u32>) -> Result<()> {
        let token = match self.route.first() {
            Some(next) if next.kind == kind => self.route.remove(0),
            _ if kind.is_mask() => {
                words.push(0);
                return Ok(());
            }
            _ => kind.tokens().min_by_key(|token| token.is_gated()).expect("no enumeration is empty"),
        };
        let mut tokens = vec![token];
        if kind.is_mask() && rarely(self.u, 4)? {
            tokens
                .extend(Some(self.u.choose_iter(kind.tokens())?).filter(|&other| other != token && other.value() != 0));
            tokens.sort();
        }
        words.push(tokens.iter().map(|token| token.value()).sum());
        self.used.extend(&tokens);
        tokens.iter().try_for_each(|token| self.write(token.operands(), words))
    }
}
