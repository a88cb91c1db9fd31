//! The table of synonyms. A new spelling is one more entry here.

use std::sync::LazyLock;

use foldhash::{HashMap, HashSet};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// What a word of a heading means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Word {
    Item,
    Name,
    Id,
    /// A recipe's name or, where there is no other column for them, its ingredients.
    Recipe,
    /// An item in a price list, and what is made in a recipe.
    Product,
    Give,
    /// One ingredient, so that a recipe may have a row for each.
    Ingredient,
    /// Ingredients, or else a level or a tool.
    Requires,
    /// What the player gives, or what a trader does.
    Gives,
    In,
    From,
    To,
    Get,
    ByProduct,
    /// Goods, or a sum of money.
    Reward,
    /// What is made, or how many.
    Yield,
    Buy,
    Sell,
    /// What someone does, who may be the shop.
    Buys,
    Sells,
    Price,
    Cost,
    Value,
    Quantity,
    /// A quantity, or the number of a row.
    Number,
    Lot,
    Size,
    Per,
    Each,
    Shop,
    Machine,
    /// Where something is made, or what is built.
    Building,
    Currency,
    Money,
    Limit,
    Stock,
    Discount,
    Tax,
    Bonus,
    Rounding,
    Chance,
    Success,
    Productivity,
    Fee,
    Energy,
    Time,
    Intended,
    Tag,
    /// A kind of item, which matters only if a recipe asks for any of that kind.
    Category,
    Note,
    /// A yes or no that changes which trades there are, and that is not applied.
    Switch,
    Bound,
    Percent,
    Rate,
    Filler,
}

/// In lower case, without accents. Two words that mean something together are written as one.
const SYNONYMS: &[(Word, &str)] = &[
    (Word::Item, "item items good goods object thing ware wares commodity resource resources merchandise article"),
    (Word::Item, "ticker mat weapon armor armour crop objet objets marchandise ressource gegenstand artikel objekt"),
    (Word::Name, "name names title label nom designation libelle bezeichnung"),
    (Word::Id, "id sku code key uid guid ref row index idx"),
    (Word::Recipe, "recipe recipes action craft crafting process blueprint formula conversion trade quest"),
    (Word::Recipe, "recette fabrication rezept aktion herstellung"),
    (Word::Product, "product products produit produits produkt produkte"),
    (Word::Give, "give input inputs ingredients materials mats components reagents parts consumes takes wants pay"),
    (Word::Give, "pays madefrom madeof craftedfrom entree entrees composants materiaux donne zutaten materialien"),
    (Word::Give, "eingabe eingang"),
    (Word::Ingredient, "ingredient ing material component reagent composant materiau zutat"),
    (Word::Requires, "requires required require requirements requirement needs needed need uses used requis benotigt"),
    (Word::Gives, "gives"),
    (Word::In, "in"),
    (Word::From, "from"),
    (Word::To, "to"),
    (Word::Get, "get gets output outputs out result results receive receives received offers crafted into"),
    (Word::Get, "sortie sorties resultat resultats recoit ergebnis ausgabe ausgang"),
    (Word::ByProduct, "byproduct byproducts sideproduct coproduct waste leftover leftovers sousproduit nebenprodukt"),
    (Word::Reward, "reward rewards payout recompense belohnung"),
    (Word::Yield, "yield yields makes made produces produced creates crafts batch rendement ertrag ausbeute"),
    (Word::Buy, "buy buying bought purchase ask achat acheter dachat kauf kaufen kaufpreis einkauf einkaufspreis ek"),
    (Word::Sell, "sell selling sold sale sales resale resell sellback refund refunds salvage tradein bid vente"),
    (Word::Sell, "vendre revente remboursement verkauf verkaufen verkaufspreis vk erlos"),
    (Word::Buys, "buys"),
    (Word::Sells, "sells"),
    (Word::Price, "price prices prix preis"),
    (Word::Cost, "cost costs cout kosten"),
    (Word::Value, "value worth valeur wert"),
    (Word::Quantity, "qty quantity quantities quant amount amt count cnt units pcs quantite qte nombre menge anzahl"),
    (Word::Number, "# no nr num number n numero nummer"),
    (Word::Lot, "lot stack pack bundle paquet stapel"),
    (Word::Size, "size taille"),
    (Word::Per, "per / x par pro je"),
    (Word::Each, "each ea unit piece apiece single unitaire unite stuck"),
    (Word::Shop, "shop exchange vendor trader npc store merchant seller villager market town city location we"),
    (Word::Shop, "soldby boughtfrom magasin boutique marchand vendeur pnj handler laden geschaft"),
    (Word::Machine, "machine place station workstation workbench facility factory madein craftedin craftedat"),
    (Word::Machine, "producedin atelier lieu maschine werkbank ort"),
    (Word::Building, "building structure batiment gebaude"),
    (Word::Currency, "currency devise monnaie wahrung"),
    (Word::Limit, "limit cap limite"),
    (Word::Stock, "stock supply bestand vorrat"),
    (Word::Discount, "discount rebate remise reduction rabais rabatt"),
    (Word::Tax, "tax vat commission taxe tva steuer mwst"),
    (Word::Bonus, "bonus"),
    (Word::Rounding, "rounding round rounded arrondi rundung"),
    (Word::Chance, "chance probability prob odds droprate dropchance probabilite wahrscheinlichkeit"),
    (Word::Success, "success reussite succes erfolg erfolgschance"),
    (Word::Productivity, "productivity productivite produktivitat"),
    (Word::Fee, "fee fees frais gebuhr gebuhren"),
    (Word::Energy, "energy power electricity mana stamina heat energie strom"),
    (Word::Time, "time duration seconds secs sec minutes hours ticks cooldown temps duree zeit dauer"),
    (Word::Intended, "intended voulu gewollt"),
    (Word::Tag, "tag tags group groupe gruppe"),
    (Word::Category, "category type kind class section family categorie kategorie typ art"),
    (Word::Note, "note notes comment comments description desc remark remarks info details tooltip lore flavor"),
    (Word::Note, "flavour icon image url link author date updated commentaire commentaires remarque remarques"),
    (Word::Note, "beschreibung bemerkung kommentar notiz notizen"),
    (Word::Switch, "enabled disabled active inactive consumed kept reusable catalyst reversible sellable buyable"),
    (Word::Switch, "purchasable craftable tradable tradeable available removed deprecated returned"),
    (Word::Bound, "max maximum min minimum best lowest highest"),
    (Word::Percent, "% percent percentage pct pourcentage prozent"),
    (Word::Rate, "rate taux"),
    (Word::Filler, "the of for at base you your player main primary secondary first second third list mode"),
    (Word::Filler, "de d du des le la l en"),
];

