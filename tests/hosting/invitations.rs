//! The codes, and the lines that carry them.

use std::collections::BTreeSet;
use std::net::IpAddr;

use monster_hunt::host::lines_to_paste;
use monster_hunt::store::hosting::Code;

#[test]
fn a_code_is_twenty_letters_of_five_bits() {
    let codes: BTreeSet<_> = (0..2_000).map(|_| Code::fresh().to_string()).collect();
    assert!(codes.len() == 2_000 && codes.iter().all(|code| code.len() == 20));
    for place in 0..20 {
        let letters: BTreeSet<_> = codes.iter().map(|code| code.as_bytes()[place]).collect();
        assert_eq!(letters.len(), 32);
    }
}

#[test]
fn the_lines_give_the_addresses_at_which_a_guest_could_connect() {
    let code = Code::fresh();
    let lines = |listening: &str, own: &str| {
        let own: Vec<IpAddr> = own.split(' ').map(|it| it.parse().unwrap()).collect();
        let lines = lines_to_paste(listening.parse().unwrap(), &own, &code);
        lines.join(" ").replace(&format!("ssh -p 2222 {code}@"), "")
    };
    let own = "127.0.0.1 ::1 2001:db8::5 fe80::1 169.254.0.9 192.0.2.20";
    assert_eq!(lines("[::]:2222", own), "192.0.2.20 2001:db8::5");
    assert_eq!(lines("0.0.0.0:2222", own), "192.0.2.20");
    assert_eq!(lines("127.0.0.1:2222", own), "127.0.0.1");
    assert_eq!(lines("[::]:2222", "::1 127.0.0.1"), "127.0.0.1");
}
