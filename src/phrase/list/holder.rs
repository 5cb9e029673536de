//! Puts contents into what holds them.

use crate::phrase::{Doubt, Wanted};
use crate::rules::RuleSet;
use crate::sheet::{Count, Item, Slots};

/// So many of an unknown thing in a holder are coins of some realm, and go so many to a slot.
const FOREIGN_COINS: u64 = 100;
/// More holders than this stay one entry, with their contents beside them.
pub const MOST_HOLDERS: u64 = 20;

pub fn put_inside(holder: &mut Wanted, inner: Wanted) {
    holder.place = holder.place.or(inner.place);
    for doubt in inner.doubts {
        holder.doubts.push(Doubt::Inside {
            name: inner.item.name.clone(),
            count: inner.item.count,
            doubt: Box::new(doubt),
        });
    }
    holder.item.contents.push(inner.item);
}

/// `a sack of 2,000 crona`
fn size_as_coins(inner: &mut Wanted, rules: &RuleSet) {
    let is_unknown =
        inner.doubts.contains(&Doubt::SeveralUnknown) && !rules.gear(&inner.item).is_known();
    if is_unknown && inner.item.count.get() >= FOREIGN_COINS {
        inner.item.slots = Slots::new(1).ok();
        inner.item.per = Some(Count::clamped(FOREIGN_COINS));
        inner.doubts = vec![Doubt::ForeignCoins];
    }
}

/// The holders as one entry, and then what they have between them.
pub fn beside(holders: Wanted, mut contents: Vec<Wanted>, is_each: bool) -> Vec<Wanted> {
    if is_each {
        multiply(&mut contents, holders.item.count.get());
    }
    contents.insert(0, holders);
    contents
}

pub fn multiply(things: &mut [Wanted], times: u64) {
    for Wanted { item, .. } in things {
        item.count = Count::clamped(item.count.get().saturating_mul(times));
    }
}

/// Holders with their contents, which `is_each` gives to every one of them.
pub fn filled(
    mut holder: Wanted,
    mut contents: Vec<Wanted>,
    is_each: bool,
    rules: &RuleSet,
) -> Vec<Wanted> {
    for inner in &mut contents {
        size_as_coins(inner, rules);
    }
    let count = holder.item.count.get();
    let is_nested = contents.iter().any(|inner| !inner.item.contents.is_empty());
    if count > 1 && (!is_each || is_nested || count > MOST_HOLDERS) {
        return beside(holder, contents, is_each);
    }
    if count > 1 {
        holder.item.name = rules.catalog.singular(&holder.item.name);
    }
    holder.item.count = Count::clamped(1);
    for inner in contents {
        put_inside(&mut holder, inner);
    }
    let mut holders = vec![holder];
    for _ in 1..count {
        let model = &holders[0];
        let contents = model
            .item
            .contents
            .iter()
            .map(|inner| inner.pieces(inner.count))
            .collect();
        let item = Item {
            contents,
            ..model.item.pieces(model.item.count)
        };
        holders.push(Wanted {
            place: model.place,
            ..Wanted::new(item, &model.source)
        });
    }
    holders
}
