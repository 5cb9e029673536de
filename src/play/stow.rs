//! Moving things about on one sheet.

use super::event::{GearEvent, Whereabouts};
use super::overflow::move_to_pack;
use super::placement::{is_arms, place_at_hand};
use super::stock::{Portions, Stock, lots};
use super::{ItemRef, Pick, Played, Refusal, Reply};
use crate::party::{Member, Party, Who};
use crate::rules::{RuleSet, tag};
use crate::sheet::{Count, Item, ItemId, Location, Name, Place, Sheet};

pub fn whereabouts(sheet: &Sheet, location: Location) -> Result<Whereabouts, Refusal> {
    match location {
        Location::On(place) => Ok(Whereabouts::On(place)),
        Location::In(id) => {
            let container = sheet.locate(id).ok_or(Refusal::ItemGone)?;
            Ok(Whereabouts::In(container.item.name.clone()))
        }
    }
}

/// The most pieces that one entry may have here: on a belt, no more than fill one place.
fn most_in_an_entry(rules: &RuleSet, item: &Item, location: Location) -> u64 {
    let Location::On(place) = location else {
        return u64::MAX;
    };
    match rules
        .schema
        .places
        .get(&place)
        .and_then(|rule| rule.slots_each)
    {
        Some(slots) => rules.size(item).bulk.pieces_within(slots.get()),
        None => u64::MAX,
    }
}

pub fn put(
    sheet: &mut Sheet,
    rules: &RuleSet,
    mut item: Item,
    location: Location,
) -> Result<ItemId, Refusal> {
    if location != Location::HAND {
        item.drawn_from = None;
    }
    let most = most_in_an_entry(rules, &item, location);
    Ok(sheet.put(item, location, |total| total <= most)?)
}

/// Joins an entry that has changed to a twin beside it. Returns the entry that it is now part of.
pub fn rejoin(sheet: &mut Sheet, rules: &RuleSet, id: ItemId) -> ItemId {
    let Some(at) = sheet.locate(id) else {
        return id;
    };
    let most = most_in_an_entry(rules, at.item, at.location());
    sheet.rejoin(id, |total| total <= most)
}

pub fn move_to(party: &mut Party, who: Who, picks: &[Pick], destination: Location) -> Played {
    if let Location::In(container) = destination {
        // One of two sacks can hold the other.
        party.edit(who).0.split_off(container, 1);
    }
    let member = party.members[who].clone();
    let whither = whereabouts(&member.sheet, destination)?;
    let mut portions = Portions::new();
    for pick in picks {
        portions.extend(to_move(&member, pick, destination)?);
    }
    if portions.is_empty() {
        return Ok(Reply::of(GearEvent::AlreadyThere));
    }
    let (sheet, rules) = party.edit(who);
    let mut last = None;
    for &(id, count) in &portions {
        last = relocate(sheet, &rules, id, count, destination)?.or(last);
    }
    Ok(Reply::of(GearEvent::Moved(lots(&member, &portions), whither)).selecting(last))
}

/// The pieces that are not yet at the destination. A hand takes one, unless told otherwise.
fn to_move(member: &Member, pick: &Pick, destination: Location) -> Result<Portions, Refusal> {
    let stock = Stock::named(member, &pick.item)?.movable()?;
    let Some(mut stock) = stock.only(|at| at.location() != destination) else {
        return Ok(Portions::new());
    };
    if let Location::In(container) = destination {
        let outside = stock.only(|at| !at.item.any(&|item| item.id == container));
        stock = outside.ok_or_else(|| Refusal::InsideItself(stock.name().clone()))?;
    }
    let is_to_hand = destination == Location::HAND;
    if is_to_hand {
        stock.entries.sort_by_key(|at| !at.item.lit);
    }
    let is_one_armor =
        destination == Location::WORN && member.rules.is(stock.first().item, tag::ARMOR);
    if pick.count.is_none() && (is_to_hand || is_one_armor) {
        return stock.portions(Some(Count::LEAST));
    }
    stock.portions(pick.count)
}

pub fn stow(party: &mut Party, who: Who, item: &ItemRef) -> Played {
    let member = party.members[who].clone();
    let stock = Stock::named(&member, item)?.movable()?;
    let Some(held) = stock.only(|at| at.location() == Location::HAND) else {
        return Err(Refusal::NotHeld(stock.name().clone()));
    };
    let item = held.first().item;
    let home = home_of(item, &member.sheet, &member.rules);
    let (sheet, rules) = party.edit(who);
    let id = relocate(sheet, &rules, item.id, item.count.get(), home)?;
    let overflow = move_to_pack(sheet, &rules, |_, other| Some(other) == id)?;
    let home = if overflow.is_some() {
        Location::PACK
    } else {
        home
    };
    let lot = rules.lot(&item.name, item.count.get());
    Ok(Reply::of(GearEvent::Stowed(lot, whereabouts(sheet, home)?)).selecting(id))
}

/// Where a held thing was drawn from or, if that is unknown or gone, where such a thing belongs.
fn home_of(item: &Item, sheet: &Sheet, rules: &RuleSet) -> Location {
    if let Some(from) = &item.drawn_from {
        let namesakes = sheet
            .walk()
            .filter(|at| !at.dropped && at.item.name.key() == from.key());
        let others = namesakes.filter(|at| !item.any(&|own| own.id == at.item.id));
        if let Some(container) = others.min_by_key(|at| at.item.contents.len())
            && rules.is_container(container.item)
        {
            return Location::In(container.item.id);
        }
        if let Some(place) = Place::named(from) {
            return Location::On(place);
        }
    }
    Location::On(place_at_hand(sheet, rules, item).unwrap_or_default())
}

/// Moves pieces of one entry. An outermost entry that stays outermost keeps its row.
pub fn relocate(
    sheet: &mut Sheet,
    rules: &RuleSet,
    id: ItemId,
    count: u64,
    to: Location,
) -> Result<Option<ItemId>, Refusal> {
    let Some(at) = sheet.locate(id) else {
        return Ok(None);
    };
    let is_outermost = at.parent.is_none();
    let mut drawn_from = None;
    if to == Location::HAND && (at.location() != Location::PACK || is_arms(at.item, rules)) {
        drawn_from = Some(Name::or(at.whereabouts(), "?"));
    }
    if let Location::On(place) = to
        && is_outermost
        && let Some(item) = sheet.split_off(id, count)
    {
        (item.place, item.drawn_from) = (place, drawn_from);
        return Ok(Some(rejoin(sheet, rules, id)));
    }
    sheet
        .take(id, count)
        .map(|item| put(sheet, rules, Item { drawn_from, ..item }, to))
        .transpose()
}
