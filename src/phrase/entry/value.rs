//! What an amount of money typed with a thing is: its value, its price, or the coins inside it.

use crate::phrase::Doubt;
use crate::phrase::list::MOST_HOLDERS;
use crate::phrase::token::figure::{Figure, Share};
use crate::rules::{RuleSet, tag};
use crate::sheet::{Coin, Count, Item, Money};
use crate::text::excerpt;

/// With this many coins, a plain pouch holds them; with fewer, it cost them.
const FEWEST_COINS_INSIDE: u64 = 20;
const FEWEST_COINS_HIDDEN: u64 = 10;
const FEWEST_COINS_IN_SEVERAL: u64 = 100;
/// No plain pouch costs as much as this many gp.
const DEAR_FOR_A_POUCH: u64 = 3;
const DEAR_FOR_A_LUXURY: u64 = 5;
const DEAR_FOR_SUPPLIES: u64 = 10;
const DEAR_FOR_GEAR: u64 = 100;

/// Whether an amount, of `each` in the smallest coin, is what the thing is worth and not what it cost.
fn is_value(item: &Item, says_worth: bool, each: u64, rules: &RuleSet) -> bool {
    let gear = rules.gear(item);
    let is_jewel = gear.is(tag::JEWELRY) && !gear.is(tag::KEEP);
    let words = rules.catalog.words();
    let folded = item.name.folded();
    let mut name = item.name.key().split(' ');
    let is_ornate = name.any(|word| words.finery.has_key(word));
    // Silver arms are bought for use.
    let is_craft =
        |word: &str| words.crafts.has(word) || word != "silver" && words.finery.has(word);
    // `dagger with a garnet pommel`
    let is_set = folded.split_once(" with ").is_some_and(|(_, rest)| {
        rest.split(' ')
            .any(|it| rules.catalog.is_any(it, &[tag::GEM]))
    });
    let is_worked = (is_set
        || folded
            .split(' ')
            .chain(folded.split([' ', '-']))
            .any(is_craft))
        && !gear.is(tag::CLOTHING)
        && each >= DEAR_FOR_SUPPLIES * rules.worth(Coin::Gp);
    let is_fine = (is_ornate && !gear.is_arms() || is_worked)
        && !gear.is(tag::AMMUNITION)
        && !rules.catalog.lists(&item.name)
        && rules
            .cost(item, 1)
            .is_none_or(|listed| rules.appraise(&in_coins(each, rules)) > listed * 2);
    let is_treasure =
        is_jewel || is_fine || gear.is(tag::GEM) || gear.is(tag::VALUABLE) || !gear.is_known();
    let dear = if gear.is(tag::LUXURY) {
        DEAR_FOR_A_LUXURY
    } else {
        DEAR_FOR_GEAR
    };
    let is_dear = each >= dear * rules.worth(Coin::Gp)
        && match rules.cost(item, 1) {
            Some(listed) => rules.appraise(&in_coins(each, rules)) > listed * 2,
            None => !gear.is_arms() || is_ornate || item.name.contains('+'),
        };
    let is_cargo = gear.is(tag::CONTAINER)
        && super::is_goods(item, rules)
        && each >= DEAR_FOR_SUPPLIES * rules.worth(Coin::Gp);
    says_worth || is_treasure || is_dear || is_cargo
}

