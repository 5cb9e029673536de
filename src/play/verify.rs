//! The checks that follow an edit, and the account of what it did to loads and speeds.

use std::collections::HashMap;
use std::sync::Arc;

use super::Refusal;
use super::stow::relocate;
use crate::party::{FileName, MOST_SHEETS, Party, Survey, Who};
use crate::rules::{Breach, Crowded, Flag, RuleSet, Standing, Tally, breaches};
use crate::sheet::{ItemId, Name, Place, Sheet, Spot};
use crate::text::{first_few, grouped, joined};

/// Each member of `after`, with where they were in `before`.
fn pairs(before: &Party, after: &Party) -> Vec<(Option<Who>, Who)> {
    let positions: HashMap<_, _> = before.members.iter().enumerate().map(|(who, it)| (&it.file, who)).collect();
    after.members.iter().enumerate().map(|(who, it)| (positions.get(&it.file).copied(), who)).collect()
}

/// The members of `after` whose sheets may differ from `before`.
pub fn touched(before: &Party, after: &Party) -> Vec<(Option<Who>, Who)> {
    let is_touched = |&(old, new): &(Option<Who>, Who)| {
        old.is_none_or(|old| !Arc::ptr_eq(&before.members[old], &after.members[new]))
    };
    pairs(before, after).into_iter().filter(is_touched).collect()
}

/// The limits of a file and a campaign, which no command may pass.
pub fn within_limits(before: &Party, after: &Party) -> Result<(), Refusal> {
    if after.members.len() > before.members.len() && after.members.len() + after.missing.len() > MOST_SHEETS {
        return Err(Refusal::TooManySheets);
    }
    touched(before, after).into_iter().try_for_each(|(_, who)| Ok(after.members[who].sheet.check_limits()?))
}

/// Refuses an edit that adds to a load past a hard limit, or crowds a place. Whatever hung on a
/// pouch that is gone moves to the pack, which the result reports.
pub fn within_room(before: &Party, after: &mut Party) -> Result<Vec<String>, Refusal> {
    let touched = touched(before, after);
    let mut remarks = Vec::new();
    for &(old, new) in &touched {
        let Some(old) = old.map(|old| &before.members[old]).filter(|it| it.alone().breaches.is_empty()) else {
            continue;
        };
        let was_there = |place, id| old.sheet.items.iter().any(|item| item.id == id && item.place == place);
        let has_lost_room = |breach: &Breach| matches!(breach.crowded, Crowded::Place(place) if place != Place::Hand && breach.items.iter().all(|&id| was_there(place, id)));
        if after.members[new].alone().breaches.iter().any(has_lost_room) {
            let (sheet, rules) = after.edit(new);
            remarks.extend(spill(sheet, &rules, |breach, _| has_lost_room(breach))?);
        }
    }
    let survey = Survey::of(after);
    for (old, new) in touched {
        let old = old.map(|old| &**before.members[old].alone());
        fits(after.name(new), old, &survey.standings[new])?;
    }
    Ok(remarks)
}

/// A sheet that is already past a limit can stay so, but not get worse.
pub fn fits(owner: &Name, old: Option<&Standing>, new: &Standing) -> Result<(), Refusal> {
    let was_as_bad = |breach: &Breach| {
        old.iter().flat_map(|old| &old.breaches).any(|it| it.crowded == breach.crowded && it.used >= breach.used)
    };
    if let Some(breach) = new.breaches.iter().find(|breach| !was_as_bad(breach)) {
        return Err(Refusal::Crowded { owner: owner.clone(), breach: Box::new(breach.clone()) });
    }
    for (index, gauge) in new.gauges.iter().enumerate() {
        let before = old.and_then(|old| old.gauges.get(index)).map_or(0, |gauge| gauge.own_load);
        if let Some(limit) = gauge.limit().filter(|&limit| gauge.load > limit && gauge.own_load > before) {
            return Err(Refusal::OverLimit { owner: owner.clone(), load: gauge.load, limit });
        }
    }
    Ok(())
}

