ALTER TABLE tournaments ADD COLUMN games_each INTEGER; -- null in an arena
ALTER TABLE tournaments ADD COLUMN added_seconds INTEGER NOT NULL DEFAULT 0; -- of `seconds`
ALTER TABLE tournaments ADD COLUMN paused INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN nicknames TEXT NOT NULL DEFAULT ''; -- parted by spaces

-- A tournament's record of its games, whose moves are in `rooms`. Its standings are their sum.
CREATE TABLE games (
    id             INTEGER PRIMARY KEY, -- taken anew as a game ends, so results keep their order
    room           TEXT NOT NULL UNIQUE,
    tournament     TEXT NOT NULL,
    round          INTEGER NOT NULL,
    x_entrant      INTEGER NOT NULL,
    o_entrant      INTEGER NOT NULL,
    result         TEXT, -- 'X', 'O', 'tie', 'stopped' or 'called off'; null while under way
    ending         TEXT  -- 'time' or 'resigned'
) STRICT;

CREATE INDEX games_by_round ON games (tournament, round);

INSERT INTO games (room, tournament, round, x_entrant, o_entrant, result, ending)
SELECT code, tournament, round, x_entrant, o_entrant,
    CASE WHEN x_wins THEN 'X' WHEN o_wins THEN 'O' WHEN ties THEN 'tie'
        WHEN called_off THEN 'called off' END,
    substr(forfeit, 3)
FROM rooms WHERE tournament IN (SELECT code FROM tournaments) ORDER BY id;

DROP INDEX rooms_by_tournament;

-- Who plays whom in a Swiss. It is stored before those games, which begin a few at a time.
CREATE TABLE heats (
    tournament     TEXT NOT NULL,
    number         INTEGER NOT NULL,
    pairs          TEXT NOT NULL, -- X's and O's entrant for each game: '1-2 4-3'
    bye            INTEGER,
    PRIMARY KEY (tournament, number)
) STRICT;

-- The games of a tournament up to and including this round are to be deleted, a few at a time.
CREATE TABLE spent_rounds (tournament TEXT PRIMARY KEY, round INTEGER NOT NULL) STRICT;

INSERT INTO spent_rounds SELECT code, round - 1 FROM tournaments WHERE round > 1;

CREATE TRIGGER round_begun AFTER UPDATE OF round ON tournaments WHEN new.round > old.round BEGIN
    DELETE FROM heats WHERE tournament = old.code;
    DELETE FROM spent_rounds WHERE tournament = old.code;
    INSERT INTO spent_rounds VALUES (old.code, old.round);
END;

DROP TRIGGER tournament_deleted;
CREATE TRIGGER tournament_deleted AFTER DELETE ON tournaments BEGIN
    DELETE FROM entrants WHERE tournament = old.code;
    DELETE FROM heats WHERE tournament = old.code;
    DELETE FROM spent_rounds WHERE tournament = old.code;
    INSERT INTO spent_rounds VALUES (old.code, old.round);
END;
