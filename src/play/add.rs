//! Putting new things on a sheet.

use std::collections::HashMap;

use super::event::{Event, GearEvent, PartyEvent, Whereabouts};
use super::placement::{place_at_hand, worn_at_once};
use super::revise::rule;
use super::stow::{put, whereabouts};
use super::{Played, Refusal, Reply, roster};
use crate::party::{Party, Who};
use crate::phrase::Doubt;
use crate::rules::RuleSet;
use crate::sheet::{Count, Item, ItemId, Label, Location, Money, Name, Sheet, Sizing, Uses, Whole};
use crate::text::capitalized;

#[derive(Clone, Debug)]
pub struct NewItem {
    pub item: Item,
    /// Without one, it goes where such things belong. It may be an earlier item of the same list.
    pub location: Option<Location>,
    pub doubts: Vec<Doubt>,
    /// Makes each piece a member of this kind, in place of gear.
    pub as_member: Option<Label>,
    /// For a purchase, what the whole entry costs in place of its list price.
    pub price: Option<Money>,
    /// Makes the item's own size the campaign's ruling for its name.
    pub is_ruling: bool,
}

impl NewItem {
    pub fn new(item: Item, location: Option<Location>) -> Self {
        Self {
            item,
            location,
            doubts: Vec::new(),
            as_member: None,
            price: None,
            is_ruling: false,
        }
    }
}

pub fn add(party: &mut Party, who: Who, mut items: Vec<NewItem>) -> Played {
    if items.is_empty() {
        return Err(Refusal::NothingToAdd);
    }
    let mut members = Vec::new();
    for new in items.extract_if(.., |new| new.as_member.is_some()) {
        members.extend(add_members(party, who, new)?);
    }
    if items.is_empty() {
        return Ok(Reply::default().and(members));
    }
    let mut ruled = Vec::new();
    for NewItem { item, .. } in items.iter_mut().filter(|new| new.is_ruling) {
        let (sizing, rules) = (Sizing::take_from(item), party.members[who].rules.clone());
        rule(party, &item.name, sizing, &rules)?;
        ruled.push(GearEvent::Ruled(item.name.clone()));
    }
    let (sheet, rules) = party.edit(who);
    let (mut added, mut doubted, mut last) = (Vec::new(), Vec::new(), None);
    // A new container may join a twin, and then goes by the twin's id.
    let mut landed_as = HashMap::new();
    for NewItem {
        mut item,
        mut location,
        doubts,
        ..
    } in items
    {
        if let Some(Location::In(container)) = &mut location {
            *container = landed_as.get(container).copied().unwrap_or(*container);
        }
        give_usual_uses(&mut item, &rules);
        for doubt in doubts {
            doubted.push(GearEvent::Doubted {
                item: Box::new(item.clone()),
                doubt,
                rules: rules.clone(),
            });
        }
        // The same edit may be made again, and each time adds things of its own.
        let fresh = with_fresh_ids(&item);
        let first_inside = fresh.contents.first().map(|inner| inner.id);
        let (id, location) = place(sheet, &rules, fresh, location)?;
        landed_as.insert(item.id, id);
        last = Some(first_inside.unwrap_or(id));
        added.push((item, location.map(|it| whereabouts(sheet, it)).transpose()?));
    }
    Ok(Reply::of(GearEvent::Added {
        items: added,
        rules,
    })
    .and(members)
    .and(ruled)
    .and(doubted)
    .selecting(last))
}

/// The same, with a reply that says whose pack they are in.
pub fn add_for(party: &mut Party, who: Who, items: Vec<NewItem>) -> Played {
    let name = party.name(who).clone();
    let mut reply = add(party, who, items)?;
    for event in &mut reply.events {
        if let Event::Gear(GearEvent::Added { items, .. }) = event {
            for (_, whereabouts) in items {
                whereabouts.get_or_insert(Whereabouts::In(name.clone()));
            }
        }
    }
    Ok(reply)
}

fn with_fresh_ids(item: &Item) -> Item {
    Item {
        id: ItemId::fresh(),
        contents: item.contents.iter().map(with_fresh_ids).collect(),
        ..item.clone()
    }
}

/// Where a game counts a thing in uses, a new one is full.
fn give_usual_uses(item: &mut Item, rules: &RuleSet) {
    if item.uses.is_none()
        && let Some(uses) = rules.size(item).uses
    {
        item.uses = Some(Uses::clamped(uses));
        item.max_uses = item.uses;
    }
    for inner in &mut item.contents {
        give_usual_uses(inner, rules);
    }
}

/// Returns the entry that the item is now part of, and where it went if that is worth saying.
pub(super) fn place(
    sheet: &mut Sheet,
    rules: &RuleSet,
    mut item: Item,
    mut location: Option<Location>,
) -> Result<(ItemId, Option<Location>), Refusal> {
    if location.is_none() {
        let worn = worn_at_once(sheet, rules, &item);
        let rest = item.count.get() - worn;
        if worn == 0 {
            location = place_at_hand(sheet, rules, &item).map(Location::On);
        } else if rest == 0 {
            location = Some(Location::WORN);
        } else {
            put(
                sheet,
                rules,
                item.pieces(Count::clamped(worn)),
                Location::WORN,
            )?;
            item.count = Count::clamped(rest);
        }
    }
    let has_contents = !item.contents.is_empty();
    let id = put(sheet, rules, item, location.unwrap_or(Location::PACK))?;
    if has_contents {
        // Of `2 sacks with 100 gp`, one has the coins.
        sheet.split_off(id, 1);
    }
    Ok((id, location))
}

/// A sheet for each animal of an entry, under its owner's rules. The first carries the contents.
fn add_members(party: &mut Party, owner: Who, new: NewItem) -> Result<Vec<PartyEvent>, Refusal> {
    let NewItem {
        mut item,
        as_member: kind,
        ..
    } = new;
    let rules = party.members[owner].rules.clone();
    let name = Name::or(&capitalized(&rules.lot(&item.name, 1).name), "?");
    let mut events = Vec::new();
    for _ in 0..Whole::<1, 50>::new(item.count.get())?.get() {
        let sheet = Sheet {
            kind: kind.clone(),
            rules: Some(rules.name.clone()),
            notes: item.note.clone(),
            items: std::mem::take(&mut item.contents)
                .iter()
                .map(with_fresh_ids)
                .collect(),
            ..Sheet::new(party.unused_name(&name))
        };
        let who = roster::add_sheet(party, sheet)?;
        events.push(PartyEvent::Made {
            member: party.members[who].clone(),
            was_rolled: false,
        });
    }
    Ok(events)
}
