//! A ruling reaches every result that it concerns, wherever that comes in the
//! class.

use crate::support::{BY_SHARE, double, doubler};

#[test]
fn an_alarm_in_a_disputed_test_waits_though_the_test_is_passed() {
    let criteria = format!(
        "{BY_SHARE}, {{ id = 'behaviour', deduction = 2 }}, \
         {{ id = 'memory-safe', deduction = 3 }}"
    );
    let test = "# gridjudge transcript, format 2\nNumber: <<7>>\nTwice 14\n";
    let overflow = "{ volatile char *p = malloc(1); p[n - 6] = 1; }";
    let faults = [overflow, "n++;", "n++;", "n++;", "{}"];
    let mut desk = doubler(1, &criteria).with("task/generated/seven.txt", test);
    for (id, fault) in ["a", "b", "c", "d", "e"].into_iter().zip(faults) {
        let source = double(&format!("if (n == 7) {fault}"));
        desk = desk.with(&format!("up/{id}/main.c"), source);
    }
    desk.command("class task/ up --out out").assert().success();
    assert_eq!(
        desk.grades(),
        "a=7 provisional, b=8 provisional, c=8 provisional, d=8 provisional, \
         e=10"
    );
    desk.command("decide out keep").assert().success();
    assert_eq!(desk.grades(), "a=7, b=8, c=8, d=8, e=10");
}
