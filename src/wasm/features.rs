//! The proposals that can be switched on and off, and sets of them.

use std::fmt;
use std::str::FromStr;

macro_rules! features {
    ($($variant:ident $name:literal $origin:literal [$($prerequisite:ident)*],)*) => {
        /// One proposal or a part of the standard, named as `wasm-tools` names it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Feature {
            $(#[doc = concat!("`", $name, "` (", $origin, ")")] $variant,)*
        }

        impl Feature {
            pub(crate) const KNOWN: &[Feature] = &[$(Feature::$variant,)*];

            /// The name in a feature list, such as `sign-extension`.
            pub const fn name(self) -> &'static str {
                match self { $(Feature::$variant => $name,)* }
            }

            /// The release of the standard that added this feature.
            pub(crate) const fn origin(self) -> &'static str {
                match self { $(Feature::$variant => $origin,)* }
            }

            /// The features that its proposal builds on directly.
            pub(crate) const fn prerequisites(self) -> Features {
                match self { $(Feature::$variant => Features::EMPTY$(.with(Feature::$prerequisite))*,)* }
            }
        }
    };
}

// In the order of standardisation: the profiles below are prefixes of this list. Prerequisites are in brackets,
// and come earlier in it.
features! {
    MutableGlobal "mutable-global" "Wasm 1.0" [],
    SignExtension "sign-extension" "Wasm 2.0" [],
    SaturatingFloatToInt "saturating-float-to-int" "Wasm 2.0" [],
    MultiValue "multi-value" "Wasm 2.0" [],
    BulkMemory "bulk-memory" "Wasm 2.0" [],
    ReferenceTypes "reference-types" "Wasm 2.0" [BulkMemory],
    Simd "simd" "Wasm 2.0" [],
    TailCall "tail-call" "Wasm 3.0" [],
    ExtendedConst "extended-const" "Wasm 3.0" [],
    MultiMemory "multi-memory" "Wasm 3.0" [],
    Memory64 "memory64" "Wasm 3.0" [],
    RelaxedSimd "relaxed-simd" "Wasm 3.0" [Simd],
    Exceptions "exceptions" "Wasm 3.0" [ReferenceTypes],
    FunctionReferences "function-references" "Wasm 3.0" [ReferenceTypes],
    Gc "gc" "Wasm 3.0" [FunctionReferences],
    Threads "threads" "not in Wasm 3.0" [],
    LegacyExceptions "legacy-exceptions" "not in Wasm 3.0" [],
    WideArithmetic "wide-arithmetic" "not in Wasm 3.0" [],
    CustomPageSizes "custom-page-sizes" "not in Wasm 3.0" [],
    BulkMemoryOpt "bulk-memory-opt" "Wasm 2.0" [],
    CallIndirectOverlong "call-indirect-overlong" "Wasm 2.0" [],
    Floats "floats" "Wasm 1.0" [],
    GcTypes "gc-types" "Wasm 2.0" [],
    CompactImports "compact-imports" "a draft" [],
    StackSwitching "stack-switching" "a draft" [Exceptions FunctionReferences],
    CustomDescriptors "custom-descriptors" "a draft" [Gc],
    AcquireReleaseAtomics "acquire-release-atomics" "a draft" [Threads],
}

impl Feature {
    /// The proposals of [`Features::ALL`].
    pub(crate) const ALL: &[Feature] = Feature::KNOWN.split_at(Feature::BulkMemoryOpt as usize).0;
    /// The drafts: proposals whose rules may still change. Each is on only if a feature list names it.
    pub(crate) const DRAFTS: &[Feature] = Feature::KNOWN.split_at(Feature::CompactImports as usize).1;

    /// Returns the proposal that this feature is a part of, or else the feature itself.
    pub(super) const fn whole(self) -> Feature {
        match self {
            Feature::BulkMemoryOpt => Feature::BulkMemory,
            Feature::CallIndirectOverlong => Feature::ReferenceTypes,
            _ => self,
        }
    }

