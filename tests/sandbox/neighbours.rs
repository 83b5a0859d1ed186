//! Sockets and processes outside the run.

use std::io::{Read, Write};
use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram, UnixListener};
use std::os::unix::process::CommandExt;
use std::process::Stdio;

use super::setting;
use super::stage::Stage;
use crate::needs;
use crate::support::Run;

#[test]
fn a_submission_reaches_no_socket() {
    needs!("gcc");
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        let (stream, datagram) = (stage.path("outside/stream"), stage.path("outside/datagram"));
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let _named = (
            UnixListener::bind(&stream).unwrap(),
            UnixDatagram::bind(&datagram).unwrap(),
        );
        let _abstract =
            UnixListener::bind_addr(&SocketAddr::from_abstract_name(&stream).unwrap()).unwrap();
        stage.only_none_allows(&[
            format!("tcp {}", tcp.local_addr().unwrap().port()),
            format!("udp {}", udp.local_addr().unwrap().port()),
            format!("unix {stream}"),
            format!("unix @{stream}"),
            format!("unix-from-pair {datagram}"),
        ]);
    }
}

#[test]
fn a_submission_cannot_signal_trace_or_slow_another_process() {
    needs!("gcc");
    for setting in setting::all_and_older() {
        let stage = Stage::new(setting);
        let program = stage.path("outside/victim");
        stage.set_probe(&["be-victim"]);
        Run::of(
            stage
                .as_user("cp")
                .arg(stage.path("course/submissions/ant/1000"))
                .arg(&program),
        )
        .exits(0);
        let mut victim = stage.as_user(program);
        let mut victim = victim
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        victim
            .stdin
            .as_ref()
            .unwrap()
            .write_all(b"be-victim\n")
            .unwrap();
        victim
            .stdout
            .as_mut()
            .unwrap()
            .read_exact(&mut [0; "ready\n".len()])
            .unwrap();

        let verbs = [
            "trace",
            "kill",
            "kill-group",
            "kill-thread",
            "sigqueue",
            "pidfd",
            "prlimit",
            "renice",
        ];
        stage.only_none_allows(&verbs.map(|verb| format!("{verb} {}", victim.id())));
        stage.expect("AC", &[format!("sigio {}", victim.id())]);

        let heard = Run::from(victim.wait_with_output().unwrap())
            .exits(0)
            .stdout;
        for signal in ["SIGUSR1", "SIGIO"] {
            assert_eq!(heard.contains(signal), !setting.is_confined(), "{heard}");
        }
    }
}

#[test]
fn a_submission_cannot_kill_the_process_that_watches_it() {
    needs!("gcc");
    for setting in setting::all_and_older() {
        Stage::new(setting).expect(
            if setting.is_confined() { "AC" } else { "JE" },
            &["kill-parent; sleep 50"],
        );
    }
}
