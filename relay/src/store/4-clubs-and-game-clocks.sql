-- With an increment, `move_seconds` is each side's time for the whole game.
ALTER TABLE tournaments ADD COLUMN increment INTEGER;
ALTER TABLE rooms ADD COLUMN increment INTEGER;
ALTER TABLE rooms ADD COLUMN mover_ms INTEGER; -- what the side to move has left of that time
ALTER TABLE rooms ADD COLUMN waiter_ms INTEGER;

ALTER TABLE rooms ADD COLUMN result_date INTEGER; -- of its latest result, in seconds

ALTER TABLE tournaments ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE tournaments ADD COLUMN date INTEGER; -- when its latest round started, in seconds
ALTER TABLE tournaments ADD COLUMN name_changes INTEGER NOT NULL DEFAULT 0;

-- The rounds before a tournament's latest. Their games stay in `games`.
CREATE TABLE rounds (
    tournament     TEXT NOT NULL,
    number         INTEGER NOT NULL,
    date           INTEGER,
    standings      TEXT NOT NULL, -- JSON: the rows of its last table, as the protocol has them
    PRIMARY KEY (tournament, number)
) STRICT;

DROP TRIGGER round_begun;
CREATE TRIGGER round_begun AFTER UPDATE OF round ON tournaments WHEN new.round > old.round BEGIN
    DELETE FROM heats WHERE tournament = old.code;
END;

CREATE TRIGGER rounds_deleted AFTER DELETE ON tournaments BEGIN
    DELETE FROM rounds WHERE tournament = old.code;
END;
