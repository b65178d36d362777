use super::*;
use crate::render::chart::{Chart, Marks};
use num_bigint::BigInt;
use proptest::prelude::*;

/// The chart of rows whose cells are separated by `|`.
fn chart(kind: PlotKind, headings: &str, rows: impl IntoIterator<Item = impl AsRef<str>>) -> Chart {
    let mut plot = Plot::new(kind, &Vec::from_iter(headings.split('|')));
    rows.into_iter().for_each(|row| plot.text_row(&Vec::from_iter(row.as_ref().split('|'))));
    plot.chart("t", "", "")
}

fn legend(chart: &Chart) -> Vec<&str> {
    chart.layers.iter().map(|layer| layer.name.as_str()).filter(|name| !name.is_empty()).collect()
}

fn ticks(axis: &crate::render::axis::Axis) -> Vec<&str> {
    axis.ticks.iter().map(|(_, name)| name.as_str()).collect()
}

#[test]
fn default_attributes_leave_the_marks_but_not_the_text() {
    let svg = chart(PlotKind::List, r#"n|x opacity="1""#, ["1|2"]).svg();
    assert!(svg.contains("x opacity=&quot;1&quot;") && !svg.contains(r#"opacity="1""#));
}

#[test]
fn a_tally_with_no_caption_says_where_it_is_highest() {
    let caption = |rows: [&str; 3]| chart(PlotKind::Tally, "steps|count", rows).caption;
    assert_eq!(caption(["1|4", "2|9", "3|5"]), "The table has 3 rows. The highest count is 9, at 2.");
    assert_eq!(caption(["1|9", "2|9", "3|5"]), "The table has 3 rows. The highest count is 9, in 2 rows.");
}

#[test]
fn a_short_zigzag_is_joined_only_at_even_steps() {
    let look = |rows: [&str; 3]| chart(PlotKind::List, "n|v", rows).picture;
    assert!(look(["1|5", "2|9", "3|4"]).starts_with("Lines"));
    assert!(look(["1|5", "2|9", "7|4"]).starts_with("Points"));
}

#[test]
fn no_line_of_chances_crosses_a_case_that_was_not_tried() {
    let look = |rows: [&str; 3]| chart(PlotKind::List, "n|chance", rows).picture;
    assert!(look(["4|1/2", "5|1/3", "6|1/4"]).starts_with("Lines"));
    assert!(look(["4|1/2", "5|1/2", "13|1/2"]).starts_with("Points"));
    assert!(look(["9|1/2", "15|1/3", "21|1/4"]).starts_with("Points"));
}

#[test]
fn always_and_never_are_not_joined() {
    let mut plot = Plot::new(PlotKind::List, &["n", "chance"]);
    let [zero, one] = [0u8, 1].map(num_bigint::BigUint::from);
    for (n, chance) in [(1, &one), (2, &one), (3, &zero)] {
        plot.row(&[Datum::Word(n), Datum::Chance(chance, &one)]);
    }
    assert!(plot.chart("c", "", "").picture.starts_with("Points"));
}

#[test]
fn an_answer_for_two_numbers_is_a_grid() {
    let grid = chart(PlotKind::List, "k|n|works|chance", ["1|2|true|1/1", "1|4|false|1/2", "2|3|false|0/2"]);
    assert_eq!(legend(&grid), ["works: always", "works: sometimes", "works: never"]);
    let places = grid.layers.iter().map(|layer| match &layer.marks {
        Marks::Points(points, ..) => points.clone(),
        _ => panic!(),
    });
    assert_eq!(Vec::from_iter(places), [[(2.0, 1.0)], [(4.0, 1.0)], [(3.0, 2.0)]]);
    assert!(grid.caption.ends_with("A place with no mark was not tried."));
    assert!(!chart(PlotKind::List, "k|n|works", ["1|2|true", "2|4000|false"]).picture.contains("grid"));
}

#[test]
fn a_level_chance_is_named_once() {
    let level = chart(PlotKind::List, "n|chance", ["1|1/3", "2|1/3", "3|1/3"]);
    assert!(matches!(&level.layers.last().unwrap().marks, Marks::Notes(notes) if notes.len() == 1));
    assert!(level.picture.ends_with("Every value is 1/3."));
}

#[test]
fn never_and_always_are_left_to_the_axis() {
    let mixed = chart(PlotKind::List, "n|chance", ["1|1/1", "2|1/3", "3|0/1"]);
    assert!(matches!(&mixed.layers.last().unwrap().marks, Marks::Notes(notes) if notes.len() == 1));
}

#[test]
fn a_smooth_list_is_a_line_and_a_jumpy_one_is_points() {
    let squares = chart(PlotKind::List, "n|square", (1..=50).map(|n| format!("{n}|{}", n * n)));
    let expected =
        "square against n. The table has 50 rows. Lines show square against n. The values run from 1 to 2,500.";
    assert_eq!(squares.alt(), expected);
    let residues = chart(PlotKind::List, "n|r", (1..=50).map(|n| format!("{n}|{}", n / 2 * 7 % 17)));
    assert!(
        matches!(&residues.layers[..], [layer] if matches!(&layer.marks, Marks::Points(points, ..) if points.len() == 50))
    );
}

#[test]
fn records_are_steps() {
    let records = chart(PlotKind::Records, "cards|order", ["2|1", "4|2", "6|4"]);
    let Marks::Lines(lines, _) = &records.layers[0].marks else { panic!() };
    assert_eq!(lines[0], [(2.0, 1.0), (4.0, 1.0), (4.0, 2.0), (6.0, 2.0), (6.0, 4.0)]);
}

#[test]
fn a_leading_column_names_the_series_and_further_results_are_series_too() {
    for last in [9, 9000] {
        let rows = [7, 10].into_iter().flat_map(|base| (1..last).map(move |n| format!("{base}|{n}|{}", n * base)));
        assert_eq!(legend(&chart(PlotKind::List, "base|n|v", rows)), ["base = 7", "base = 10"]);
    }
    let rows = (1..99).flat_map(|n| [7, 10].map(|base| format!("{n}|{base}|{}", n * base)));
    assert_eq!(legend(&chart(PlotKind::List, "n|base|v", rows)), ["base = 7", "base = 10"]);
    assert_eq!(legend(&chart(PlotKind::List, "shuffle|n|v", ["out|52|8", "in|52|52"])), ["out", "in"]);
    assert_eq!(legend(&chart(PlotKind::List, "n|a|b", ["1|2|3", "2|4|6"])), ["a", "b"]);
}

#[test]
fn a_tally_of_chances_shows_fractions() {
    let tally = chart(PlotKind::Tally, "reds|chance", ["0|2/11", "1|9/11"]);
    assert_eq!(ticks(&tally.y), ["0", "1/4", "1/2", "3/4", "1"]);
    assert!(tally.drawings().iter().all(|drawing| drawing.svg.contains("\n9/11\n")));
}

#[test]
fn a_long_tally_loses_no_count() {
    let tally = chart(PlotKind::Tally, "n|count", (-9000..9000).map(|n| format!("{n}|2")));
    let Marks::Cells(bars) = &tally.layers[0].marks else { panic!() };
    assert!(bars.len() <= 128 && tally.caption.contains("256 values"));
    assert_eq!(bars.iter().map(|[_, top]| top.1).sum::<f64>(), 36_000.0);
}

#[test]
fn a_tally_of_names_shows_the_commonest_in_order() {
    let tally = chart(PlotKind::Tally, "cycle|count", (1..=5000).map(|n| format!("[{n}]|{}", n % 200)));
    assert_eq!(ticks(&tally.y)[22..], ["[399]", "[199]"]);
    assert!(tally.caption.contains("Only the 24 largest"));
}

#[test]
fn one_outlier_in_a_million_rows_is_drawn() {
    let mut plot = Plot::new(PlotKind::List, &["n", "v"]);
    let far = -BigInt::from(10).pow(500);
    for n in 0..1_000_000 {
        plot.row(&[Datum::Word(n), if n == 777_777 { Datum::Big(&far) } else { Datum::Word(n % 1000) }]);
    }
    let chart = plot.chart("t", "", "");
    let Marks::Cells(lightest) = &chart.layers[0].marks else { panic!() };
    assert!(
        matches!(lightest[..], [[(left, bottom), (right, _)]] if (left..right).contains(&0.777_777) && bottom < -99.0)
    );
    assert!(chart.svg().len() < 100_000);
}

#[test]
fn users_text_stays_text() {
    let mut plot = Plot::new(PlotKind::Tally, &["<b>&", "\u{1}\u{ffff}"]);
    plot.row(&[Datum::Text("</text><script>"), Datum::Word(1)]);
    for drawing in plot.chart("t", "<script>\0", &"]]> ".repeat(9999)).drawings() {
        assert!(!drawing.svg.contains(['\0', '\u{1}', '\u{ffff}']) && !drawing.svg.contains("<script"));
        assert!(drawing.svg.contains("&lt;b&gt;&amp;") && drawing.height < 1100);
    }
}

fn cell() -> impl Strategy<Value = String> {
    let huge = format!("-1{}", "0".repeat(400));
    let odd =
        ["true", "no", "1/3", "0/5", "[1, 2]", "", "9223372036854775807", "-9223372036854775808", &huge, &huge[1..]];
    prop_oneof![(-3..9i64).prop_map(|n| n.to_string()), prop::sample::select(odd.map(str::to_owned).to_vec())]
}

proptest! {
    #![proptest_config(crate::testing::seeded(60))]
    #[test]
    fn any_table_is_drawn_inside_its_frame(
        kind in prop::sample::select(&[PlotKind::List, PlotKind::Tally, PlotKind::Records]),
        columns in 1..5usize,
        cells in prop::collection::vec(cell(), 0..24),
        repeats in prop_oneof![9 => Just(1), 1 => Just(900)],
    ) {
        let rows = Vec::from_iter(cells.chunks_exact(columns).map(|row| row.join("|")));
        let chart = chart(kind, &["h"].repeat(columns).join("|"), rows.iter().cycle().take(rows.len() * repeats));
        for drawing in chart.drawings() {
            for (attribute, size) in [(" x=\"", drawing.width), ("cx=\"", drawing.width), (" y=\"", drawing.height), ("cy=\"", drawing.height)] {
                let places = drawing.svg.split(attribute).skip(1).map(|rest| rest.split('"').next().unwrap().parse::<u32>());
                prop_assert!(places.into_iter().all(|place| place.is_ok_and(|place| place <= size)), "{}", drawing.svg);
            }
        }
    }
}
