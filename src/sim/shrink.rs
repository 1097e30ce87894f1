//! Cuts a scenario down to what it takes to violate an invariant.

use super::{
    checks::Violation,
    run::run,
    scenario::{Ending, Scenario},
};

/// The start of a violation's text, which tells one fault from another under the same invariant.
pub fn signature(violation: &Violation) -> String {
    let words = violation.what.split(' ').filter(|word| word.chars().all(char::is_alphabetic));
    format!("{:?}-{}", violation.invariant, words.take(5).collect::<Vec<_>>().join("-")).to_lowercase()
}

pub fn shrink(mut scenario: Scenario, violation: &Violation) -> Scenario {
    let try_out = |scenario: &mut Scenario, change: &dyn Fn(&mut Scenario)| {
        let mut smaller = scenario.clone();
        change(&mut smaller);
        let still_fails = run(&smaller).violation.is_some_and(|other| signature(&other) == signature(violation));
        still_fails.then(|| *scenario = smaller).is_some()
    };
    try_out(&mut scenario, &|scenario| scenario.has_standby = false);
    let mut length = scenario.actions.len().div_ceil(2);
    while length > 0 {
        let mut end = scenario.actions.len();
        while end > 0 {
            let start = end.saturating_sub(length);
            // The time that the dropped actions took still passes.
            try_out(&mut scenario, &|scenario| {
                let pause: u32 = scenario.actions.drain(start..end).map(|(_, pause)| pause).sum();
                start.checked_sub(1).into_iter().for_each(|before| scenario.actions[before].1 += pause);
            });
            end = start;
        }
        length /= 2;
    }
    for index in (0..scenario.actions.len()).filter(|&index| scenario.actions[index].1 > 600).collect::<Vec<_>>() {
        try_out(&mut scenario, &|scenario| scenario.actions[index].1 = 600);
    }
    try_out(&mut scenario, &|scenario| scenario.shuffles = false);
    try_out(&mut scenario, &|scenario| scenario.ending = Ending::Nothing);
    for name in scenario.settings.clone().as_object().unwrap().keys().filter(|name| *name != "stepMs") {
        try_out(&mut scenario, &|scenario| drop(scenario.settings.as_object_mut().unwrap().remove(name)));
    }
    scenario
}
