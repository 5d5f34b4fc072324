//! What a scenario's events say and do, in words and in JSON.

use serde_json::json;

use crate::*;

#[test]
fn speech_a_waking_and_a_new_goal_are_told() {
    let table = Table::open(&format!(
        r#"zones: [(name: "the hut", from: (4, 4), to: (5, 6))],
        events: [
            (when: Turn(1), then: [Says(who: "Radio", text: "Find the hut.")]),
            (when: Enters(who: ["Able"], zone: "hut"), then: [
                Says(who: "Able", text: "Empty."),
                Wake(who: ["Grey Tom"]),
                AddObjective(objective: Destroy(who: ["Grey Tom"])),
            ]),
        ],
        sides: [
            (name: "Army", squads: [(name: "Able", at: (2, 5), units: [{OKAFOR}])]),
            (name: "Monsters", creatures: [{}]),
        ]"#,
        WOLF.replace("dv: 0", "asleep: true"),
    ));
    let text = table.plain("move Okafor 4,5\n");
    for words in ["Radio: Find the hut.", "Okafor: Empty.", "Grey Tom wakes!", "New goal: Kill"] {
        assert_says(&text, words);
    }
    let answers = table.json("state\nmove Okafor 4,5\n");
    let radio = json!({"event": "said", "who": null, "speaker": "Radio", "text": "Find the hut."});
    assert_eq!(answers[0]["events"][0], radio);
    assert_eq!(figure(&answers[1], "Grey Tom")["stance"], "asleep");
    assert_eq!(
        answers[2]["events"].as_array().unwrap()[1..],
        [
            json!({"event": "said", "who": "Okafor", "speaker": "Okafor", "text": "Empty."}),
            json!({"event": "woke", "who": "Grey Tom"}),
            json!({"event": "objective", "side": "Army", "stage": "open", "task": "Kill Grey Tom"}),
        ]
    );
}
