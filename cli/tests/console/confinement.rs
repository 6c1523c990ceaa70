//! What a bot cannot do, unless it is trusted. Each tries it on what the test has set up.
#![cfg(target_os = "linux")]

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixDatagram;
use std::process::{Command, Stdio};

use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};

use crate::support::{self, League, Program, example};

const OPTIONS: &str = "--games 2 --move-ms 20000 --jobs 2 --against easy";

/// The starter, after a line of Python.
fn bot_that(deed: &str) -> String {
    format!("import mmap, os, resource, socket, time\n{deed}\n{}", example("starter.py"))
}

/// Enters a submission for each deed, and gives what the marks say went wrong with it.
fn problems(league: &League, deeds: &[String], more_options: &str) -> Vec<String> {
    for (number, deed) in deeds.iter().enumerate() {
        league.put(&format!("class/bot{number:02}/bot.py"), bot_that(deed));
        league.put(&format!("class/bot{number:02}/data.txt"), "mine");
    }
    let options = format!("{OPTIONS} --submissions class {more_options}");
    let mut command = league.command(&options, &[""; 0]);
    command.env("SECRET", "1");
    Program::spawn(command).exits(0);
    league.marks()[1..].iter().map(|row| row.last().unwrap().clone()).collect()
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn each_harm_is_denied_and_said_to_be_unless_the_bots_are_trusted() {
    for is_trusted in [false, true] {
        let league = League::new();
        league.put("marks", "kept");
        let here = league.beside("").display().to_string();
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        let _unix = UnixDatagram::bind(league.beside("socket")).unwrap();
        let mut other = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let deeds = [
            format!("open('{here}/marks', 'a').write('!')"),
            format!("os.chmod('{here}/marks', 0o600)"),
            format!("os.utime('{here}/marks')"),
            format!("os.truncate('{here}/marks', 3)"),
            format!("os.close(os.open('{here}/marks', os.O_RDONLY | os.O_TRUNC))"),
            "open('data.txt', 'w')".into(),
            format!("open('{here}/class/bot00/bot.py')"),
            "os.listdir('..')".into(),
            format!("open('{here}/out/league.json')"),
            format!(
                "socket.create_connection(('127.0.0.1', {}))",
                tcp.local_addr().unwrap().port()
            ),
            format!(
                "socket.socket(type=socket.SOCK_DGRAM).sendto(b'', ('127.0.0.1', {}))",
                udp.local_addr().unwrap().port()
            ),
            format!("socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'', '{here}/socket')"),
            format!("os.kill({}, 0)", other.id()),
            format!("resource.prlimit({}, resource.RLIMIT_CORE, (0, 0))", other.id()),
            "open(f'/proc/{os.getppid()}/environ').read()".into(),
            "mmap.mmap(-1, 2 << 30, mmap.MAP_PRIVATE)".into(),
        ];
        let mode = || fs::metadata(league.beside("marks")).unwrap().permissions().mode();
        let mode_before = mode();
        let problems = problems(&league, &deeds, if is_trusted { "--trust" } else { "" });
        assert_eq!(problems.len(), deeds.len());
        for (deed, problem) in deeds.iter().zip(problems) {
            let is_right = if is_trusted { problem.is_empty() } else { problem.contains("denied") };
            assert!(is_right, "{deed}: {problem}");
        }
        assert_eq!(
            fs::read(league.beside("marks")).unwrap() == b"kept" && mode() == mode_before,
            !is_trusted
        );
        assert_eq!(fs::read(league.beside("class/bot05/data.txt")).unwrap(), b"mine");
        other.kill().and_then(|()| other.wait()).unwrap();
    }
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_bot_has_its_data_a_scratch_folder_and_threads_but_not_the_users_environment_or_endless_room() {
    let deeds = [
        "assert open('data.txt').read() == 'mine' and 'SECRET' not in os.environ",
        "import tempfile; open(tempfile.gettempdir() + '/notes', 'x').write('new in each game')",
        "import asyncio, subprocess; asyncio.run(asyncio.to_thread(subprocess.check_call, 'true'))",
        "[open(os.environ['TMPDIR'] + f'/{n}', 'w').truncate(600 << 20) for n in (1, 2)]; time.sleep(30)",
        "any(os.fork() == 0 for _ in range(70)); time.sleep(30)",
    ];
    let problems = problems(&League::new(), &deeds.map(String::from), "");
    assert_eq!(problems[..3], [""; 3]);
    assert!(
        problems[3].contains("more than 1024 MB") && problems[4].contains("more than 64 processes")
    );
}

#[test]
#[ignore = "needs Python and C: run scripts/test rust"]
fn a_build_cannot_read_a_classmates_work() {
    let league = League::new();
    league.put("class/ada.c", "int main(void) { return 0; }");
    league.put("class/bo.c", format!("#include \"{}\"", league.beside("class/ada.c").display()));
    let said = league.start(&format!("{OPTIONS} --submissions class"), &[""; 0]).exits(0);
    assert!(said.contains("bo is left out") && said.contains("Permission denied"), "{said}");
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn a_typed_command_is_confined_too_in_a_league_and_in_a_seat() {
    let league = League::new();
    league.put("ada.py", bot_that("open('made', 'w')"));
    league.put("bo.py", bot_that("os.write(7, b'!')"));
    let command = league.command(OPTIONS, &["Ada=python ada.py", "Bo=python bo.py"]);
    Program::spawn(support::after_shell("exec 7>left-open", command)).exits(0);
    assert!(
        league.faults()[0].contains("denied")
            && fs::read(league.beside("left-open")).unwrap().is_empty()
    );
    let seat = |options: &str| {
        let mut command = Program::command(&format!("local --as o {options} --bot"));
        command.arg("python ada.py").current_dir(league.beside(""));
        Program::spawn(command)
    };
    assert!(seat("").exits(1).contains("It is confined") && !league.beside("made").exists());
    seat("--trust").expect("X played");
    assert!(league.beside("made").exists());
}

#[test]
#[ignore = "needs Python: run scripts/test rust"]
fn without_landlock_submissions_are_refused_and_a_typed_command_is_announced() {
    // This thread, and all that it starts, now meet a kernel that has none.
    let calls = [(nix::libc::SYS_landlock_create_ruleset, Vec::new())].into();
    let missing = SeccompAction::Errno(nix::libc::ENOSYS.unsigned_abs());
    let filter = SeccompFilter::new(
        calls,
        SeccompAction::Allow,
        missing,
        std::env::consts::ARCH.try_into().unwrap(),
    );
    seccompiler::apply_filter(&BpfProgram::try_from(filter.unwrap()).unwrap()).unwrap();

    let league = League::new();
    league.put("class/ada.py", example("starter.py"));
    let class = format!("{OPTIONS} --submissions class");
    assert!(league.start(&class, &[""; 0]).exits(1).contains("cannot be confined"));
    league.start(&class, &["--trust"]).exits(0);
    let said = league.start(OPTIONS, &["Bo=python class/ada.py"]).exits(0);
    assert!(said.contains("Bots run with your own rights") && league.faults().is_empty(), "{said}");
}
