//! Tells the magic of `sword (+1)` from a whole attack or armor bonus, which is written the same.

use super::draft::DraftEntry;
use crate::rules::{RuleSet, tag};

/// A greater figure is likelier a whole bonus.
const BONUSES: [&str; 3] = ["+1", "+2", "+3"];

impl DraftEntry {
    /// Moves such magic from the note to the name, where the rules read it.
    pub(super) fn name_bonus(&mut self, rules: &RuleSet) {
        let Some(bonus) = self.notes.first().filter(|it| BONUSES.contains(&&***it)) else {
            return;
        };
        let is = |tag| self.is(tag, &rules.catalog);
        // Where armor class rises, any armor has a plus.
        let is_descending = rules.schema.ac.as_ref().is_some_and(|it| !it.ascending);
        let is_magic = is(tag::WEAPON)
            || is(tag::AMMUNITION)
            || is(tag::ARMOR) && is_descending
            || self.name.to_lowercase().ends_with(" of protection");
        if is_magic && !self.name.contains('+') && self.source.contains(&format!("({bonus})")) {
            self.name = format!("{} {}", self.trimmed_name(), bonus);
            self.notes.remove(0);
        }
    }
}
