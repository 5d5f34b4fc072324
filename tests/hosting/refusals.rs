//! What a guest or a stranger cannot do.

use std::io::{self, Read, Write};
use std::net::TcpStream;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::{UnixListener, UnixStream};
use std::sync::mpsc::{self, SyncSender};

use monster_hunt::engine::model::Order;
use monster_hunt::host::limits;
use monster_hunt::tui::battle::HostedScreen;
use monster_hunt::tui::{self, GuestTerminal};

use crate::pty::PATIENCE;
use crate::secrecy::room;
use crate::{Server, Talk, assert_says, home, program, terminal};

#[test]
fn only_a_whole_code_lets_anyone_in() {
    let home = home();
    let server = Server::refereeing(&home);
    let code = server.code("Monsters");
    for wrong in ["root", &code[..19], &format!("{code}a"), &format!("0{}", &code[1..])] {
        let output = server.visit("", wrong, "json", "state\n");
        assert_says(&output.stderr, "Permission denied");
        assert!(output.stdout.is_empty());
    }
    assert_says(server.visit("", &code.to_uppercase(), "json", "").stdout, "\"Duel\"");
}

#[test]
fn a_mistyped_invitation_is_told_so_and_asked_for_no_password() {
    let home = home();
    let server = Server::refereeing(&home);
    let words = server.words("", &server.code("Monsters")[1..], "");
    let as_usual =
        |word: &String| word.replace("BatchMode=yes", "BatchMode=no").replace("=ERROR", "=INFO");
    let mut guest = terminal(&home, &Vec::from_iter(words.iter().map(as_usual)), 200, 24);
    guest.wait_for("That is not an invitation").wait_for("Permission denied");
    assert_eq!(guest.finish(), 255);
    assert!(!guest.text().contains("password:"));
}

#[test]
fn a_guest_has_no_shell_file_or_forwarding() {
    let home = home();
    let server = Server::refereeing(&home);
    let own = format!("127.0.0.1:{}", server.port());
    let socket = home.path().join("socket");
    let remote = |from: &str| format!("-N -o ExitOnForwardFailure=yes -R {from}:{own}");
    let requests = [
        (String::new(), "touch made", "has no shell"),
        (String::new(), "scp -t made", "has no shell"),
        ("-s".into(), "sftp", "subsystem request failed"),
        (format!("-W {own}"), "", "forwarding failed"),
        (remote("127.0.0.1:0"), "", "forwarding failed"),
        (remote(socket.to_str().unwrap()), "", "forwarding failed"),
    ];
    for (flags, command, refusal) in requests {
        let output = server.visit(&flags, server.code("Monsters"), command, "");
        assert_says(&output.stderr, refusal);
        assert!(!output.status.success() && output.stdout.is_empty(), "{flags} {command}");
    }
    let mut guest = server.guest("Monsters");
    guest.next();
    for line in ["save made", "SAVE! made"] {
        assert_eq!(guest.ask(line)["code"], "not_allowed");
    }
    assert!(!home.path().join("made").exists() && !socket.exists());
}

#[test]
fn a_guest_cannot_reach_a_socket_of_the_hosts() {
    let home = home();
    let server = Server::refereeing(&home);
    let [near, far] = ["near", "far"].map(|name| home.path().join(name));
    let listener = UnixListener::bind(&far).unwrap();
    let flags = format!("-L {}:{}", near.display(), far.display());
    let mut guest = Talk::to(server.ssh(&flags, server.code("Monsters"), "json"));
    guest.next();
    let mut tunnel = UnixStream::connect(near).unwrap();
    tunnel.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(tunnel.read(&mut [0]).unwrap(), 0);
    listener.set_nonblocking(true).unwrap();
    assert!(listener.accept().is_err());
}

#[test]
fn a_connection_has_one_channel() {
    let home = home();
    let server = Server::refereeing(&home);
    let shared = format!("-S {}", home.path().join("shared").display());
    let mut first = Talk::to(server.ssh(&format!("-M {shared}"), server.code("Monsters"), "json"));
    first.next();
    // It has no invitation of its own to fall back on.
    let second = server.visit(&shared, "nobody", "json", "state\n");
    assert_says(&second.stderr, "Session open refused");
    assert!(second.stdout.is_empty());
    assert_eq!(first.ask("state")["ok"], true);
}

#[test]
fn a_guests_display_and_agent_are_never_opened() {
    let home = home();
    let server = Server::refereeing(&home);
    let socket = home.path().join("agent");
    let words = server.words("-v -A -Y -o XAuthLocation=none", server.code("Monsters"), "json");
    let agent = format!("IdentityAgent={}", socket.display());
    // An empty agent of the test's own, which lasts as long as the client.
    let mut ssh = assert_cmd::Command::new("ssh-agent");
    ssh.arg("-a")
        .arg(&socket)
        .args(words.iter().map(|it| it.replace("IdentityAgent=none", &agent)));
    let output = ssh.env("DISPLAY", ":97").timeout(PATIENCE).write_stdin("").output().unwrap();
    assert_says(&output.stdout, "\"Duel\"");
    assert_says(&output.stderr, "X11 forwarding request failed");
    assert_says(&output.stderr, "Requesting authentication agent forwarding");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("client_input_channel_open"));
}