    /// Returns this feature's bit, plus the bit of the part of it that has its own name, such as `bulk-memory-opt`.
    const fn bits(self) -> u32 {
        let part = match self {
            Feature::BulkMemory => Feature::BulkMemoryOpt,
            Feature::ReferenceTypes => Feature::CallIndirectOverlong,
            _ => self,
        };
        1 << self as u32 | 1 << part as u32
    }
}

impl fmt::Display for Feature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// A set of features. It parses from, and prints as, a list such as `wasm2,gc,-simd`.
///
/// A list is read from left to right, starting from [`Features::BROWSER`]. A profile replaces the set so far.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Features(u32);

const RELAXED: u32 = 1 << 31;
const _: () = assert!(Features::KNOWN.0 < RELAXED);

const PROFILES: [(&str, Features); 4] =
    [("wasm3", Features::WASM3), ("wasm2", Features::WASM2), ("wasm1", Features::WASM1), ("mvp", Features::NONE)];

/// The other named sets. A set prints as `lime1` only if it has a partial feature, such as `bulk-memory-opt`, without
/// the whole proposal.
const ALL: (&str, Features) = ("all", Features::ALL);
const LIME1: (&str, Features) = (
    "lime1",
    Features::up_to(Feature::MultiValue)
        .with(Feature::ExtendedConst)
        .with(Feature::BulkMemoryOpt)
        .with(Feature::CallIndirectOverlong),
);

impl Features {
    /// The set with no feature at all, not even `floats` and `gc-types`.
    pub(crate) const EMPTY: Features = Features(0);
    /// No proposal: the 2017 release, in which a mutable global could not be imported or exported. Like every profile
    /// it has `floats` and `gc-types`, which exist to be switched off.
    pub const NONE: Features = Features::EMPTY.with(Feature::Floats).with(Feature::GcTypes);
    /// WebAssembly 1.0.
    pub const WASM1: Features = Features::up_to(Feature::MutableGlobal);
    /// WebAssembly 2.0.
    pub const WASM2: Features = Features::up_to(Feature::Simd);
    /// WebAssembly 3.0, which has no threads.
    pub const WASM3: Features = Features::up_to(Feature::Gc);
    /// What browsers ship: `wasm3,threads,legacy-exceptions`.
    pub const BROWSER: Features = Features::WASM3.with(Feature::Threads).with(Feature::LegacyExceptions);
    /// Every feature but the drafts, such as `stack-switching`, which are on only where they are named.
    pub const ALL: Features = Features::up_to(Feature::CustomPageSizes);
    /// Every feature that this validator implements.
    pub(crate) const KNOWN: Features = Features((1 << Feature::KNOWN.len()) - 1);

    const fn up_to(last: Feature) -> Features {
        let before =
            if last as usize == 0 { Features::NONE } else { Features::up_to(Feature::KNOWN[last as usize - 1]) };
        before.with(last)
    }

    /// Whether `feature` is on.
    pub const fn has(self, feature: Feature) -> bool {
        self.0 & (1 << feature as u32) != 0
    }

    /// Returns this set with `feature` and its parts on.
    #[must_use]
    pub const fn with(self, feature: Feature) -> Features {
        Features(self.0 | feature.bits())
    }

    /// Returns this set with `feature` off. Its parts, and the proposal that it is a part of, are switched off too.
    #[must_use]
    pub const fn without(self, feature: Feature) -> Features {
        Features(self.0 & !feature.whole().bits())
    }

    /// Whether every feature of `other` is on.
    pub const fn contains(self, other: Features) -> bool {
        self.0 & other.0 == other.0
    }

    /// The features that are on in both sets.
    #[must_use]
    pub const fn intersection(self, other: Features) -> Features {
        Features(self.0 & other.0)
    }

