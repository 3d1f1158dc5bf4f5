CREATE TABLE platen_accounts (
    id            BIGINT NOT NULL PRIMARY KEY,
    name          VARCHAR_IGNORECASE(254) NOT NULL UNIQUE,
    password_hash VARCHAR(200),
    roles         VARCHAR(1000) NOT NULL DEFAULT '',
    CONSTRAINT account_name_has_no_stray_spaces CHECK (name = TRIM(name) AND name NOT LIKE '%  %')
);
