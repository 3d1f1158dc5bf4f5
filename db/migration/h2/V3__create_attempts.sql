CREATE TABLE platen_attempts (
    subject     CHAR(64) NOT NULL PRIMARY KEY,
    attempts    INT      NOT NULL,
    expiry_time BIGINT   NOT NULL
);
