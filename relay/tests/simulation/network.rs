//! The network and the clock, which jumps to whatever happens next.

use std::collections::BTreeMap;

use fastrand::Rng;
use relay::simulation::SimulatedRelay;
use tictactoe_core::connection::{Connection, Effect, Event, Millis};
use tictactoe_core::protocol::{Opening, Reply, Request};

use crate::state_checker::StateChecker;

/// Faults stop here, and play must then finish by itself.
pub const FAULTS_END: Millis = 90_000;
const GIVE_UP_AT: Millis = 900_000;
/// How long the relay takes to drop a silent socket.
const DROP_AFTER: Millis = 30_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    cuts: u64,
    silences: u64,
    repeats: u64,
    restarts: u64,
    failed_writes: u64,
}

impl Faults {
    /// Checks that each fault happened, so that no test passes on a network that never failed.
    pub fn assert_each_over(self, least: u64) {
        let Faults { cuts, silences, repeats, restarts, failed_writes } = self;
        let counts = [cuts, silences, repeats, restarts, failed_writes];
        assert!(counts.iter().all(|&count| count > least), "{self:?}");
    }
}

enum Planned {
    AtRelay(u64, String),
    RelayNoticesClose(u64),
    AtClient(u64, Event),
    Restart,
    Fault,
}

struct Socket {
    owner: usize,
    dead: bool,
    /// When the latest message arrives at the relay, and at the client. TCP keeps them in order.
    arrivals: [Millis; 2],
}

pub struct Network<'a> {
    seed: u64,
    pub random: Rng,
    pub now: Millis,
    pub clients: Vec<Connection>,
    pub checker: StateChecker,
    relay: SimulatedRelay,
    is_down: bool,
    queue: BTreeMap<(Millis, u64), Planned>,
    planned: u64,
    sockets: BTreeMap<u64, Socket>,
    /// The socket that each client is using.
    current: BTreeMap<usize, u64>,
    faults: &'a mut Faults,
}