/// Moves entries out of crowded places into the pack, the last first, as far as `may_move` allows.
pub fn spill(
    sheet: &mut Sheet,
    rules: &RuleSet,
    may_move: impl Fn(&Breach, ItemId) -> bool,
) -> Result<Option<String>, Refusal> {
    let mut moved = Vec::new();
    loop {
        let found = breaches(sheet, rules, &Tally::of(sheet, rules));
        let movable = found.iter().flat_map(|breach| breach.items.iter().rev().filter(|&&id| may_move(breach, id)));
        let Some(at) = movable.filter_map(|&id| sheet.locate(id)).find(|at| at.spot() != Spot::PACK) else { break };
        let (id, count) = (at.item.id, at.item.count.get());
        moved.push(at.item.name.clone());
        relocate(sheet, rules, id, count, Spot::PACK)?;
    }
    Ok((!moved.is_empty()).then(|| format!("No room where it was, so now in the pack: {}", first_few(moved, 6))))
}

/// What changed in loads and speeds. The subject's own change goes without a name.
pub struct Consequences {
    pub own: Option<String>,
    pub others: Vec<(Name, String)>,
    pub party: Option<String>,
}

impl Consequences {
    pub fn between(before: &Party, after: &Party, subject: Option<&FileName>) -> Self {
        let (old, new) = (Survey::of(before), Survey::of(after));
        let mut found = Self { own: None, others: Vec::new(), party: None };
        for (was, is) in pairs(before, after) {
            let Some(was) = was.filter(|&was| !Arc::ptr_eq(&old.standings[was], &new.standings[is])) else { continue };
            let change = shift(
                (&old.standings[was], &before.members[was].rules),
                (&new.standings[is], &after.members[is].rules),
            );
            match change {
                Some(change) if subject == Some(&after.members[is].file) => found.own = Some(change),
                Some(change) => found.others.push((after.name(is).clone(), change)),
                None => {}
            }
        }
        if let (Some(old), Some(new)) = (&old.pace, &new.pace)
            && old.feet != new.feet
            && before.members.len().min(after.members.len()) > 1
        {
            found.party = Some(format!("party {} → {}", old.label(before), new.label(after)));
        }
        found
    }

    /// As one phrase each, naming at most a dozen members.
    pub fn phrases(self) -> Vec<String> {
        let more =
            self.others.len().checked_sub(12).filter(|&more| more > 0).map(|more| format!("{more} more changed"));
        let others = self.others.into_iter().take(12).map(|(name, change)| format!("{name} {change}"));
        self.own.into_iter().chain(others).chain(more).chain(self.party).collect()
    }
}

/// `13 → 15 slots, 9" → 6"`
fn shift((old, old_rules): (&Standing, &RuleSet), (new, new_rules): (&Standing, &RuleSet)) -> Option<String> {
    let mut parts = Vec::new();
    if old.gauges.len() == new.gauges.len() {
        for (was, is) in old.gauges.iter().zip(&new.gauges) {
            let unit = if new.gauges.len() > 1 { &is.name } else { "slots" };
            if was.capacity() != is.capacity() {
                parts.push(format!("{} → {} {unit}", was.fraction(), is.fraction()));
            } else if was.load != is.load {
                parts.push(format!("{} → {} {unit}", grouped(was.load), grouped(is.load)));
            }
        }
    }
    match (old.pace, new.pace) {
        (Some(was), Some(is)) if was.feet != is.feet => {
            parts.push(format!("{} → {}", old_rules.speed_label(was.feet), new_rules.speed_label(is.feet)));
        }
        _ => {}
    }
    parts.extend(new.flags.iter().filter(|&&flag| !old.has(flag)).map(|flag| Flag::meaning(*flag).into()));
    (!parts.is_empty()).then(|| joined(parts, ", "))
}
