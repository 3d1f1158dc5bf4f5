CREATE TABLE platen_accounts (
    id            BIGINT NOT NULL PRIMARY KEY,
    name          VARCHAR(254) COLLATE utf8mb4_0900_as_ci NOT NULL UNIQUE,
    password_hash VARCHAR(200),
    roles         VARCHAR(1000) NOT NULL DEFAULT '',
    CONSTRAINT account_name_has_no_stray_spaces CHECK (name = TRIM(name) AND name NOT LIKE '%  %')
) ENGINE = InnoDB CHARACTER SET utf8mb4;