#[test]
fn the_secrets_are_for_their_owner_and_in_no_save() {
    let home = home();
    let server = Server::refereeing(&home);
    let files = |folder| std::fs::read_dir(home.path().join(folder)).unwrap().map(Result::unwrap);
    let modes: Vec<_> =
        files("host").map(|it| it.metadata().unwrap().permissions().mode() & 0o777).collect();
    assert_eq!(modes, [0o600, 0o600]);
    let saves: String =
        files("saves").map(|it| std::fs::read_to_string(it.path()).unwrap()).collect();
    assert_says(&saves, "secret_dice: true");
    assert!(
        ![server.code("Army"), server.code("Monsters"), "PRIVATE KEY"]
            .iter()
            .any(|it| saves.contains(it))
    );
}

#[test]
fn strangers_who_wait_or_talk_nonsense_keep_nobody_out() {
    let home = home();
    let server = Server::refereeing(&home);
    let connect = |_| {
        let mut stranger = TcpStream::connect(("127.0.0.1", server.port())).unwrap();
        stranger.set_read_timeout(Some(PATIENCE)).unwrap();
        stranger.read_exact(&mut [0; 4]).unwrap();
        stranger
    };
    let mut strangers: Vec<_> = (0..limits::STRANGERS + 10).map(connect).collect();
    strangers[20].write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    strangers[21].write_all(b"SSH-2.0-x\r\n\xff\xff\xff\xff\x00\x01").unwrap();
    assert_eq!(server.guest("Monsters").next()["side"], "Monsters");
    strangers[0].read_to_end(&mut Vec::new()).expect("the oldest has been pushed out");
}

#[test]
fn a_guest_who_stops_reading_holds_nobody_up() {
    let home = home();
    let server = Server::refereeing(&home);
    let (mut army, mut monsters) = (server.guest("Army"), server.guest("Monsters"));
    monsters.next();
    monsters.send("concede").next();
    army.next();
    // The answers are several times what the client and every queue can hold.
    monsters.send(&"help\n".repeat(4_000));
    for _ in 0..50 {
        assert_eq!(army.ask("state")["winner"], "Army");
    }
    assert_eq!(server.guest("Monsters").next()["winner"], "Army");
}

/// A line that takes so many writes. At the next it says so, and waits until that is heard twice.
struct Stalling(usize, SyncSender<()>);

impl Write for Stalling {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0 = self.0.saturating_sub(1);
        if self.0 == 0 {
            self.1.send(()).and_then(|()| self.1.send(())).map_err(io::Error::other)?;
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_screen_that_cannot_be_sent_holds_nobody_up() {
    let ([army, monsters], (stalls, stalled)) = (room(2), mpsc::sync_channel(0));
    let ((_keys, input), output) = (mpsc::channel(), Stalling(2, stalls));
    let (size, variables, input) = ((80, 24).into(), Default::default(), input.into_iter());
    let terminal = GuestTerminal { size, variables, input, output };
    let screen = HostedScreen::for_a_guest(army);
    std::thread::spawn(move || tui::serve(screen, terminal, &mut Default::default()));
    stalled.recv_timeout(PATIENCE).unwrap();
    monsters.say("still there?").unwrap();
    monsters.seat().submit(Order::Concede).unwrap();
    assert!(monsters.ask_for_rematch());
}

#[test]
#[cfg(target_os = "linux")]
fn only_a_host_has_a_network_socket() {
    let has_one = |program: &Talk| {
        let folder = std::path::Path::new("/proc").join(program.child.id().to_string());
        let table = |name| std::fs::read_to_string(folder.join(name)).unwrap_or_default();
        let tables = ["net/tcp", "net/tcp6", "net/udp", "net/udp6"].map(table).concat();
        let inodes = tables.lines().filter_map(|line| line.split_whitespace().nth(9));
        let sockets: Vec<std::path::PathBuf> =
            inodes.map(|it| format!("socket:[{it}]").into()).collect();
        let files = std::fs::read_dir(folder.join("fd")).unwrap().flatten();
        files.filter_map(|it| it.path().read_link().ok()).any(|it| sockets.contains(&it))
    };
    let home = home();
    let mut alone = Talk::to(program(&home, "play duel.ron --json"));
    alone.next();
    assert!(!has_one(&alone) && !home.path().join("host").exists());
    assert!(has_one(&Server::refereeing(&home).host));
}

#[test]
fn nonsense_gets_one_answer_a_line() {
    let home = home();
    let server = Server::refereeing(&home);
    let input = [&b"\xff\x00\x1b[\n"[..], &[b'x'; 20_000], b"\nstate\n"].concat();
    let output = server.visit("", server.code("Monsters"), "json", input).stdout;
    let answer =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["code"].to_string();
    let codes: Vec<_> = str::from_utf8(&output).unwrap().lines().map(answer).collect();
    assert_eq!(codes, ["null", "\"unknown_command\"", "\"line_too_long\"", "null"]);
}

#[test]
fn a_host_that_cannot_start_says_why() {
    let home = home();
    let server = Server::refereeing(&home);
    let faults = [
        ("duel.ron --guests all", server.port(), "cannot listen on 127.0.0.1"),
        ("duel.ron --guests Navy", 0, "no side called \"Navy\""),
        ("duel.ron --guests Army --human Army", 0, "Army is named twice"),
        ("duel.ron", 0, "--guests all"),
    ];
    for (args, port, words) in faults {
        let output =
            program(&home, &format!("host {args} --listen 127.0.0.1:{port}")).output().unwrap();
        assert_says(&output.stderr, words);
        assert_eq!(output.status.code(), Some(1));
    }
}