/// The entries that the item makes with these amounts. Those that are only a price go to `notes`.
pub fn price(
    item: Item,
    prices: Vec<Figure>,
    rules: &RuleSet,
    notes: &mut Vec<String>,
    doubts: &mut Vec<Doubt>,
) -> Vec<Item> {
    let Some(first) = prices.first() else {
        return vec![item];
    };
    if let Some(coins) = coins_beside_holder(&item, &prices, notes, rules) {
        if are_inside(&coins, &item, rules) {
            return filled(item, &coins, first.share);
        }
        if !rules.is(&item, tag::BACKPACK)
            && first.worth(rules) >= DEAR_FOR_A_POUCH * rules.worth(Coin::Gp)
        {
            doubts.push(Doubt::PriceOrCoins(first.text.clone()));
        }
    }
    if let Some(coins) = coins_in_name(&item, &prices, rules) {
        return [vec![item], coins].concat();
    }
    if let Some(pieces) = priced_singly(&item, &prices, rules) {
        return pieces;
    }
    let valued = valued(&item, first, rules);
    if valued.is_none() && may_be_hidden_in(&item, &prices, rules) {
        doubts.push(Doubt::PriceOrCoins(first.text.clone()));
    }
    if valued.is_some() && first.share == Share::Unsaid && item.count.get() > 1 {
        doubts.push(Doubt::EachOrTotal(first.text.clone()));
    }
    // The second may be the value of a second thing.
    if let [_, second, ..] = &prices[..]
        && valued.is_some()
        && doubts.is_empty()
        && second.worth(rules) != first.worth(rules).saturating_mul(item.count.get())
    {
        doubts.push(Doubt::OneOrTwo(excerpt(
            notes.last().unwrap_or(&second.text),
        )));
    }
    notes.extend(
        prices
            .into_iter()
            .skip(usize::from(valued.is_some()))
            .map(|price| price.text),
    );
    valued.unwrap_or_else(|| vec![item])
}

/// `clay pot (90 sp)`, `boot: 5 pp`: too much for its price, and it could hold them.
fn may_be_hidden_in(item: &Item, prices: &[Figure], rules: &RuleSet) -> bool {
    let name = item.name.folded();
    let mut caches = rules.catalog.words().caches.iter();
    let mut coins = prices.iter().filter_map(Figure::coins);
    let is_much = |money: Money| {
        money
            .iter()
            .any(|(coin, count)| coin == Coin::Pp || count >= FEWEST_COINS_HIDDEN)
    };
    caches.any(|noun| name.rsplit(' ').next() == Some(noun)) && coins.any(is_much)
}

/// Whether coins that are typed with plain holders are in them, and not what they cost.
fn are_inside(coins: &Money, holder: &Item, rules: &RuleSet) -> bool {
    let pieces = coins
        .iter()
        .map(|(_, count)| count)
        .fold(0, u64::saturating_add);
    if holder.count.get() > 1 {
        return pieces >= FEWEST_COINS_IN_SEVERAL;
    }
    let purses = &rules.catalog.words().purses;
    pieces >= FEWEST_COINS_INSIDE
        || holder
            .name
            .key()
            .split(' ')
            .any(|word| purses.has_key(word))
}

/// The holders with these coins in each if the amount says `each`, or else between them.
fn filled(mut holder: Item, coins: &Money, share: Share) -> Vec<Item> {
    let contents = || {
        let stack = |(coin, count)| Item::coins(coin, Count::clamped(count));
        coins.iter().map(stack).collect()
    };
    if share != Share::Each {
        holder.contents = contents();
        return vec![holder];
    }
    let piece = |_| Item {
        contents: contents(),
        ..holder.pieces(Count::LEAST)
    };
    (0..holder.count.get()).map(piece).collect()
}

/// The amounts as coins, where the item is a few plain containers.
fn coins_beside_holder(
    item: &Item,
    prices: &[Figure],
    notes: &[String],
    rules: &RuleSet,
) -> Option<Money> {
    let gear = rules.gear(item);
    let words = rules.catalog.words();
    let name = item.name.folded();
    let (holder, goods) = name.split_once(" of ").unwrap_or((&name, ""));
    let is_ornament = |word: &str| words.finery.has(word) && words.metal(word).is_none();
    let is_precious = holder.split(' ').any(|word| words.finery.has(word))
        || notes
            .iter()
            .any(|note| note.to_lowercase().split(' ').any(is_ornament));
    // `keg of ale`, but not `bag of gold`
    let is_money = |word| words.purses.has(word) || words.metal(word).is_some();
    let has_goods = goods
        .rsplit(' ')
        .next()
        .is_some_and(|last| !last.is_empty() && !is_money(last));
    let is_plain = gear.is(tag::CONTAINER)
        && !gear.is(tag::SHEATH)
        && !gear.is(tag::VALUABLE)
        && !is_precious
        && !holder.starts_with("empty ")
        && !has_goods;
    // `8 smoke bags - 400 gp`
    let are_plain = item.count.get() <= MOST_HOLDERS && rules.catalog.lists(holder);
    if !is_plain
        || item.count.get() > 1 && !are_plain
        || prices.iter().any(|price| price.says_worth)
    {
        return None;
    }
    let mut coins = Money::default();
    for price in prices {
        coins.extend(price.coins()?.iter());
    }
    if coins.iter().any(|(_, count)| Count::new(count).is_err()) {
        return None;
    }
    Some(coins)
}

