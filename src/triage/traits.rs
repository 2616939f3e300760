//! The properties by which a record tells the modules of one fault from others, without asking the engine.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::fmt;

use super::scope::Relation;
use super::{Divergence, constructs};
use crate::case::Case;
use crate::edit::size::{Dimension, Quantity};
use crate::format::Dialect;
use crate::hash::stable_hash;
use crate::oracle::Validation;
use crate::wasm::module::section;
use crate::wasm::{self};

/// The sorts of trait. Cases store their names, so those must not change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Sort {
    /// Where the engine says that it crashed.
    Site,
    /// A cause that the format's own verdicts name.
    Named,
    /// An instruction that a wrong outcome needs.
    Run,
    /// The rule of our first fault. The next six tell more of that fault.
    Rule,
    /// Its instruction, or else its section.
    At,
    Feature,
    /// `live` or `dead`.
    Place,
    Relation,
    Found,
    Expected,
    /// We find no fault.
    Valid,
    /// An instruction before the fault, without which the engine finds it. The rest are of the module alone.
    After,
    /// A dimension, or `dimension@holder` for the instruction or section that holds an index or a number.
    Size,
    /// A section that declares a huge number of entries.
    HugeCount,
    /// A way to write the module that leaves its meaning as it is.
    Encoding,
    /// Something odd about a name, as `nul@export`.
    Name,
    Instruction,
    /// An instruction that a reduction may put in only to hold the others together.
    Scaffolding,
    /// An instruction in a constant expression.
    Constant,
    DeadCode,
    Section,
    Type,
    /// A flag or an immediate that is not the plainest.
    Value,
}

#[rustfmt::skip]
const SORTS: [(Sort, &str); 23] = {
    use Sort::*;
    [
        (Site, "site"), (Named, "named"), (Run, "run"), (Rule, "rule"), (At, "at"), (Feature, "feature"),
        (Place, "place"), (Relation, "relation"), (Found, "found"), (Expected, "expected"), (Valid, "module"),
        (After, "after"), (Size, "size"), (HugeCount, "huge-count"), (Encoding, "encoding"), (Name, "name"),
        (Instruction, "instruction"), (Scaffolding, "scaffolding"), (Constant, "constant"), (DeadCode, "code"),
        (Section, "section"), (Type, "type"), (Value, "value"),
    ]
};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Trait {
    pub sort: Sort,
    pub name: Cow<'static, str>,
}

impl Trait {
    pub fn new(sort: Sort, name: impl Into<Cow<'static, str>>) -> Trait {
        Trait { sort, name: name.into() }
    }

    /// Whether a reduction keeps it only if the fault needs it, and never brings it in.
    pub fn is_significant(&self) -> bool {
        match self.sort {
            Sort::Run | Sort::Instruction | Sort::Encoding | Sort::HugeCount => true,
            Sort::Name => !self.name.starts_with("empty"),
            Sort::Size => self.dimension().is_some_and(|dimension| dimension.quantity() != Quantity::Bytes),
            _ => false,
        }
    }

    /// The same, or it is a section that not every function needs.
    pub fn is_notable(&self) -> bool {
        self.is_significant() || (self.sort == Sort::Section && !["type", "function", "code"].contains(&&*self.name))
    }

    /// Whether it is one of several values that may do as well, so that a reduction may trade it for a simpler one.
    pub fn is_detail(&self) -> bool {
        use Sort::*;
        matches!(self.sort, Relation | Found | Expected | Valid | Type | Value)
            || (self.sort, &*self.name) == (Place, "live")
    }

    /// The two parts of `what@holder`.
    pub fn parts(&self) -> (&str, Option<&str>) {
        self.name.split_once('@').map_or((&self.name, None), |(what, holder)| (what, Some(holder)))
    }

    pub fn dimension(&self) -> Option<Dimension> {
        Dimension::ALL.iter().copied().find(|it| self.sort == Sort::Size && it.name() == self.parts().0)
    }
}

/// Traits, each with a number: the size that a module reaches or that a pattern asks for, or else zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traits(pub BTreeMap<Trait, u64>);