    /// The proposals that are on, oldest first, and the parts that are on without their proposals.
    pub fn iter(self) -> impl DoubleEndedIterator<Item = Feature> + Clone {
        let is_implied = move |it: Feature| Features::NONE.has(it) || (it.whole() != it && self.has(it.whole()));
        Feature::KNOWN.iter().copied().filter(move |&feature| self.has(feature) && !is_implied(feature))
    }

    /// The drafts that are on.
    pub(crate) fn drafts(self) -> impl Iterator<Item = Feature> + Clone {
        Feature::DRAFTS.iter().copied().filter(move |&feature| self.has(feature))
    }

    pub(crate) fn has_drafts(self) -> bool {
        !self.is_within(Features::ALL)
    }

    /// The set as a number, for another process of this program.
    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    pub(crate) fn from_bits(bits: u32) -> Features {
        Features(bits).intersection(Features::KNOWN)
    }

    /// Returns this set without the features that lack a direct or indirect prerequisite.
    #[must_use]
    pub(crate) fn coherent(self) -> Features {
        self.iter().fold(self, |kept, it| if kept.contains(it.prerequisites()) { kept } else { kept.without(it) })
    }

    /// Whether every feature that is on has its prerequisites.
    pub(crate) fn is_coherent(self) -> bool {
        self.coherent() == self
    }

    /// The list that parses back to this set with the fewest changes to a profile, such as `wasm3,-simd,-relaxed-simd`.
    pub(crate) fn shortest_list(self) -> String {
        let lists = PROFILES.into_iter().chain([ALL]).chain(self.lime1()).map(|profile| self.list_from(profile));
        lists.min_by_key(|list| (list.matches(',').count(), list.len())).unwrap_or_default()
    }

    fn lime1(self) -> Option<(&'static str, Features)> {
        self.iter().any(|feature| feature.whole() != feature).then_some(LIME1)
    }

    /// Writes this set as a list: the profile's name, followed by the features to add and remove.
    fn list_from(self, (name, mut set): (&str, Features)) -> String {
        let mut list = name.to_owned();
        for &feature in Feature::KNOWN {
            if self.has(feature) != set.has(feature) {
                set = if self.has(feature) { set.with(feature) } else { set.without(feature) };
                list += &format!(",{}{feature}", if self.has(feature) { "" } else { "-" });
            }
        }
        list
    }

    /// Whether no feature is on that `edition` lacks.
    pub(super) const fn is_within(self, edition: Features) -> bool {
        edition.contains(self.intersection(Features::KNOWN))
    }

    /// Returns this set with every [`Relaxation`](super::editions::Relaxation) allowed. Such a set is used only inside
    /// the validator.
    pub(super) const fn relaxed(self) -> Features {
        Features(self.0 | RELAXED)
    }

    pub(super) const fn is_relaxed(self) -> bool {
        self.0 & RELAXED != 0
    }

    fn apply(self, item: &str) -> Result<Features, UnknownFeature> {
        let (enable, written) = item.strip_prefix('-').map_or((true, item), |rest| (false, rest));
        let name = written.to_ascii_lowercase().replace('_', "-");
        let group = PROFILES.iter().chain(&[ALL, LIME1]).find(|(profile, _)| *profile == name);
        let single = Feature::KNOWN.iter().find(|feature| feature.name() == name);
        match (group, single) {
            (Some(&(_, set)), _) => Ok(if enable { set } else { set.iter().fold(self, Features::without) }),
            (_, Some(&feature)) => Ok(if enable { self.with(feature) } else { self.without(feature) }),
            _ => Err(UnknownFeature(written.to_owned())),
        }
    }
}

impl Default for Features {
    fn default() -> Features {
        Features::BROWSER
    }
}

impl FromIterator<Feature> for Features {
    fn from_iter<I: IntoIterator<Item = Feature>>(features: I) -> Features {
        features.into_iter().fold(Features::NONE, Features::with)
    }
}

impl FromStr for Features {
    type Err = UnknownFeature;

    fn from_str(list: &str) -> Result<Features, UnknownFeature> {
        list.split(',').map(str::trim).filter(|item| !item.is_empty()).try_fold(Features::BROWSER, Features::apply)
    }
}