/// Words that stand where an item would, in a row that adds up the others.
const TOTALS: &str = "total totals subtotal grandtotal sum average avg mean totaux soustotal somme moyenne summe \
    gesamt gesamtsumme zwischensumme durchschnitt";

/// Words that say how much of a good or in what form, and seldom make it another good.
const MEASURES: &str = "a an one two three four five six seven eight nine ten twelve twenty dozen half pair of x k \
    any some about pc pcs piece unit stack pack bag bundle kg g lb oz l ml m ingot bar item each the";

/// Lower case, without accents.
pub(super) fn folded(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    text.to_lowercase().nfd().filter(|&c| !is_combining_mark(c)).collect()
}

fn folded_without(text: &str, is_dropped: impl Fn(char) -> bool + Copy) -> String {
    let mut folded = folded(text);
    if folded.contains(is_dropped) {
        folded.retain(|c| !is_dropped(c));
    }
    folded
}

/// Requires a [`folded`] word.
pub(super) fn meaning(word: &str) -> Option<Word> {
    static MEANINGS: LazyLock<HashMap<&str, Word>> = LazyLock::new(|| spellings().collect());
    MEANINGS.get(word).copied()
}

pub(super) fn spellings() -> impl Iterator<Item = (&'static str, Word)> {
    SYNONYMS.iter().flat_map(|&(word, spellings)| spellings.split(' ').map(move |spelling| (spelling, word)))
}

pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.as_bytes().split(|&byte| byte == b' ').any(|known| known == word.as_bytes())
}

pub(super) fn is_total(text: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| TOTALS.split(' ').collect());
    text.len() < 20 && WORDS.contains(&*folded_without(text, |c| matches!(c, ' ' | '-' | ':')))
}

/// Requires a [`folded`] word.
pub(super) fn is_measure(word: &str) -> bool {
    is_among(MEASURES, word) || word.chars().all(char::is_numeric)
}

/// Requires a [`folded`] word.
pub(super) fn is_factor(word: &str) -> bool {
    const FACTORS: &str =
        "multiplier mult modifier factor ratio markup markdown coefficient multiplicateur facteur multiplikator faktor";
    is_among(FACTORS, word.trim_end_matches('s'))
}

