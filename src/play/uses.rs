//! Using things: a charge or a dose where a thing has those, and else a whole piece.

use super::event::GearEvent;
use super::gear::discard;
use super::stock::Portions;
use super::stow::rejoin;
use super::{Pick, Played, Refusal, Reply, Stock};
use crate::party::{Party, Who};
use crate::rules::{RuleSet, tag};
use crate::sheet::{Item, ItemId, Uses};

pub fn use_up(party: &mut Party, who: Who, picks: &[Pick]) -> Played {
    let member = party.members[who].clone();
    let mut reply = Reply::default();
    for pick in picks {
        let mut stock = Stock::named(&member, &pick.item)?.undropped()?;
        if is_lasting(stock.first().item, &member.rules) {
            let charged = stock.only(|at| at.item.uses.is_some());
            stock = charged.ok_or_else(|| Refusal::NoUses(stock.name().clone()))?;
        }
        let first = stock.first().item;
        if first.uses.is_none()
            && member
                .rules
                .light(first)
                .is_some_and(|it| it.fuel.is_some())
        {
            return Err(Refusal::NotUsedUp(stock.name().clone()));
        }
        let count = pick.count.unwrap_or_default().get();
        let spent = spend(party, who, &stock, count)?;
        let left = stock
            .entries
            .iter()
            .map(|at| at.item.servings())
            .sum::<u64>()
            - count;
        reply.push(match first.uses {
            Some(_) => GearEvent::Spent {
                thing: member.rules.lot(stock.name(), 1),
                uses: count,
                left,
            },
            None => GearEvent::Used {
                lot: member.rules.lot(stock.name(), count),
                left,
            },
        });
        reply = reply.and(spent.emptied).selecting(spent.opened);
    }
    Ok(reply)
}

pub struct Spent {
    emptied: Option<GearEvent>,
    /// The piece that is now part used.
    opened: Option<ItemId>,
}

/// Spends so many uses or pieces, from the most used piece on.
pub fn spend(
    party: &mut Party,
    who: Who,
    stock: &Stock,
    mut wanted: u64,
) -> Result<Spent, Refusal> {
    let have: u64 = stock.entries.iter().map(|at| at.item.servings()).sum();
    if wanted > have {
        if stock.entries.iter().all(|at| at.item.uses.is_none()) {
            stock.pieces(wanted)?;
        }
        return Err(Refusal::TooFewUses {
            name: stock.name().clone(),
            have,
        });
    }
    let mut items: Vec<_> = stock
        .entries
        .iter()
        .map(|at| at.item)
        .filter(|item| item.servings() > 0)
        .collect();
    items.sort_by_key(|item| item.uses.map_or(u64::MAX, Uses::get));
    let (sheet, rules) = party.edit(who);
    let (mut gone, mut changed) = (Portions::new(), Vec::new());
    for item in items {
        let each = item.uses.map_or(1, Uses::get);
        let taken = wanted.min(item.servings());
        wanted -= taken;
        let (finished, part) = (taken / each, taken % each);
        let mut id = item.id;
        for (pieces, left) in [(u64::from(part > 0), each - part), (finished, 0)] {
            if pieces == 0 {
                continue;
            }
            if left == 0 && !outlasts_its_uses(item, &rules) {
                gone.push((id, pieces));
                continue;
            }
            sheet.split_off(id, pieces).ok_or(Refusal::ItemGone)?.uses = Some(Uses::clamped(left));
            changed.push(id);
            // The untouched pieces are now the next entry.
            if let Some((siblings, index)) = sheet.siblings_mut(id)
                && let Some(rest) = siblings.get(index + 1)
            {
                id = rest.id;
            }
        }
    }
    let emptied = discard(party, who, &gone)?;
    let (sheet, _) = party.edit(who);
    let joined: Vec<_> = changed
        .into_iter()
        .map(|id| rejoin(sheet, &rules, id))
        .collect();
    Ok(Spent {
        emptied,
        opened: joined.first().copied(),
    })
}

/// A wand with no charges is still a wand; food or a dose is gone.
fn outlasts_its_uses(item: &Item, rules: &RuleSet) -> bool {
    let gear = rules.gear(item);
    item.uses.is_some()
        && ![tag::FOOD, tag::LIQUID, tag::CONSUMED, tag::POTION]
            .iter()
            .any(|tag| gear.is(tag))
}

/// Whether using it leaves it whole, as with a wand whose charges only the GM knows.
fn is_lasting(item: &Item, rules: &RuleSet) -> bool {
    let mut lasting = [tag::CHARGED, tag::STAFF].iter().chain(&tag::WEARABLE);
    lasting.any(|tag| rules.is(item, tag))
}