impl Traits {
    pub fn add(&mut self, sort: Sort, name: impl Into<Cow<'static, str>>) {
        self.0.insert(Trait::new(sort, name), 0);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Trait> {
        self.0.keys()
    }

    pub fn has_notable(&self) -> bool {
        self.iter().any(Trait::is_notable)
    }

    pub fn has_significant(&self) -> bool {
        self.iter().any(Trait::is_significant)
    }

    pub fn names(&self, sort: Sort) -> impl Iterator<Item = &str> {
        self.iter().filter(move |it| it.sort == sort).map(|it| &*it.name)
    }

    pub fn name(&self, sort: Sort) -> Option<&str> {
        self.names(sort).next()
    }

    pub fn retain(&mut self, keeps: impl Fn(&Trait) -> bool) {
        self.0.retain(|it, _| keeps(it));
    }

    pub fn has(&self, wanted: &Trait, least: u64) -> bool {
        self.0.get(wanted).is_some_and(|&size| size >= least)
    }

    pub fn is_within(&self, other: &Traits) -> bool {
        self.0.iter().all(|(it, &least)| other.has(it, least))
    }

    /// A bit for each trait that the verdicts tell. A module can have all of these traits only if it has all their bits.
    pub fn bits(&self) -> u128 {
        let of_verdicts = self.iter().filter(|it| it.sort != Sort::Run && it.sort < Sort::After);
        of_verdicts.fold(0, |bits, it| bits | 1 << (stable_hash(it.name.as_bytes()) % 127))
    }

    pub fn is_in_dead_code(&self) -> bool {
        self.name(Sort::DeadCode).is_some() || self.name(Sort::Place) == Some("dead")
    }

    /// Its dimension of size, with the number.
    pub fn size(&self) -> Option<(Dimension, u64)> {
        self.0.iter().find_map(|(it, &size)| Some((it.dimension()?, size)))
    }

    /// Each as `sort:name`, or `size:name>=N`.
    pub fn to_texts(&self) -> Vec<String> {
        let text = |(it, &least): (&Trait, &u64)| if least > 0 { format!("{it}>={least}") } else { it.to_string() };
        self.0.iter().map(text).collect()
    }

    pub fn from_texts(texts: &[String]) -> Option<Traits> {
        let parse = |text: &String| {
            let (text, least) = text.rsplit_once(">=").filter(|_| text.starts_with("size:")).unwrap_or((text, "0"));
            let (sort, name) = text.split_once(':')?;
            let &(sort, _) = SORTS.iter().find(|(_, known)| *known == sort)?;
            Some((Trait::new(sort, name.to_owned()), least.parse().ok()?))
        };
        texts.iter().map(parse).collect::<Option<_>>().map(Traits)
    }

    /// What our verdict says of a module.
    pub fn of_verdict(ours: &Validation) -> Traits {
        let mut traits = Traits::default();
        let Some(error) = ours.wasm_error() else {
            traits.add(Sort::Valid, "valid");
            return traits;
        };
        traits.add(Sort::Rule, error.rule());
        traits.add(Sort::At, fault_at(error));
        if error.function().is_some() || error.in_dead_code() {
            traits.add(Sort::Place, if error.in_dead_code() { "dead" } else { "live" });
        }
        if let Some(feature) = error.missing_feature() {
            traits.add(Sort::Feature, feature.name());
        }
        if let Some((found, expected)) = error.unmatched_types() {
            traits.add(Sort::Relation, Relation::between(found, expected).name());
            // The index of a defined type means nothing in another module.
            for (sort, ty) in [(Sort::Found, found), (Sort::Expected, expected)] {
                let is_defined = ty.heap().is_some_and(|heap| heap.index().is_some());
                traits.add(sort, if is_defined { "defined".to_owned() } else { ty.to_string() });
            }
        }
        traits
    }
}

fn fault_at(error: &wasm::Error) -> Cow<'static, str> {
    let section = error.section().and_then(|id| section::NAMES.get(usize::from(id))).copied().unwrap_or("module");
    match (error.instruction(), error.function()) {
        (Some(instruction), Some(_)) => instruction.into(),
        (Some(instruction), None) => format!("{instruction}@{section}").into(),
        (None, _) => section.into(),
    }
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", SORTS[self.sort as usize].1, self.name)
    }
}

/// All the traits of one module. Those that take parsing are worked out when they are first needed.
pub(super) struct Profile<'a> {
    case: Cow<'a, Case>,
    of_verdicts: Traits,
    of_module: OnceCell<Traits>,
}

impl Divergence {
    /// The traits of its module, with what the engine's answer tells.
    pub(super) fn profile(&self) -> Profile<'_> {
        let Divergence { case, comparison, .. } = self;
        let mut profile = Profile::new(Cow::Borrowed(case), &comparison.ours);
        let named = [(Sort::Site, comparison.site().map(str::to_owned)), (Sort::Named, comparison.named_cause())];
        profile.of_verdicts.0.extend(named.into_iter().filter_map(|(sort, name)| Some((Trait::new(sort, name?), 0))));
        profile
    }
}

impl<'a> Profile<'a> {
    pub fn new(case: Cow<'a, Case>, ours: &Validation) -> Profile<'a> {
        Profile { case, of_verdicts: Traits::of_verdict(ours), of_module: OnceCell::new() }
    }

    pub fn of_verdicts(&self) -> &Traits {
        &self.of_verdicts
    }

    pub fn of_module(&self) -> &Traits {
        self.of_module.get_or_init(|| match self.case.dialect {
            Dialect::Wasm(_) => constructs::of(&self.case.bytes),
            Dialect::Spirv(_) => Traits::default(),
        })
    }

    pub fn has(&self, wanted: &Trait, least: u64) -> bool {
        match wanted.sort {
            Sort::Run | Sort::After => [Sort::Instruction, Sort::Scaffolding]
                .into_iter()
                .any(|sort| self.of_module().has(&Trait { sort, name: wanted.name.clone() }, 0)),
            sort if sort < Sort::After => self.of_verdicts.has(wanted, least),
            _ => self.of_module().has(wanted, least),
        }
    }

    pub fn has_all(&self, traits: &Traits) -> bool {
        traits.0.iter().all(|(it, &least)| self.has(it, least))
    }
}
