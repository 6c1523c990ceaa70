//! The files that a confined program can open, which Landlock enforces.

use landlock::{
    ABI, Access as _, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, RulesetCreated,
    RulesetCreatedAttr, RulesetError, path_beneath_rules,
};

use crate::process::launch::Access;

/// The first version is required. An older kernel does without what the later ones added, since
/// the filter of system calls refuses that too.
const WANTED: ABI = ABI::V5;

pub fn check() -> Result<(), RulesetError> {
    ruleset().map(drop)
}

pub fn restrict(access: &Access) -> Result<(), RulesetError> {
    let in_own_folder = AccessFs::from_all(WANTED) & !(AccessFs::MakeChar | AccessFs::MakeBlock);
    ruleset()?
        .add_rules(path_beneath_rules(&access.readable, AccessFs::from_read(WANTED)))?
        .add_rules(path_beneath_rules(&access.writable, in_own_folder))?
        .add_rules(path_beneath_rules(["/dev/null"], AccessFs::from_file(WANTED)))?
        .restrict_self()
        .map(drop)
}

fn ruleset() -> Result<RulesetCreated, RulesetError> {
    Ruleset::default()
        .set_compatibility(CompatLevel::HardRequirement)
        .handle_access(AccessFs::from_all(ABI::V1))?
        .set_compatibility(CompatLevel::BestEffort)
        .handle_access(AccessFs::from_all(WANTED))?
        .create()
}
