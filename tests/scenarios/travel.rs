use flaneur::{
    city::{Plane, Surface, Town, Traits},
    travel::{Access, Router, Table, TravelError, Walker},
    units::{LatLon, Random},
};

const SIZE: u32 = 7;

/// A grid with streets cut, and with stairs, slopes, lifts and one-way short cuts added.
fn tangle(random: &mut Random) -> Town {
    let mut town = Town::grid(SIZE, SIZE);
    for _ in 0..45 {
        let [column, row] = [(); 2].map(|()| random.below(SIZE as usize - 1) as u32);
        let (from, to) = (
            (column, row),
            [(column + 1, row), (column, row + 1), (column + 1, row + 1)][random.below(3)],
        );
        match random.below(6) {
            0 | 1 => town.cut(from, to),
            2 => town.join(from, to, Surface::Steps).amount = random.between(5, 200) as u16,
            3 => town.join(from, to, Surface::Footway).incline = random.between(-20, 20) as i8,
            4 => town.join(from, to, Surface::Lift).amount = 30,
            _ => town.join(from, to, Surface::Footway).traits = Traits::FORWARD_ONLY,
        }
    }
    town
}

fn anywhere(random: &mut Random) -> LatLon {
    Plane::at(Town::corner(0, 0).into())
        .unproject([(); 2].map(|()| f64::from(random.unit()) * 600.0))
        .into()
}

/// Tables come from the hierarchy, and single walks from plain Dijkstra.
#[test]
fn tables_agree_with_dijkstra() {
    let (mut random, mut reached) = (Random::new(1), 0);
    for round in 0..60 {
        let access = [Access::Any, Access::NoStairs, Access::Wheelchair][round % 3];
        let mut router = Router::new(&tangle(&mut random).city(), Walker::default());
        router.set_walker(Walker { access, ..Walker::default() });
        let positions: Vec<LatLon> = (0..14).map(|_| anywhere(&mut random)).collect();
        let table = router.table(&positions);
        for (a, b) in (0..14).flat_map(|a| (0..14).map(move |b| (a, b))).filter(|(a, b)| a != b) {
            let walk = router.walk(positions[a], positions[b]).ok();
            assert_eq!(
                walk.as_ref().map(|walk| (walk.seconds, walk.metres)),
                table.seconds(a, b).zip(table.metres(a, b))
            );
            assert_eq!(router.seconds_from(positions[a], &positions[b..=b]), [table.seconds(a, b)]);
            let Some(walk) = walk else { continue };
            let drawn: f64 = walk.line.windows(2).map(|pair| pair[0].metres_to(pair[1])).sum();
            assert!(
                (drawn - f64::from(walk.metres)).abs() < 2.0,
                "the line is as long as the walk"
            );
            assert!(access == Access::Any || walk.steps == 0);
            reached += 1;
        }
    }
    assert!(reached > 7000);
}

#[test]
fn on_a_plain_grid_a_walk_is_the_blocks_between() {
    let mut router = Router::new(
        &Town::grid(9, 9).city(),
        Walker { metres_per_hour: 3600, ..Walker::default() },
    );
    let table = router.table(&[Town::corner(0, 1), Town::corner(8, 4), Town::corner(0, 1)]);
    assert!(
        (1099..=1101).contains(&table.seconds(0, 1).unwrap())
            && (1099..=1101).contains(&table.metres(1, 0).unwrap())
    );
    assert_eq!(table.seconds(0, 2), Some(0));
}

/// Two banks of five columns each, two blocks apart.
fn two_banks() -> Town {
    let mut town = Town::grid(11, 3);
    for row in 0..3 {
        town.cut((4, row), (5, row));
        town.cut((5, row), (6, row));
    }
    town.cut((5, 0), (5, 1));
    town.cut((5, 1), (5, 2));
    town
}

#[test]
fn the_far_bank_is_unreachable_until_a_ferry_is_allowed() {
    let (mut town, ends) = (two_banks(), [Town::corner(0, 1), Town::corner(10, 1)]);
    town.join((4, 1), (6, 1), Surface::Ferry).amount = 300;
    let mut router = Router::new(&town.city(), Walker::default());
    assert_eq!(router.walk(ends[0], ends[1]), Err(TravelError::NoRoute));
    assert_eq!(router.table(&ends).seconds, [0, Table::UNREACHABLE, Table::UNREACHABLE, 0]);
    router.set_walker(Walker { ferries: true, ..Walker::default() });
    let walk = router.walk(ends[0], ends[1]).unwrap();
    assert_eq!((walk.ferry, (walk.metres + 5) / 10), (true, 80), "the crossing is not walked");
}

#[test]
fn a_position_snaps_to_no_ferry_tunnel_or_fragment() {
    let middle = Town::corner(5, 1);
    for below in [(Surface::Ferry, Traits::empty()), (Surface::Footway, Traits::TUNNEL)] {
        let mut town = two_banks();
        town.join((4, 1), (6, 1), below.0).traits = below.1;
        town.join((5, 1), (5, 2), Surface::Footway);
        let mut router = Router::new(&town.city(), Walker { ferries: true, ..Walker::default() });
        assert!(router.snap(middle).unwrap().metres_to(middle) > 99.0);
    }
}

#[test]
fn a_position_far_away_or_up_a_staircase_is_named() {
    let mut town = two_banks();
    town.join((4, 1), (5, 1), Surface::Steps);
    let mut router =
        Router::new(&town.city(), Walker { access: Access::Wheelchair, ..Walker::default() });
    assert!(matches!(router.snap(Town::corner(5, 1)), Err(TravelError::OnlyByStairs { .. })));
    assert!(
        router
            .snap(Town::corner(0, 52))
            .unwrap_err()
            .to_string()
            .contains("5.0 km from the nearest street")
    );
    assert!(matches!(
        router.snap(LatLon { lat: f64::NAN, lon: 0.0 }),
        Err(TravelError::OffTheGlobe { .. })
    ));
}
