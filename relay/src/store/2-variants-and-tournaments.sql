-- Fixed when a room is made.
ALTER TABLE rooms ADD COLUMN variant TEXT NOT NULL DEFAULT 'classic';
ALTER TABLE rooms ADD COLUMN move_seconds INTEGER;
ALTER TABLE rooms ADD COLUMN x_bot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN o_bot INTEGER NOT NULL DEFAULT 0;

-- A token is in x_token or o_token of only its latest room. In its earlier matches against the
-- same player, and in a tournament's games, it is in these columns instead.
ALTER TABLE rooms ADD COLUMN x_other_token BLOB;
ALTER TABLE rooms ADD COLUMN o_other_token BLOB;

ALTER TABLE rooms ADD COLUMN forfeit TEXT; -- who forfeited, and how: 'X time', 'O resigned'
ALTER TABLE rooms ADD COLUMN previous_forfeit TEXT;
ALTER TABLE rooms ADD COLUMN earlier_mover TEXT; -- who moved last, if neither game has a move
ALTER TABLE rooms ADD COLUMN x_offer TEXT;
ALTER TABLE rooms ADD COLUMN o_offer TEXT;
ALTER TABLE rooms ADD COLUMN next TEXT; -- the room of the match that both offered
ALTER TABLE rooms ADD COLUMN called_off INTEGER NOT NULL DEFAULT 0;
ALTER TABLE rooms ADD COLUMN ticking INTEGER NOT NULL DEFAULT 0; -- whether a clock is running

-- A tournament's games. Its standings are their sum, and are not stored.
ALTER TABLE rooms ADD COLUMN tournament TEXT;
ALTER TABLE rooms ADD COLUMN round INTEGER;
ALTER TABLE rooms ADD COLUMN x_entrant INTEGER;
ALTER TABLE rooms ADD COLUMN o_entrant INTEGER;

CREATE INDEX rooms_ticking ON rooms (code) WHERE ticking;
CREATE INDEX rooms_by_tournament ON rooms (tournament, round) WHERE tournament IS NOT NULL;

CREATE TABLE tournaments (
    code           TEXT PRIMARY KEY,
    expires        INTEGER NOT NULL,
    host_token     BLOB NOT NULL UNIQUE,
    variant        TEXT NOT NULL,
    move_seconds   INTEGER NOT NULL,
    seconds        INTEGER NOT NULL,
    round          INTEGER NOT NULL,
    stage          TEXT NOT NULL,
    entry_open     INTEGER NOT NULL,
    ms_used        INTEGER NOT NULL -- of `seconds`, while the relay was up
) STRICT;

CREATE INDEX tournaments_by_expiry ON tournaments (expires);
CREATE INDEX tournaments_running ON tournaments (code) WHERE stage = 'running';

CREATE TABLE entrants (
    tournament     TEXT NOT NULL,
    id             INTEGER NOT NULL,
    token          BLOB NOT NULL,
    name           TEXT NOT NULL,
    bot            INTEGER NOT NULL,
    intent         TEXT NOT NULL,
    PRIMARY KEY (tournament, id)
) STRICT, WITHOUT ROWID;

-- A tournament's games and entrants last as long as it does.
CREATE TRIGGER tournament_deleted AFTER DELETE ON tournaments BEGIN
    DELETE FROM entrants WHERE tournament = old.code;
    UPDATE rooms SET expires = 0 WHERE tournament = old.code;
END;

-- The date when the relay last ran. A date far from it at the next start is doubted.
ALTER TABLE totals ADD COLUMN date INTEGER;

-- Rewritten to find out whether the disk has room again.
CREATE TABLE probe (id INTEGER PRIMARY KEY, filler BLOB NOT NULL) STRICT;
