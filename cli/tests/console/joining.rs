//! `tictactoe join`.

use std::sync::Arc;

use rcgen::{BasicConstraints, CertificateParams, IsCa, KeyPair};
use rustls::ServerConfig;
use rustls::crypto::ring;
use rustls::pki_types::PrivateKeyDer;
use serde_json::json;
use tempfile::NamedTempFile;
use tokio_rustls::TlsAcceptor;

use crate::support::{self, Program, Proxy, RawClient, Server, stats};

/// A new self-signed certificate for 127.0.0.1: a server's side of it, and its PEM file.
fn certificate(is_ca: IsCa) -> (TlsAcceptor, NamedTempFile) {
    let mut params = CertificateParams::new(["127.0.0.1".to_owned()]).unwrap();
    params.is_ca = is_ca;
    let key = KeyPair::generate().unwrap();
    let issued = params.self_signed(&key).unwrap();
    let key = PrivateKeyDer::Pkcs8(key.serialize_der().into());
    #[expect(deprecated, reason = "ring is the provider that the console is built with")]
    let config = ServerConfig::builder_with_provider(ring::default_provider().into());
    let config = config.with_safe_default_protocol_versions().unwrap().with_no_client_auth();
    let config = config.with_single_cert(vec![issued.der().clone()], key).unwrap();
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, issued.pem()).unwrap();
    (Arc::new(config).into(), file)
}

fn join_trusting(link: &str, trusted: Option<&NamedTempFile>) -> Program {
    let mut command = Program::command("join --name Ada");
    command.arg(link).env_remove("SSL_CERT_FILE").env_remove("SSL_CERT_DIR");
    command.envs(trusted.map(|file| ("SSL_CERT_FILE", file.path())));
    Program::spawn(command)
}

#[test]
fn a_guest_under_a_sub_path_plays_o_and_opens_alternate_games() {
    let relay = Server::relay();
    let proxy = Proxy::start(relay.port, "/games/ttt", None);
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create", "alternate": true}));
    let link = format!("http://127.0.0.1:{}/games/ttt/#room={}", proxy.port(), room.to_lowercase());
    let mut ada = Program::start(&format!("join {link}"));
    ada.types("Ada\n2 1\n2 2\n3 3\n").expect("You are O, against Bo.");
    bo.plays(&[[1, 1], [1, 2], [1, 3]]);
    ada.expect("Bo wins.\nWaiting for Bo to decide whether to play again.");

    bo.send(json!({"type": "replay", "game": 1, "answer": "Play Again"}));
    ada.expect("Game 2 has begun.");
    ada.expect("You played row 3, column 3.");
    bo.send(json!({"type": "replay", "answer": "Fun Times"}));
    ada.ends_with(&stats("Ada", "Ada", [2, 0, 1, 0]));
}

#[test]
fn a_guest_in_the_seat_of_x_decides_whether_to_play_again() {
    let relay = Server::relay();
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create", "seat": "O"}));
    let link = format!("http://127.0.0.1:{}#room={room}", relay.port);
    let mut ada = Program::start(&format!("join {link} --name Ada"));
    ada.types("1 1\n1 2\n1 3\nn\n");
    bo.plays(&[[2, 1], [2, 2]]);
    ada.expect("You win!\nPlay again? (y/n) ");
    ada.ends_with(&stats("Ada", "Ada", [1, 1, 0, 0]));
}

#[test]
fn https_works_only_with_a_trusted_certificate() {
    let relay = Server::relay();
    let (tls, its_own) = certificate(IsCa::NoCa);
    let proxy = Proxy::start(relay.port, "/ttt", Some(tls));
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
    let link = format!("https://127.0.0.1:{}/ttt/#room={room}", proxy.port());

    for trusted in [None, Some(&certificate(IsCa::NoCa).1)] {
        let output = join_trusting(&link, trusted).exits(1);
        assert!(output.contains("its certificate is not trusted: it is self-signed"), "{output}");
    }
    let mut ada = join_trusting(&link, Some(&its_own));
    bo.plays(&[[1, 1]]);
    ada.types("2 2\n").expect("You played row 2, column 2.");
}

