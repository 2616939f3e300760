//! The rules that a module can break. Their names are stable.

use super::Feature;
use super::error::ErrorKind;

macro_rules! rules {
    ($($kind:ident { $($variant:ident $name:literal $suite:literal $statement:literal,)* })*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Rule { $($($variant,)*)* }

        impl Rule {
            pub const ALL: &[Rule] = &[$($(Rule::$variant,)*)*];

            pub fn name(self) -> &'static str {
                match self { $($(Rule::$variant => $name,)*)* }
            }

            pub fn kind(self) -> ErrorKind {
                match self { $($(Rule::$variant => ErrorKind::$kind,)*)* }
            }

            /// How an assertion in the official test suite words this failure.
            pub fn suite_message(self) -> &'static str {
                match self { $($(Rule::$variant => $suite,)*)* }
            }

            /// What the specification demands, in a sentence.
            pub fn statement(self) -> &'static str {
                match self { $($(Rule::$variant => $statement,)*)* }
            }
        }
    };
}

rules! {
    Malformed {
        UnexpectedEnd "unexpected-end" "unexpected end"
            "Every item ends within its function body, section and module.",
        Magic "magic" "magic header not detected" "A module begins with the bytes 00 61 73 6d.",
        Version "version" "unknown binary version" "The version of a core module is 1.",
        Component "component" "unknown binary version" "A component is not a core module.",
        SectionId "section-id" "malformed section id" "A section's id is between 0 and 13.",
        SectionOrder "section-order" "unexpected content after last section"
            "Sections other than custom ones appear at most once, in a fixed order.",
        SectionSize "section-size" "section size mismatch" "A section's contents fill exactly its declared size.",
        IntegerTooLong "integer-too-long" "integer representation too long"
            "An N-bit LEB128 integer has at most ceil(N/7) bytes.",
        IntegerTooLarge "integer-too-large" "integer too large"
            "The unused bits of an integer's last byte are zero, or copies of the sign.",
        Utf8 "utf8" "malformed UTF-8 encoding" "A name is well-formed UTF-8.",
        TypeCode "type-code" "malformed type"
            "A value or heap type is one of the single-byte codes, or a type index that is not negative.",
        CompositeCode "composite-code" "malformed definition type" "A defined type is a function, a struct or an array.",
        Mutability "mutability" "malformed mutability" "Mutability is the byte 0 or 1.",
        LimitsFlags "limits-flags" "malformed limits flags" "The flags of limits are one byte, with known bits only.",
        ExternKind "extern-kind" "malformed import kind" "The kind of an import or export is a byte from 0 to 4.",
        ZeroByte "zero-byte" "zero byte expected"
            "A tag's attribute, an element kind and the bytes after atomic.fence and a table's 0x40 are zero.",
        SegmentFlags "segment-flags" "malformed segment kind"
            "An element segment's flags are at most 7, and a data segment's at most 2.",
        FunctionCount "function-count" "function and code section have inconsistent lengths"
            "The function and code sections have the same number of entries.",
        DataCount "data-count" "data count and data section have inconsistent lengths"
            "The data count section gives the number of data segments.",
        DataCountMissing "data-count-missing" "data count section required"
            "Code that names a data segment needs the data count section.",
        BodySize "body-size" "section size mismatch" "A function body's last end is its last byte.",
        LocalsOverflow "locals-overflow" "too many locals" "A function declares fewer than 2^32 locals.",
        Opcode "opcode" "illegal opcode" "An opcode is one that the binary format defines.",
        Reserved "reserved" "illegal opcode" "The encodings of a proposal are malformed until it is enabled.",
        Nesting "nesting" "END opcode expected"
            "else belongs to an if, once; catch, catch_all and delegate belong to a try, in that order.",
        MemargFlags "memarg-flags" "malformed memop flags" "The flags of a memory access are below 128.",
        CastFlags "cast-flags" "malformed br_on_cast flags" "The flags of br_on_cast are a byte from 0 to 3.",
        CatchKind "catch-kind" "malformed catch clause" "The kind of a catch clause is a byte from 0 to 3.",
        FeatureEncoding "feature-encoding" "malformed"
            "An encoding that a feature introduced is malformed while that feature is off.",
    }
    Invalid {
        // The decoder reports this rule as malformed if the feature added the opcode, type code or section.
        Feature "feature" "feature not enabled" "A module uses only the features that are on.",
        UnknownType "unknown-type" "unknown type"
            "A type index names a type of an earlier recursive group, or of the current one.",
        UnknownFunction "unknown-function" "unknown function" "A function index names a function.",
        UnknownTable "unknown-table" "unknown table" "A table index names a table.",
        UnknownMemory "unknown-memory" "unknown memory" "A memory index names a memory.",
        UnknownGlobal "unknown-global" "unknown global" "A global index names a global that is declared before it.",
        UnknownTag "unknown-tag" "unknown tag" "A tag index names a tag.",
        UnknownElement "unknown-element" "unknown elem segment" "An element index names an element segment.",
        UnknownData "unknown-data" "unknown data segment" "A data index names a data segment.",
        UnknownLocal "unknown-local" "unknown local" "A local index names a parameter or a local.",
        UnknownLabel "unknown-label" "unknown label" "A label index names an enclosing block, or the function.",
        UnknownField "unknown-field" "unknown field" "A field index names a field of the struct type.",
        TypeKind "type-kind" "type mismatch" "A type index names the kind of type that its place asks for.",
        SupertypeCount "supertype-count" "sub type" "A type has at most one supertype.",
        SupertypeOrder "supertype-order" "forward use of type" "A supertype is defined before its subtype.",
        SupertypeFinal "supertype-final" "sub type" "A final type has no subtypes.",
        SupertypeMismatch "supertype-mismatch" "sub type"
            "A type matches its supertype: results and immutable fields are covariant, parameters contravariant, \
             mutable fields invariant.",
        LimitsOrder "limits-order" "size minimum must not be greater than maximum"
            "A minimum size is at most the maximum.",
        MemorySize "memory-size" "memory size" "A memory's limits fit its address type.",
        TableSize "table-size" "table size" "A table's limits fit its address type.",
        SharedMaximum "shared-maximum" "shared memory must have maximum" "A shared memory has a maximum size.",
        PageSize "page-size" "invalid custom page size" "A page has 1 or 65,536 bytes.",
        TagResults "tag-results" "non-empty tag result type" "A tag's type has no results, unless it serves only to switch stacks.",
        StartType "start-type" "start function" "The start function has no parameters and no results.",
        DuplicateExport "duplicate-export" "duplicate export name" "The names of exports differ.",
        TableInitializer "table-initializer" "type mismatch" "A table of non-null references has an initialiser.",
        ElementType "element-type" "type mismatch"
            "The elements of a source match the type of the table or array that they are copied to.",
        ConstantInstruction "constant-instruction" "constant expression required"
            "A constant expression has only constant instructions.",
        ConstantGlobal "constant-global" "constant expression required"
            "A constant expression reads only immutable globals.",
        TypeMismatch "type-mismatch" "type mismatch"
            "Each operand matches the type that its instruction takes. Dead code is no exception: only operands \
             that are missing there have the bottom type, and a reference made from one is still a reference.",
        StackUnderflow "stack-underflow" "type mismatch"
            "An instruction finds its operands within its block, unless that very block has become unreachable.",
        StackSurplus "stack-surplus" "type mismatch"
            "A block ends with its results and no other values, even those pushed in dead code.",
        SelectArity "select-arity" "invalid result arity" "A typed select has exactly one type.",
        BranchArity "branch-arity" "type mismatch" "All labels of a br_table take the same number of values.",
        LabelType "label-type" "type mismatch"
            "The last type of the label of a br_on_non_null or br_on_cast is a reference that the branch can carry.",
        CatchType "catch-type" "type mismatch" "The values of a catch clause match its label.",
        MissingElse "missing-else" "type mismatch" "In an if without else, the parameters match the results.",
        TailCallResults "tail-call-results" "type mismatch" "The results of a tail call match the caller's.",
        RethrowLabel "rethrow-label" "invalid rethrow label" "The label of a rethrow is a catch or catch_all.",
        CallTable "call-table" "type mismatch" "An indirect call goes through a table of functions.",
        UninitializedLocal "uninitialized-local" "uninitialized local"
            "A local with no default is set before it is read, in the same or an enclosing block, also in dead code.",
        UndeclaredFunction "undeclared-function" "undeclared function reference"
            "ref.func in a body names a function that an export, a segment or an initialiser also names.",
        ImmutableGlobal "immutable-global" "immutable global" "global.set needs a mutable global.",
        ImmutableField "immutable-field" "immutable field" "struct.set needs a mutable field.",
        ImmutableArray "immutable-array" "immutable array" "Writing to an array needs a mutable element type.",
        PackedAccess "packed-access" "type mismatch" "get_s and get_u read packed fields, and get reads the others.",
        NotDefaultable "not-defaultable" "type mismatch" "new_default needs fields that have a default value.",
        ArrayData "array-data" "array type is not numeric or vector"
            "An array that is filled from a data segment holds no references.",
        CastType "cast-type" "type mismatch" "The target type of a br_on_cast matches its source type.",
        Alignment "alignment" "alignment must not be larger than natural"
            "The alignment of an access is at most its size.",
        AtomicAlignment "atomic-alignment" "atomic alignment must be natural"
            "The alignment of an atomic access is exactly its size.",
        OffsetRange "offset-range" "offset out of range" "The offset of an access fits the memory's address type.",
        Lane "lane" "invalid lane index" "A lane index is below the number of lanes.",
    }
    OverLimit {
        Limit "limit" "implementation limit" "A module stays within the implementation's limits.",
    }
    // The rules below belong to the draft proposals.
    Malformed {
        HandlerKind "handler-kind" "ON opcode expected" "The kind of a handler of a resume is the byte 0 or 1.",
        Ordering "ordering" "expected ordering immediate"
            "An ordering is the byte 0 or 1, and that of an access that both reads and writes is 0 or 0x11.",
    }
    Invalid {
        ContinuationType "continuation-type" "type mismatch"
            "The two continuation types of a cont.bind or a switch fit each other, and the tag of the switch.",
        HandlerType "handler-type" "type mismatch"
            "A handler's label takes the tag's values and then the rest of the continuation. \
             The tag of a switch handler has no parameters, and the continuation's results.",
        CastContinuation "cast-continuation" "invalid cast" "The target type of a cast is not a continuation type.",
        DescriptorPair "descriptor-pair" "type is not described by its descriptor"
            "A type and its descriptor are structs of one recursive group, in that order, which name each other.",
        DescriptorUse "descriptor-use" "type mismatch"
            "An instruction that uses a descriptor names a type that has one, and struct.new names a type that has none.",
    }
}

impl Rule {
    /// Returns the draft proposal that this rule belongs to, or `None` for any other rule.
    pub fn draft(self) -> Option<Feature> {
        match self {
            Rule::HandlerKind | Rule::ContinuationType | Rule::HandlerType | Rule::CastContinuation => {
                Some(Feature::StackSwitching)
            }
            Rule::DescriptorPair | Rule::DescriptorUse => Some(Feature::CustomDescriptors),
            Rule::Ordering => Some(Feature::AcquireReleaseAtomics),
            _ => None,
        }
    }

    #[cfg(test)]
    pub fn is_of_draft(self) -> bool {
        self.draft().is_some()
    }

    pub fn named(name: &str) -> Option<Rule> {
        Rule::ALL.iter().copied().find(|rule| rule.name() == name)
    }
}