impl<'a> Network<'a> {
    pub fn new(seed: u64, faults: &'a mut Faults) -> Network<'a> {
        Network {
            seed,
            random: Rng::with_seed(seed),
            now: 0,
            clients: Vec::new(),
            checker: StateChecker::default(),
            relay: SimulatedRelay::new(seed),
            is_down: false,
            queue: BTreeMap::from([((0, 0), Planned::Fault)]),
            planned: 0,
            sockets: BTreeMap::new(),
            current: BTreeMap::new(),
            faults,
        }
    }

    pub fn add_client(&mut self, opening: Opening) {
        let (client, effects) = Connection::start(opening, self.random.u64(..), self.now);
        self.clients.push(client);
        self.carry_out(self.clients.len() - 1, effects);
    }

    /// Lets up to `longest` milliseconds pass.
    pub fn wait(&mut self, longest: Millis) {
        let until = self.now + self.random.u64(1..longest);
        assert!(until < GIVE_UP_AT, "play never ended");
        while self.now < until {
            let planned = self.queue.first_key_value().map(|(key, _)| key.0);
            let relay = if self.is_down { None } else { self.relay.deadline() };
            let clients = self.clients.iter().filter_map(Connection::deadline);
            self.now = clients.chain(planned).chain(relay).fold(until, Millis::min).max(self.now);
            if planned == Some(self.now) {
                let (_, event) = self.queue.pop_first().unwrap();
                self.run(event);
            } else if relay.is_some_and(|at| at <= self.now) {
                self.relay.tick(self.now);
            } else {
                (0..self.clients.len()).for_each(|client| self.deliver(client, Event::Tick));
            }
            self.forward_replies();
        }
    }

    pub fn carry_out(&mut self, client: usize, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Connect => self.connect(client),
                Effect::Disconnect => self.disconnect(client),
                Effect::Send(text) => {
                    let socket = self.current[&client];
                    let repeats = u64::from(self.chance(15));
                    self.faults.repeats += repeats;
                    for _ in 0..=repeats {
                        self.transmit(socket, 0, Planned::AtRelay(socket, text.clone()));
                    }
                }
                _ => {}
            }
        }
    }

    /// Restarts the relay and returns its answer to an opening, which shows what it has stored.
    pub fn ask_after_restart(&mut self, opening: Opening) -> Reply {
        self.relay.restart(self.now);
        let id = self.relay.connect(self.now);
        self.relay.receive(id, &Request::Open(opening).to_json(), self.now);
        let reply = Reply::parse(&self.relay.take_sent().remove(0).1.unwrap()).unwrap();
        if let Reply::State(state) = &reply {
            self.checker.check(state, self.now);
        }
        reply
    }

    fn run(&mut self, event: Planned) {
        match event {
            Planned::AtRelay(socket, text) if !self.sockets[&socket].dead => {
                let disk_full = self.chance(20);
                self.faults.failed_writes += u64::from(disk_full);
                self.relay.fail_writes(disk_full);
                self.relay.receive(socket, &text, self.now);
                self.relay.fail_writes(false);
            }
            Planned::RelayNoticesClose(socket) if !self.is_down => {
                self.relay.disconnect(socket, self.now);
            }
            Planned::AtClient(socket, event) => {
                let Socket { owner, dead, .. } = self.sockets[&socket];
                if self.current.get(&owner) == Some(&socket) && (!dead || event == Event::Closed) {
                    self.deliver(owner, event);
                }
            }
            Planned::Restart => {
                self.is_down = false;
                self.checker.restarted = self.now;
                self.relay.restart(self.now);
            }
            Planned::Fault if self.now < FAULTS_END => self.inject_fault(),
            Planned::AtRelay(..) | Planned::RelayNoticesClose(_) | Planned::Fault => {}
        }
    }

    fn forward_replies(&mut self) {
        for (socket, text) in self.relay.take_sent() {
            if let Some(Reply::State(state)) = text.as_deref().map(|it| Reply::parse(it).unwrap()) {
                self.checker.check(&state, self.now);
            }
            let event = text.map_or(Event::Closed, Event::Received);
            self.transmit(socket, 1, Planned::AtClient(socket, event));
        }
    }

    fn inject_fault(&mut self) {
        let victim = if self.is_down { None } else { self.random.choice(self.current.clone()) };
        match (victim, self.random.u8(..6)) {
            (None, _) => {}
            (Some((_, socket)), 0 | 1) => {
                self.faults.cuts += 1;
                self.cut(socket);
            }
            (Some((_, socket)), 2 | 3) => {
                self.faults.silences += 1;
                self.kill(socket, DROP_AFTER);
            }
            (Some((client, _)), 4) => self.deliver(client, Event::Wake),
            (Some(_), _) => {
                self.faults.restarts += 1;
                self.is_down = true;
                let downtime = self.random.u64(..8_000);
                self.plan(downtime, Planned::Restart);
                self.current.clone().into_values().for_each(|socket| self.cut(socket));
                self.sockets.values_mut().for_each(|socket| socket.dead = true);
            }
        }
        let pause = self.random.u64(..20_000 / self.clients.len().max(2) as u64);
        self.plan(pause, Planned::Fault);
    }

    fn cut(&mut self, socket: u64) {
        let delay = self.delay();
        self.kill(socket, delay);
        self.plan(delay, Planned::AtClient(socket, Event::Closed));
    }

    fn kill(&mut self, socket: u64, noticed_after: Millis) {
        self.sockets.get_mut(&socket).unwrap().dead = true;
        self.plan(noticed_after, Planned::RelayNoticesClose(socket));
    }

    fn deliver(&mut self, client: usize, event: Event) {
        let effects = self.clients[client].handle(event, self.now);
        self.carry_out(client, effects);
    }

    fn connect(&mut self, owner: usize) {
        self.disconnect(owner);
        // A relay that is down must not be touched, or its clocks would run.
        let unknown = u64::MAX - self.sockets.len() as u64;
        let socket = if self.is_down { unknown } else { self.relay.connect(self.now) };
        self.sockets.insert(socket, Socket { owner, dead: self.is_down, arrivals: [0; 2] });
        self.current.insert(owner, socket);
        let event = if self.is_down { Event::Closed } else { Event::Opened };
        self.transmit(socket, 1, Planned::AtClient(socket, event));
    }

    fn disconnect(&mut self, client: usize) {
        if let Some(socket) = self.current.remove(&client).filter(|it| !self.sockets[it].dead) {
            self.transmit(socket, 0, Planned::RelayNoticesClose(socket));
        }
    }

    fn transmit(&mut self, socket: u64, way: usize, event: Planned) {
        let delay = self.delay();
        let arrivals = &mut self.sockets.get_mut(&socket).unwrap().arrivals[way];
        *arrivals = (self.now + delay).max(*arrivals);
        let delay = *arrivals - self.now;
        self.plan(delay, event);
    }

    fn delay(&mut self) -> Millis {
        let longest = if self.chance(40) { 12_000 } else { 150 };
        self.random.u64(1..longest)
    }

    fn chance(&mut self, one_in: u8) -> bool {
        self.now < FAULTS_END && self.random.u8(..one_in) == 0
    }

    fn plan(&mut self, delay: Millis, event: Planned) {
        self.planned += 1;
        self.queue.insert((self.now + delay, self.planned), event);
    }
}

impl Drop for Network<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("in the schedule with seed {}, at {} ms", self.seed, self.now);
        }
    }
}
