//! Adding typed gear to a sheet.

use std::cell::RefCell;

use foldhash::{HashMap, HashMapExt};

use super::stow::{put, spot, towards};
use super::{Played, Refusal, Reply, find};
use crate::party::{Party, Who};
use crate::phrase::{self, Wanted};
use crate::rules::{Role, RuleSet, tag};
use crate::sheet::{Count, Decimal, Invalid, Item, ItemId, MOST_ENTRIES, Place, Sheet, Slots, Spot};
use crate::text::joined;

/// A size that beats the catalog's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sizing {
    pub slots: Option<Slots>,
    pub per: Option<Count>,
    pub lb: Option<Decimal>,
}

impl Sizing {
    /// A new size replaces the old one whole, so that none of it lingers unseen.
    pub fn apply(self, item: &mut Item) {
        if self.slots.is_some() || self.per.is_some() || self.lb.is_some() {
            (item.slots, item.per, item.lb) = (self.slots, self.per, self.lb.or(item.lb));
        }
    }
}

/// Adds every line of `text`. A line that closes with no place of its own goes to `closing`.
pub fn add(party: &mut Party, who: Who, text: &str, closing: Option<&str>, sizing: Sizing) -> Played {
    let rules = party.members[who].rules.clone();
    let closing = closing.map(|words| spot(&party.members[who], words)).transpose()?;
    let (mut added, mut last) = (Vec::new(), None);
    // Each name is looked up once, however many lines close with ` to `.
    let containers = RefCell::new(HashMap::new());
    let is_container = |item: &Item| {
        !item.contents.is_empty() || *containers.borrow_mut().entry(item.id).or_insert_with(|| rules.is_container(item))
    };
    for line in phrase::lines(text, &rules.catalog) {
        let mut gear = (line.as_str(), closing);
        if let Some((before, after)) = find::around_to(&line).next()
            && let Some(spot) = find::spot(&party.members[who], after.trim_end_matches('.'), is_container)?
        {
            gear = (before, Some(spot));
        }
        let (sheet, _) = party.edit(who);
        for Wanted { mut item, place } in phrase::entries(gear.0, &rules.catalog)? {
            sizing.apply(&mut item);
            let spot = place.map(Spot::On).or(gear.1);
            let worn = if spot.is_none() { worn_at_once(sheet, &rules, &item) } else { 0 };
            let whereabouts = spot.or((worn == item.count.get()).then_some(Spot::On(Place::Worn)));
            added.push(
                as_read(&item, &rules)
                    + &whereabouts.map(|spot| format!(" {}", towards(sheet, spot))).unwrap_or_default(),
            );
            if let (Ok(worn), Ok(rest)) = (Count::new(worn), Count::new(item.count.get() - worn)) {
                put(
                    sheet,
                    &rules,
                    Item { id: ItemId::fresh(), count: worn, contents: Vec::new(), ..item.clone() },
                    Spot::On(Place::Worn),
                )?;
                item.count = rest;
            }
            let shown = item.contents.first().map(|inner| inner.id);
            last = Some(shown.unwrap_or(put(sheet, &rules, item, whereabouts.unwrap_or(Spot::PACK))?));
            if added.len() > MOST_ENTRIES {
                return Err(Invalid::TooManyEntries.into());
            }
        }
    }
    match added.len() {
        0 => Err(Refusal::NothingToAdd),
        1..=12 => Ok(Reply::from(format!("Added {}", joined(added, "; "))).about(last)),
        count => Ok(Reply::from(format!("Added {count} entries")).with(added).about(last)),
    }
}

/// Everything that was made of an entry, so that a misreading can be seen.
fn as_read(item: &Item, rules: &RuleSet) -> String {
    let mut text = rules.catalog.describe(&item.name, item.count.get());
    if !item.contents.is_empty() {
        text += &format!(" holding {}", joined(item.contents.iter().map(|inner| as_read(inner, rules)), " and "));
    }
    let remarks = item
        .lb
        .map(|lb| format!("{lb} lb each"))
        .into_iter()
        .chain((!item.note.is_empty()).then(|| format!("note: {}", item.note)));
    remarks.fold(text, |text, remark| format!("{text} [{remark}]"))
}

/// How many of a new thing a person puts on without being told to.
fn worn_at_once(sheet: &Sheet, rules: &RuleSet, item: &Item) -> u64 {
    let thing = rules.thing(item);
    let mut worn = sheet.items.iter().filter(|other| other.place == Place::Worn && !other.dropped);
    match [tag::ARMOR, tag::BACKPACK, tag::POUCH, tag::CLOTHING].into_iter().find(|tag| thing.is(tag)) {
        _ if rules.role(sheet) != Role::Person => 0,
        Some(tag::POUCH) => item.count.get(),
        Some(tag::CLOTHING) => u64::from(!worn.any(|other| other.name.key() == item.name.key())),
        Some(tag) => u64::from(!worn.any(|other| rules.is(other, tag))),
        None => 0,
    }
}
