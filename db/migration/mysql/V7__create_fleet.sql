CREATE TABLE platen_fleet (
    id             INT         NOT NULL PRIMARY KEY,
    cookie_key     BINARY(32)  NOT NULL,
    refresh_number BIGINT      NOT NULL DEFAULT 0,
    digest         CHAR(64),
    forced         BOOLEAN     NOT NULL DEFAULT FALSE,
    node           VARCHAR(16) NOT NULL DEFAULT '',
    asked_at       DATETIME(6) NOT NULL DEFAULT '2000-01-01 00:00:00'
) ENGINE = InnoDB CHARACTER SET ascii COLLATE ascii_bin;