#[test]
fn a_link_that_leads_to_no_seat_fails_with_the_reason() {
    let relay = Server::relay();
    let proxy = Proxy::start(relay.port, "/ttt", None);
    let (_bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
    let join = |rest: &str| {
        Program::start(&format!("join http://127.0.0.1:{}/{rest} --name Ada", proxy.port()))
    };
    let mut first = join(&format!("ttt/#room={room}"));
    first.expect("You are O");

    for (rest, reason) in [
        (format!("ttt/#room={room}"), "This room has no free seat."),
        ("ttt/#room=K7QM2XAB".into(), "There is no such room."),
        (format!("chess/#room={room}"), "no game is there (HTTP 404 Not Found)"),
    ] {
        let output = join(&rest).exits(1);
        assert!(output.contains(reason) && !output.contains("Player:"), "{output}");
    }
}

/// This is what `openssl req -x509` makes unless it is told otherwise.
#[test]
fn a_self_signed_authority_is_explained_since_naming_its_file_does_not_help() {
    let (tls, its_own) = certificate(IsCa::Ca(BasicConstraints::Unconstrained));
    let relay = Server::relay();
    let proxy = Proxy::start(relay.port, "", Some(tls));
    let link = format!("https://127.0.0.1:{}/#room=K7QM2XAB", proxy.port());
    let output = join_trusting(&link, Some(&its_own)).exits(1);
    assert!(output.contains("self-signed") && output.contains("CA:FALSE"), "{output}");
}

#[test]
fn a_redirect_is_followed_only_to_https() {
    let (tls, its_own) = certificate(IsCa::NoCa);
    for path in ["/v1.0/ws", "/v1.0/"] {
        let relay = Server::relay();
        let proxy = Proxy::start(relay.port, "/v1.0", Some(tls.clone()));
        let front = Server::redirect(format!("https://127.0.0.1:{}{path}", proxy.port()));
        let (_bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
        join_trusting(&support::link(front.port, &room), Some(&its_own)).expect("You are O");

        let insecure = Server::redirect(format!("http://127.0.0.1:{}/ws", relay.port));
        let output = join_trusting(&support::link(insecure.port, &room), None).exits(1);
        assert!(output.contains("redirects to an address that is not https"), "{output}");
    }
}

#[test]
fn a_link_opens_its_room_however_it_was_pasted() {
    let wide = |code: &str| -> String {
        code.chars().map(|c| char::from_u32(u32::from(c) + 0xFEE0).unwrap()).collect()
    };
    for form in [
        "PAGE#room=CODE.",
        "(PAGE#room=CODE)",
        "Play me: PAGE#room=CODE and be quick",
        "PAGE%23room=CODE",
        "PAGE#room=WIDE",
        "PAGE#room=DASHED",
        "WIDE",
        "DASHED",
    ] {
        let relay = Server::relay();
        let (_bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
        let pasted = form
            .replace("PAGE", &format!("http://127.0.0.1:{}/", relay.port))
            .replace("DASHED", &format!("{}–{}", &room[..4], &room[4..]))
            .replace("CODE", &room)
            .replace("WIDE", &wide(&room));
        let mut ada = join_trusting(&pasted, None);
        if !form.contains("PAGE") {
            ada.types(format!("127.0.0.1:{}\n", relay.port)).expect("Host [127.0.0.1]: ");
        }
        ada.expect("You are O, against Bo.");
    }
}

#[test]
fn a_private_link_takes_over_a_seat_in_the_middle_of_a_game() {
    let relay = Server::relay();
    let (mut bo, room) = RawClient::open(relay.port, json!({"type": "create"}));
    let link = support::link(relay.port, &room);
    let mut ada = Program::start(&format!("join {link} --name Ada"));
    ada.types("1 1\n");
    bo.plays(&[[2, 2]]);
    ada.expect("You played row 1, column 1.");

    let mut moved = Program::start(&format!("join {link}&seat={}", RawClient::TOKEN));
    moved.expect("You are X, against Ada.");
    moved.types("3 3\n").expect("Ada played row 1, column 1.");
    ada.expect("Bo played row 3, column 3.");
    let output = ada.end_input().exits(0) + &moved.ends_with(&stats("Bo", "Bo", [1, 0, 0, 0]));
    assert!(!output.contains(RawClient::TOKEN) && !output.contains("Name:"), "{output}");
}

#[test]
fn a_code_is_found_among_the_words_that_were_pasted_with_it() {
    let relay = Server::relay();
    let mut host = Program::start(&format!("invite --name Ada --host 127.0.0.1:{}", relay.port));
    host.expect("#room=");
    let code = host.expect("\n");
    let (front, back) = code.trim().split_at(4);
    let pasted = format!("join Room code {front} {back} --name Bo --host 127.0.0.1:{}", relay.port);
    Program::start(&pasted).expect("You are O, against Ada.");
}