/// Whether a cell names several of something, as `stack` does.
pub(super) fn is_lot(text: &str) -> bool {
    text.len() < 10 && is_among("stack pack bundle dozen pair", folded(text).trim_end_matches('s'))
}

/// Whether a cell is a way of saying that there is nothing. `Na` is sodium.
pub(crate) fn is_blank(cell: &str) -> bool {
    const BLANKS: [&str; 9] = ["n/a", "#n/a", "#nv", "n.a.", "none", "null", "nothing", "aucun", "keine"];
    cell.chars().all(|c| matches!(c, '-' | '–' | '—' | '−'))
        || matches!(cell, "na" | "NA")
        || BLANKS.iter().any(|blank| cell.eq_ignore_ascii_case(blank))
}

/// Reads a yes or a no. The error is the cause.
pub(crate) fn flag(cell: &str) -> Result<bool, String> {
    match &*cell.to_lowercase() {
        "true" | "yes" | "y" | "1" | "x" | "✓" | "vrai" | "oui" | "wahr" | "ja" => Ok(true),
        "false" | "no" | "n" | "0" | "faux" | "non" | "falsch" | "nein" => Ok(false),
        cell if is_blank(cell) => Ok(false),
        _ => Err(format!("expected yes or no, found \"{}\"", crate::input::names::shortened(cell))),
    }
}

/// A unit of money, whatever its spelling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Unit {
    /// Gold is 2, silver 1 and copper 0: each is worth 100 of the next.
    Metal(usize),
    /// A game's or a country's ordinary money, by its first spelling.
    Plain(&'static str),
    /// What a game usually has beside its ordinary money, by its first spelling.
    Token(&'static str),
}

const METALS: [&str; 3] = [
    "c cp copper coppercoin copperpiece cuivre kupfer",
    "s sp silver silvercoin silverpiece silber",
    "g gp gold goldcoin goldpiece po piecedor piecesdor goldmunzen",
];
const PLAIN: &str = "coin money cash munzen,$ usd dollar us$,€ eur euro,£ gbp,¥ jpy yen 円,₹ inr,₩ krw,₽ rub руб,¤,₺,\
    ₴,₪,₫,₱,฿,¢,§,chf,cad,aud,r$ brl,zł pln,kr sek nok dkk,credit cr,zeny,gil,bell,rupee,crown,florin,ducat,septim,\
    isk,buck,meso,kama,ecu,taler";
const TOKENS: &str = "gem,token,emerald,diamond,ticket,point,crystal,shard,honor honour,platinum plat";

/// The unit that a word or a sign stands for, in the singular or the plural.
pub(super) fn unit(name: &str) -> Option<Unit> {
    static UNITS: LazyLock<HashMap<&str, Unit>> = LazyLock::new(|| {
        let first = |spellings: &'static str| spellings.split(' ').next().unwrap_or(spellings);
        let metals = METALS.into_iter().enumerate().map(|(rank, spellings)| (spellings, Unit::Metal(rank)));
        let plain = PLAIN.split(',').map(|spellings| (spellings, Unit::Plain(first(spellings))));
        let tokens = TOKENS.split(',').map(|spellings| (spellings, Unit::Token(first(spellings))));
        let units = metals.chain(plain).chain(tokens);
        units.flat_map(|(spellings, unit)| spellings.split(' ').map(move |spelling| (spelling, unit))).collect()
    });
    if name.len() > 16 {
        return None;
    }
    let name = folded_without(name, |c| matches!(c, ' ' | '_' | '.' | '\'' | '’'));
    let singular = name.strip_suffix('s').filter(|singular| singular.len() > 2);
    UNITS.get(&*name).or_else(|| UNITS.get(singular?)).copied()
}

/// Whether a unit is a sign such as `$`, rather than a word.
pub(crate) fn is_sign(name: &str) -> bool {
    !name.contains(char::is_alphanumeric) && unit(name).is_some()
}

/// A text without the signs of money, and the space, at its ends.
pub(super) fn without_signs(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || !c.is_alphanumeric() && is_sign(c.encode_utf8(&mut [0; 4])))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spelling_has_two_meanings() {
        for (spelling, word) in spellings() {
            assert_eq!((meaning(spelling), &*folded(spelling)), (Some(word), spelling));
        }
    }
}