impl fmt::Display for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut profiles = self.lime1().into_iter().chain(PROFILES);
        let held = profiles.find(|(_, profile)| profile.iter().all(|feature| self.has(feature)));
        f.write_str(&self.list_from(held.ok_or(fmt::Error)?))
    }
}

impl fmt::Debug for Features {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A name in a feature list that is neither a feature nor a profile.
#[derive(Clone, Debug)]
pub struct UnknownFeature(String);

impl fmt::Display for UnknownFeature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown feature {:?}; the names are all, mvp, wasm1, wasm2, wasm3, lime1", self.0)?;
        Feature::KNOWN.iter().try_for_each(|feature| write!(f, ", {feature}"))
    }
}

impl std::error::Error for UnknownFeature {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_from_left_to_right() {
        let parse = |list: &str| list.parse::<Features>().unwrap();
        assert_eq!(parse("wasm2,gc,-simd"), Features::WASM2.with(Feature::Gc).without(Feature::Simd));
        assert_eq!(parse("-threads"), Features::WASM3.with(Feature::LegacyExceptions));
        assert_eq!(parse(" WASM1 , Tail_Call,"), Features::WASM1.with(Feature::TailCall));
        assert_eq!(parse("-all"), Features::NONE);
        assert!(!parse("wasm3").has(Feature::Threads));
    }

    #[test]
    fn every_set_prints_as_a_list_that_parses_back() {
        for bits in (0..=Features::KNOWN.0).step_by(40_009).chain([Features::KNOWN.0]) {
            let chosen = Feature::KNOWN.iter().filter(|&&feature| Features(bits).has(feature));
            let set = chosen.fold(Features::EMPTY, |set, &feature| set.with(feature));
            assert_eq!(set.to_string().parse::<Features>().unwrap(), set);
            assert_eq!(set.shortest_list().parse::<Features>().unwrap(), set);
        }
    }

    #[test]
    fn parts_come_and_go_with_their_proposals_and_are_listed_only_alone() {
        let print = |list: &str| list.parse::<Features>().unwrap().to_string();
        for list in ["lime1", "lime1,simd", "mvp,-floats", "wasm3,-gc-types,stack-switching", "wasm1,bulk-memory-opt"] {
            assert_eq!(print(list), list);
        }
        assert_eq!(print("wasm2,bulk-memory-opt,call-indirect-overlong,floats,gc-types"), "wasm2");
        assert_eq!(print("wasm1,bulk-memory,-bulk-memory-opt"), "wasm1");
        assert!(!Features::WASM2.without(Feature::BulkMemory).has(Feature::BulkMemoryOpt));
        assert_eq!((Features::NONE.iter().count(), Features::ALL.iter().count()), (0, 19));
        assert!(!Features::ALL.has_drafts() && Features::KNOWN.has_drafts());
    }

    #[test]
    fn the_shortest_list_starts_from_the_nearest_profile() {
        for list in ["mvp", "wasm2", "all", "wasm1,simd", "wasm2,-simd", "wasm3,-simd,-relaxed-simd", "all,-gc"] {
            assert_eq!(list.parse::<Features>().unwrap().shortest_list(), list);
        }
    }

    #[test]
    fn a_feature_falls_with_what_it_builds_on() {
        assert!(PROFILES.iter().all(|(_, profile)| profile.is_coherent()) && Features::ALL.is_coherent());
        let lacking = Features::WASM3.without(Feature::BulkMemory);
        assert!(!lacking.is_coherent());
        let left = "wasm3,-bulk-memory,-reference-types,-exceptions,-function-references,-gc";
        assert_eq!(lacking.coherent(), left.parse().unwrap());
    }

    #[test]
    fn an_unknown_name_is_named() {
        assert!("wasm2,smid".parse::<Features>().unwrap_err().to_string().starts_with("unknown feature \"smid\""));
    }
}
