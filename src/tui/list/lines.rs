//! What a table of gear says of each row.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use super::draft::{DraftList, Row};
use crate::party::Member;
use crate::play::event::{GearEvent, Whereabouts};
use crate::play::{Event, NewItem};
use crate::report::message::doubt;
use crate::rules::{RuleSet, Tally};
use crate::sheet::{Item, ItemId, Location, Money, Place, Slots};
use crate::text::{counted, first_few, grouped, joined};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Mark {
    #[default]
    Clear,
    Doubted,
    LeftOut,
}

/// One row of any list of gear, ready to draw.
#[derive(Default)]
pub struct ListLine {
    pub mark: Mark,
    pub count: String,
    pub thing: String,
    pub slots: String,
    pub place: String,
    pub worth: String,
    pub remark: String,
    /// Said at the foot while the row is selected.
    pub detail: String,
}

/// `events` are those of adding the list.
pub fn of(draft: &DraftList, member: &Member, events: &[Event]) -> Vec<ListLine> {
    let mut places = stated_places(draft, member);
    let mut uncounted = HashSet::new();
    for event in events {
        if let Event::Gear(GearEvent::Added { items, .. }) = event {
            for (item, whereabouts) in items {
                let place = match whereabouts {
                    Some(Whereabouts::In(container)) => container.to_string(),
                    Some(Whereabouts::On(place)) => {
                        let size = member.rules.size(item);
                        if member.rules.takes_no_slot(&size, member.role(), *place) {
                            uncounted.insert(item.id);
                        }
                        place.to_string()
                    }
                    None => Place::Pack.to_string(),
                };
                places.insert(item.id, place);
            }
        }
    }
    draft
        .rows()
        .iter()
        .map(|row| line(row, &places, &uncounted, &member.rules))
        .collect()
}

/// The places that the list itself names, which are known even when it is refused.
fn stated_places(draft: &DraftList, member: &Member) -> HashMap<ItemId, String> {
    let mut names: HashMap<_, _> = member
        .sheet
        .walk()
        .map(|at| (at.item.id, &*at.item.name))
        .collect();
    let mut places = HashMap::new();
    for new in draft.rows().iter().filter_map(Row::kept) {
        names.insert(new.item.id, &new.item.name);
        let place = match new.location {
            Some(Location::On(place)) => place.name(),
            Some(Location::In(id)) => names.get(&id).copied().unwrap_or(Place::Pack.name()),
            None => continue,
        };
        places.insert(new.item.id, place.to_string());
    }
    places
}

fn line(
    row: &Row,
    places: &HashMap<ItemId, String>,
    uncounted: &HashSet<ItemId>,
    rules: &RuleSet,
) -> ListLine {
    let new = match &row.read {
        Ok(new) => new,
        Err(skip) => {
            return ListLine {
                mark: Mark::LeftOut,
                thing: row.source.clone(),
                remark: doubt::skip(*skip).into(),
                ..ListLine::default()
            };
        }
    };
    let item = &new.item;
    let mut line = ListLine {
        count: grouped(item.count.get()),
        thing: rules
            .gear(item)
            .inflect(&item.name, item.count.get())
            .into(),
        ..ListLine::default()
    };
    if row.is_left_out {
        (line.mark, line.remark) = (Mark::LeftOut, "left out".into());
    } else if let Some(kind) = &new.as_member {
        line.remark = "a member".into();
        line.detail = format!("Joins the party with a sheet of its own ({kind})");
    } else {
        let mut counted = Cow::Borrowed(item);
        if uncounted.contains(&item.id) {
            counted.to_mut().slots = Some(Slots::clamped(0));
        }
        line.slots = grouped(Tally::slots_alone(&counted, rules));
        line.place = places.get(&item.id).cloned().unwrap_or_default();
        let worth = worth(item, rules);
        if !worth.is_empty() {
            line.worth = worth.to_string();
        }
        remark_on(new, rules, &mut line);
    }
    line
}

/// A doubt, or else what the other columns leave unsaid.
fn remark_on(new: &NewItem, rules: &RuleSet, line: &mut ListLine) {
    let item = &new.item;
    if let Some(first) = new.doubts.first() {
        line.mark = Mark::Doubted;
        line.remark = doubt::brief(first);
        line.detail = joined(
            new.doubts.iter().map(|it| doubt::in_table(it, item, rules)),
            "\n",
        );
        return;
    }
    let mut parts = Vec::new();
    if new.is_ruling {
        parts.push("a ruling".into());
    }
    if let Some(uses) = item.uses {
        parts.push(counted(uses.get(), "use").to_string());
    }
    if !item.contents.is_empty() {
        let lots = item
            .contents
            .iter()
            .map(|it| rules.lot(&it.name, it.count.get()));
        parts.push(format!("with {}", first_few(lots, 3)));
    }
    if !item.note.is_empty() {
        parts.push(item.note.clone());
    }
    line.remark = joined(parts, "; ");
}

/// Coins and stated values, with those of the contents.
fn worth(item: &Item, rules: &RuleSet) -> Money {
    let mut total = rules.purse([item]);
    for (coin, each) in item.value.iter().flat_map(Money::iter) {
        total.add(coin, each.saturating_mul(item.count.get()));
    }
    for inner in &item.contents {
        total.extend(worth(inner, rules).iter());
    }
    total
}
