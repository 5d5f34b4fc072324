use std::collections::BTreeMap;

use crate::content::{Diagnostics, FieldPath};
use crate::engine::grid::{BadMap, Map, Terrain};

/// Notes every bad row. Their cells become open ground, so that the figures can still be checked.
pub(super) fn read(rows: &[String], faults: &mut Diagnostics) -> Option<Map> {
    let place = FieldPath::of("map");
    let rows: Vec<&str> = rows.iter().map(|row| row.trim()).collect();
    if let Some(row) = rows.iter().position(|row| row.contains('\n')) {
        let cause = "this text holds several rows; give each row its own quotes, and a comma";
        faults.error(place.item(row), cause);
        return None;
    }
    let mut lengths = BTreeMap::new();
    for (index, row) in rows.iter().enumerate().rev() {
        let (count, first) = lengths.entry(row.chars().count()).or_insert((0, index));
        (*count, *first) = (*count + 1, index);
    }
    let commonest = lengths.iter().max_by_key(|&(_, &(count, first))| (count, !first));
    let width = commonest.map_or(0, |(&length, _)| length);

    let symbols = |row: usize| rows[row].chars().map(Terrain::from_symbol);
    let mut terrain = (0..rows.len()).flat_map(|row| {
        symbols(row)
            .map(Option::unwrap_or_default)
            .chain(std::iter::repeat(Terrain::Open))
            .take(width)
    });
    let map = Map::from_fn(width, rows.len(), |_| terrain.next().unwrap_or_default());
    let map = faults.accept(place.clone(), map)?;

    for (row, text) in rows.iter().enumerate() {
        let length = text.chars().count();
        if length != width {
            let cause = format!("this map row has {length} cells, but the others have {width}");
            faults.error(place.item(row), cause);
        }
        if let Some((column, symbol)) =
            text.chars().enumerate().find(|&(_, symbol)| Terrain::from_symbol(symbol).is_none())
        {
            let cause = BadMap::UnknownSymbol { row, column, symbol };
            faults.error(place.item(row).letter(column), cause.to_string());
        }
    }
    Some(map)
}
