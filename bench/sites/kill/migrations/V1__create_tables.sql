CREATE TABLE entry (
    id      BIGINT NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL DEFAULT 1,
    writer  BIGINT NOT NULL,
    serial  BIGINT NOT NULL,
    message VARCHAR(200) NOT NULL
);
CREATE TABLE audit (
    id      BIGINT NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL DEFAULT 1,
    writer  BIGINT NOT NULL,
    serial  BIGINT NOT NULL,
    message VARCHAR(200) NOT NULL
);
CREATE INDEX entry_message ON entry (message);
