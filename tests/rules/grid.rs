use monster_hunt::engine::dice::Seeded;
use monster_hunt::engine::grid::{
    Area, Aspect, BaseSize, Cell, Cost, Crowd, Direction, Footing, Goal, Inches, Map, Mobility,
    Terrain, Walker,
};

fn sees(rows: &[&str], from: (i16, i16), to: (i16, i16)) -> bool {
    let (map, from, to) =
        (Map::from_rows(rows).unwrap(), Cell::new(from.0, from.1), Cell::new(to.0, to.1));
    assert_eq!(map.cell_sees(from, to), map.cell_sees(to, from));
    map.cell_sees(from, to)
}

fn sees_along(row: &str) -> bool {
    sees(&[row], (0, 0), (row.len() as i16 - 1, 0))
}

#[test]
fn distance_is_between_the_nearest_cells_to_the_nearest_inch() {
    let from_origin = |x, y| Area::from(Cell::new(0, 0)).distance(Cell::new(x, y).into());
    assert_eq!(
        [from_origin(1, 1), from_origin(2, 1), from_origin(2, 2), from_origin(3, 4)],
        [1, 2, 3, 5].map(Inches)
    );
    // 6² + 2² = 40 is within 6" (42), and 6² + 3² = 45 is not.
    assert_eq!([from_origin(6, 2), from_origin(6, 3)], [6, 7].map(Inches));
    assert_eq!(
        Area::base(Cell::new(0, 0), BaseSize::Three)
            .distance(Area::base(Cell::new(8, 1), BaseSize::Two)),
        Inches(6)
    );
}

#[test]
fn two_obscuring_cells_can_be_seen_through_and_three_cannot() {
    for cover in ["T", ",", ":"] {
        assert!(sees_along(&".X.X.".replace('X', cover)));
        assert!(sees_along(&"XXXX".replace('X', cover)), "the ends are left out");
        assert!(!sees_along(&".XXX.".replace('X', cover)));
    }
    assert!(!sees_along(".T.,.:."));
}

#[test]
fn rock_blocks_sight_and_water_does_not() {
    assert!(!sees_along(".#."));
    assert!(!sees_along("^#^"));
    assert!(sees_along(".~~~WWW%%%===."));
}

#[test]
fn a_hill_blocks_only_between_two_who_are_both_off_hills() {
    assert!(!sees_along(".^."));
    assert!(sees_along("^^^."));
    assert!(sees_along("^.^.^"));
}

#[test]
fn the_line_of_sight_rounds_halves_up() {
    // From (0, 0) to (2, 1) the middle is at y = 0.5, which is row 1.
    assert!(sees(&[".#.", "..."], (0, 0), (2, 1)));
    assert!(!sees(&["...", ".#."], (0, 0), (2, 1)));
    assert!(!sees(&["...", ".#."], (0, 1), (2, 0)));
}

#[test]
fn bases_see_each_other_if_any_of_their_cells_do() {
    let map = Map::from_rows(&["..#..", "....."]).unwrap();
    assert!(!map.sees(Cell::new(1, 0).into(), Cell::new(3, 0).into()));
    assert!(map.sees(Area::base(Cell::new(0, 0), BaseSize::Two), Cell::new(3, 0).into()));
}

#[test]
fn a_base_is_in_cover_when_at_least_half_of_it_is() {
    let map = Map::from_rows(&["TTT.", "T.T.", "...."]).unwrap();
    let covered = |x, y, size| map.gives_cover(Area::base(Cell::new(x, y), size));
    assert!(covered(2, 0, BaseSize::Two) && covered(0, 0, BaseSize::Three));
    assert!(!covered(0, 1, BaseSize::Two) && !covered(1, 0, BaseSize::Three));
}

#[test]
fn the_front_is_180_degrees_and_behind_is_90() {
    let aspects = [(5, 0), (0, 5), (-1, 5), (-5, 5), (-5, 0), (-5, -6)]
        .map(|vector| Direction::East.aspect(vector));
    assert_eq!(
        aspects,
        [
            Aspect::Front,
            Aspect::Front,
            Aspect::Flank,
            Aspect::Behind,
            Aspect::Behind,
            Aspect::Flank
        ]
    );
}

