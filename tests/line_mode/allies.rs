//! Two allies at one keyboard, and what they have to look after.

use serde_json::json;

use crate::*;

fn park() -> Table {
    let table = Table::open("").with("--human Army,Keepers");
    std::fs::write(table.path("trial.ron"), include_str!("../support/park.ron")).unwrap();
    table
}

#[test]
fn the_seat_passes_between_allies_with_no_curtain() {
    let output = park().plain("end\n");
    assert_says(&output, "Over to Keepers.");
    assert_says(&output, "Keepers to play");
    assert!(!output.contains("Press Enter"), "{output}");
    assert_eq!(park().last("end\nstate\n")["allies"], json!(["Army"]));
}

#[test]
fn a_civilian_takes_no_orders_and_says_whom_it_follows() {
    assert_eq!(park().last("move visitor1 18,5\n")["code"], "takes_no_orders");
    let state = park().last("move Able 17,5\nend\nend\nstate\n");
    assert_eq!(figure(&state, "visitor1")["follows"], "Able");
}

#[test]
fn the_odds_of_a_cone_name_the_others_in_it_and_the_fire() {
    assert_eq!(park().last("end\nodds Okafor doe\n")["also_caught"], json!(["buck"]));
    assert_says(&park().plain("end\nodds Okafor doe\n"), "It sets the ground alight.");
}