/// The coins of `3 urns of copper coins (900 cp each)`, which stand beside what is no container.
fn coins_in_name(item: &Item, prices: &[Figure], rules: &RuleSet) -> Option<Vec<Item>> {
    let name = item.name.folded();
    let (holder, goods) = name.split_once(" with ").or(name.split_once(" of "))?;
    let vessels = &rules.catalog.words().vessels;
    if !goods.ends_with("coins")
        || !holder
            .split(' ')
            .any(|word| vessels.has(word) || matches!(word, "full" | "filled"))
        || prices.iter().any(|it| it.says_worth)
    {
        return None;
    }
    let mut stacks = Vec::new();
    for price in prices {
        let times = if price.share == Share::Each {
            item.count.get()
        } else {
            1
        };
        for (coin, count) in price.coins()?.iter() {
            stacks.push(Item::coins(
                coin,
                Count::new(count.checked_mul(times)?).ok()?,
            ));
        }
    }
    Some(stacks)
}

/// `gems: 10 gp, 50 gp` is an entry for each amount.
fn priced_singly(item: &Item, prices: &[Figure], rules: &RuleSet) -> Option<Vec<Item>> {
    let count = item.count.get();
    let is_listed = count == prices.len() as u64 || count == 1 && item.name.ends_with(['s', 'S']);
    if prices.len() < 2 || !is_listed || prices.iter().any(|price| price.share != Share::Unsaid) {
        return None;
    }
    let mut pieces = Vec::new();
    for price in prices {
        pieces.extend(valued(&item.pieces(Count::clamped(1)), price, rules)?);
    }
    Some(pieces)
}

/// The item with this value, in two entries if a total does not divide. `None` for a mere price.
pub fn valued(item: &Item, price: &Figure, rules: &RuleSet) -> Option<Vec<Item>> {
    let (count, worth) = (item.count.get(), price.worth(rules));
    let is_total = count > 1 && price.share != Share::Each;
    let (each, left_over) = if is_total {
        (worth / count, worth % count)
    } else {
        (worth, 0)
    };
    let is_in_range = worth > 0 && worth / rules.worth(Coin::Gp).max(1) <= Count::MOST.get();
    if !is_in_range || !is_value(item, price.says_worth, each, rules) {
        return None;
    }
    let piece = |count, value: Money| Item {
        value: Some(value).filter(|value| !value.is_empty()),
        ..item.pieces(Count::clamped(count))
    };
    if !is_total && let Some(coins) = price.coins() {
        return Some(vec![piece(count, coins)]);
    }
    if left_over == 0 {
        return Some(vec![piece(count, in_coins(each, rules))]);
    }
    Some(vec![
        piece(count - 1, in_coins(each, rules)),
        piece(1, in_coins(each + left_over, rules)),
    ])
}

fn in_coins(mut worth: u64, rules: &RuleSet) -> Money {
    let mut money = Money::default();
    for coin in [Coin::Gp, Coin::Sp, Coin::Cp] {
        if let Some(count) = worth.checked_div(rules.worth(coin)) {
            money.add(coin, count);
            worth %= rules.worth(coin);
        }
    }
    money
}