/// Square patches of these kinds of ground, which lie alike on maps of any size.
fn patchwork(side: usize, symbols: &str, patch: i16, seed: u64) -> Map {
    let ground = |at: Cell| {
        let place = ((at.x / patch) as u64) << 8 | (at.y / patch) as u64;
        let symbol = symbols.as_bytes()[Seeded::new(seed << 16 | place).below(symbols.len())];
        Terrain::from_symbol(symbol.into()).unwrap()
    };
    Map::from_fn(side, side, ground).unwrap()
}

fn any_cell(side: usize, dice: &mut Seeded) -> Cell {
    Cell::new(dice.below(side) as i16, dice.below(side) as i16)
}

#[test]
fn the_size_of_the_map_does_not_change_what_is_seen() {
    for patch in [1, 2, 3, 5, 9] {
        let [small, large] = [64, 80].map(|side| patchwork(side, "............TT,^^#", patch, 1));
        let (dice, mut clear) = (&mut Seeded::new(1), 0);
        for _ in 0..20_000 {
            let [one, other] = [(); 2].map(|()| {
                let size = BaseSize::try_from(1 + dice.below(3) as u8).unwrap();
                Area::base(any_cell(62, dice), size)
            });
            assert_eq!(small.sees(one, other), large.sees(one, other), "{one:?} to {other:?}");
            clear += usize::from(small.sees(one, other));
        }
        assert!((1_000..19_000).contains(&clear), "{clear} lines were clear");
    }
}

#[test]
fn a_distance_field_agrees_with_what_a_move_costs() {
    let (dice, mut reached) = (&mut Seeded::new(1), 0);
    for seed in 0..120 {
        let (side, size) = ([16, 33, 70][seed % 3], [BaseSize::One, BaseSize::Two][seed % 2]);
        let map = patchwork(side, "....T~#", 1 + seed as i16 % 4, seed as u64);
        let footing = Footing { mobility: Mobility::Creature, size };
        let (ground, from) = (map.ground(footing), any_cell(side, dice));
        if !ground.can_stand(from) {
            continue;
        }
        let reach = Walker::new(ground, from, Inches(30)).reach();
        for to in [(); 10].map(|()| any_cell(side, dice)) {
            let cost = map.field(footing, Goal::At(to), from).cost(from);
            assert_eq!(cost.filter(|&cost| cost <= Cost(60)), reach.cost(to), "{from} to {to}");
            reached += usize::from(reach.contains(to));
        }
    }
    assert!(reached > 200, "only {reached} were in reach");
}

#[test]
fn a_base_stands_and_shelters_by_the_cells_under_it() {
    // Wider than the 64 cells that are surveyed at a time.
    let map = patchwork(70, "....TW#", 2, 1);
    for size in [BaseSize::One, BaseSize::Two, BaseSize::Three] {
        let ground = map.ground(Footing { mobility: Mobility::Army, size });
        for at in map.bounds().grown(1).cells() {
            let under: Vec<_> = Area::base(at, size).cells().map(|it| map.terrain(it)).collect();
            let count = |terrain| under.iter().filter(|&&it| it == terrain).count();
            let stands = [Terrain::Lake, Terrain::Rock, Terrain::Fence, Terrain::Building]
                .map(count)
                == [0; 4];
            let is_slow = ground.step_cost(Direction::East, at) > Cost::STRAIGHT;
            assert_eq!(ground.can_stand(at), stands, "{at}");
            assert_eq!(is_slow, stands && count(Terrain::Woods) > 0, "{at}");
            let shelters = stands && 2 * count(Terrain::Woods) >= under.len();
            assert_eq!(ground.cover().contains(at), shelters, "{at}");
        }
    }
}

#[test]
fn a_crowd_is_as_near_as_the_nearest_of_its_bases() {
    let dice = &mut Seeded::new(1);
    let mut any_base = |size: usize| {
        Area::base(any_cell(40, dice), [BaseSize::One, BaseSize::Two, BaseSize::Three][size % 3])
    };
    for count in 0..200 {
        let (bases, area) = (Vec::from_iter((0..count).map(&mut any_base)), any_base(count));
        let least = bases.iter().map(|base| base.gap_squared(area)).min();
        assert_eq!(Crowd::from_iter(bases).gap_squared(area), least);
    }
}
