//! The three games, and what else protocol 2 adds to a room.

use serde_json::{Value, json};

use crate::support::{Client, Program, Server, X_WINS, fields, temp_database, token};

/// Connects and sends an opening of protocol 2, with a name and a token made from it.
async fn open(server: &Server, name: &str, mut opening: Value) -> (Client, Value) {
    opening["name"] = json!(name);
    opening["token"] = json!(token(name));
    let mut client = server.connect().await;
    let answer = client.ask(opening).await;
    (client, answer)
}

async fn start(server: &Server, mut create: Value) -> (Client, Client) {
    create["type"] = json!("create");
    let (mut ada, _) = open(server, "Ada", create).await;
    let (bo, _) =
        open(server, "Bo", json!({"type": "join", "room": ada.room(), "bot": true})).await;
    ada.next().await;
    (ada, bo)
}

fn move_to(state: &Value, point: &Value) -> Value {
    json!({"type": "move", "game": state["game"], "turn": state["moves"].as_array().unwrap().len(),
        "row": point[0], "col": point[1]})
}

#[tokio::test]
async fn each_game_is_played_to_its_end_from_legal_and_survives_a_kill() {
    for (variant, side) in [("classic", 3), ("vanishing", 3), ("ultimate", 9)] {
        let (_folder, file) = temp_database();
        let relay = Program::start(&file).await;
        let mut players = <[Client; 2]>::from(start(&relay, json!({"variant": variant})).await);
        let mut random = fastrand::Rng::with_seed(4);
        while let Some(point) = random.choice(players[0].state["legal"].as_array().unwrap()) {
            players[0].ask(move_to(&players[0].state, point)).await;
            players[1].next().await;
            players.reverse();
        }
        let end = &players[0].state;
        assert_eq!(fields(end, "phase variant"), json!(["finished", variant]));
        assert_eq!(end["board"].as_array().unwrap().len(), side);
        assert_eq!(end["boards"].as_str().map(str::len), (side == 9).then_some(9));
        let finished = format!(r#"relay_games_finished_total{{variant="{variant}"}}"#);
        assert_eq!(relay.metric(&finished).await, 1.0);
        relay.kill().await;
        let relay = Program::start(&file).await;
        let (_, stored) = open(&relay, "Ada", json!({"type": "resume", "room": end["room"]})).await;
        assert!(["moves", "board", "result"].iter().all(|field| stored[field] == end[field]));
        assert_eq!(stored["players"]["O"]["bot"], true);
    }
}

#[tokio::test]
async fn ultimate_refuses_in_the_documented_order() {
    let server = Server::start().await;
    let (mut ada, mut bo) = start(&server, json!({"variant": "ultimate"})).await;
    ada.ask(move_to(&ada.state, &json!([4, 4]))).await;
    let state = bo.next().await;
    for (point, code) in [([10, 1], "off_board"), ([4, 4], "cell_taken"), ([9, 9], "wrong_board")] {
        assert_eq!(bo.ask(move_to(&state, &json!(point))).await["code"], code);
    }
    let mut elsewhere = move_to(&state, &json!([1, 1]));
    elsewhere["room"] = json!("00000000");
    assert_eq!(bo.ask(elsewhere).await["code"], "stale");
    ada.hears_nothing().await;
}

#[tokio::test]
async fn protocol_is_accepted_and_ignored() {
    let server = Server::start().await;
    let (ada, _) = open(&server, "Ada", json!({"type": "create", "variant": "ultimate"})).await;
    for protocol in [json!(1), json!(2), json!("next"), json!(null)] {
        let watch = json!({"type": "watch", "room": ada.room(), "protocol": protocol});
        assert_eq!(server.connect().await.ask(watch).await["variant"], "ultimate");
    }
}

#[tokio::test]
async fn quick_match_pairs_like_with_like_and_alternates_if_both_ask() {
    let server = Server::start().await;
    let pair = async |name, variant: &str, bot: bool, alternate: bool| {
        let wish = json!({"type": "pair", "variant": variant, "bot": bot, "alternate": alternate});
        open(&server, name, wish).await.0
    };
    let mut waiters = [
        pair("A", "ultimate", false, true).await,
        pair("B", "ultimate", true, true).await,
        pair("C", "classic", false, false).await,
    ];
    assert_eq!(server.metric("relay_waiting").await, 3.0);
    let guests = [
        tokio::join!(pair("D", "ultimate", false, true), waiters[0].answer_call()).0,
        tokio::join!(pair("E", "ultimate", true, false), waiters[1].answer_call()).0,
        tokio::join!(pair("F", "classic", false, true), waiters[2].answer_call()).0,
    ];
    assert!(waiters.iter().zip(&guests).all(|(waiter, guest)| waiter.room() == guest.room()));
    assert_eq!(guests.map(|guest| guest.state["alternate"] == true), [true, false, false]);
}

#[tokio::test]
async fn the_host_of_one_match_takes_any_caller_who_will_play_its_game() {
    let server =
        Server::with(|config| config.single_match = Some(tictactoe_core::rules::Variant::Ultimate))
            .await;
    let hosted = json!({"type": "pair", "variant": "ultimate", "seat": "O", "alternate": true});
    let (mut host, _) = open(&server, "Host", hosted).await;
    let (_, refusal) = open(&server, "Ada", json!({"type": "pair", "variant": "classic"})).await;
    assert_eq!(refusal["message"], "This host is waiting to play ultimate.");
    assert_eq!(open(&server, "Cy", json!({"type": "host"})).await.1["code"], "room_full");
    let bot = open(&server, "Bot", json!({"type": "pair", "bot": true}));
    let ((_, state), ()) = tokio::join!(bot, host.answer_call());
    assert_eq!(fields(&state, "phase variant alternate"), json!(["playing", "ultimate", true]));
}

#[tokio::test]
async fn a_game_can_be_resigned() {
    let server = Server::start().await;
    let resign = json!({"type": "resign", "game": 1});
    let (mut ada, mut bo) = server.ada_and_bo().await;
    for _ in 0..2 {
        let state = bo.ask(resign.clone()).await;
        let seen = json!([state["result"], state["ending"], state["players"]["X"]["wins"]]);
        assert_eq!(seen, json!(["X", "resigned", 1]));
    }
    assert_eq!(ada.next().await["ending"], "resigned");
}

#[tokio::test]
async fn an_accepted_offer_leads_the_same_tokens_to_a_new_room() {
    let (_folder, file) = temp_database();
    let relay = Program::start(&file).await;
    let (mut ada, mut bo) = start(&relay, json!({"move_seconds": 600})).await;
    ada.play(&mut bo, X_WINS).await;
    let offer = json!({"type": "offer", "game": 1, "variant": "ultimate"});
    let old = ada.room();
    ada.ask(offer.clone()).await;
    assert_eq!(bo.next().await["players"]["X"]["offer"], "ultimate");
    let (mut watcher, _) = open(&relay, "Cy", json!({"type": "watch", "room": old})).await;
    assert_eq!(watcher.ask(offer.clone()).await["code"], "not_seated");
    let next = bo.ask(offer.clone()).await["next"].clone();
    assert_eq!(bo.ask(offer).await["next"], next);
    assert_eq!(fields(&watcher.next().await, "next phase"), json!([next, "ended"]));
    relay.kill().await;

    let relay = Program::start(&file).await;
    assert_eq!(open(&relay, "Ada", json!({"type": "resume", "room": old})).await.1["next"], next);
    let (_, refusal) = open(&relay, "Cy", json!({"type": "join", "room": next})).await;
    assert_eq!(refusal["code"], "room_full");
    let (_, state) = open(&relay, "Bo", json!({"type": "resume", "room": next})).await;
    assert_eq!(fields(&state, "you variant move_seconds"), json!(["O", "ultimate", 600]));
    assert_eq!(state["players"]["O"]["bot"], true);
}

#[tokio::test]
async fn a_reaction_reaches_the_whole_room_and_is_not_stored() {
    let server = Server::start().await;
    let (mut ada, mut bo) = start(&server, json!({})).await;
    let mut watcher = server.connect().await;
    watcher.watch(ada.room()).await;
    let commits = server.metric("relay_commit_seconds_count").await;
    let react = json!({"type": "react", "reaction": "good_move"});
    let told = json!({"type": "reaction", "by": "X", "reaction": "good_move"});
    assert_eq!(ada.ask(react.clone()).await, told);
    assert_eq!(bo.next().await, told);
    assert_eq!(watcher.next().await, told);
    assert_eq!(watcher.ask(react).await["code"], "not_seated");
    assert_eq!(ada.ask(json!({"type": "react", "reaction": "<b>"})).await["code"], "bad_message");
    assert_eq!(server.metric("relay_commit_seconds_count").await, commits);
}

#[cfg(unix)]
#[tokio::test]
async fn time_stands_still_while_the_relay_is_suspended() {
    let relay = Program::start(":memory:").await;
    let (mut ada, _bo) = start(&relay, json!({"move_seconds": 600})).await;
    let pid = relay.pid();
    let began = std::time::Instant::now();
    let suspend = format!("kill -STOP {pid}; sleep 2; kill -CONT {pid}");
    assert!(std::process::Command::new("sh").args(["-c", &suspend]).status().unwrap().success());
    let resume = json!({"type": "resume", "room": ada.room(), "token": token("Ada")});
    let used = 600_000 - ada.ask(resume).await["ms_left"].as_u64().unwrap();
    assert!(u128::from(used) + 1_000 < began.elapsed().as_millis(), "{used} ms were counted");
}

#[tokio::test]
async fn a_tournament_runs_over_real_sockets() {
    let server = Server::start().await;
    let (mut host, lobby) = open(&server, "Host", json!({"type": "host", "seconds": 600})).await;
    let join = json!({"type": "join", "room": lobby["room"]});
    let (mut ada, _) = open(&server, "Ada", join.clone()).await;
    let _bo = open(&server, "Bo", join).await;
    host.send(json!({"type": "start"})).await;
    while ada.next().await["type"] != "state" {}
    assert_eq!(server.metric("relay_tournaments_running").await, 1.0);
    ada.send(json!({"type": "resign", "room": ada.room(), "game": 1})).await;
    while host.next().await["standings"][0]["points"] != 2 {}
}

#[tokio::test]
async fn an_entrant_whose_link_has_stalled_is_not_paired_until_it_is_back() {
    let stall_after = std::time::Duration::from_millis(1_000);
    let server = Server::with(|config| config.limits.stall_after = stall_after).await;
    let (mut host, lobby) = open(&server, "Host", json!({"type": "host"})).await;
    let join = json!({"type": "join", "room": lobby["room"]});
    // Ada reads nothing, and so answers no ping.
    let (mut ada, _) = open(&server, "Ada", join.clone()).await;
    while host.next().await["standings"][0]["away"] != true {}
    host.send(json!({"type": "start"})).await;
    while host.next().await["phase"] != "running" {}
    let (mut bo, _) = open(&server, "Bo", join).await;
    // An update goes out after the pairing, so the first that has Bo would also have their game.
    let mut update = host.next().await;
    while update["entrants"] != 2 {
        update = host.next().await;
    }
    assert_eq!(update["standings"][1]["status"], "waiting");
    ada.send(json!({"type": "ping"})).await;
    tokio::join!(async { while ada.next().await["type"] != "state" {} }, async {
        while bo.next().await["type"] != "state" {}
    });
}
