CREATE TABLE platen_nodes (
    id             VARCHAR(16)   NOT NULL PRIMARY KEY,
    name           VARCHAR(300)  NOT NULL,
    generation     BIGINT        NOT NULL,
    digest         CHAR(64)      NOT NULL,
    refresh_number BIGINT        NOT NULL,
    state          VARCHAR(16)   NOT NULL,
    last_error     VARCHAR(2000),
    published_mark BIGINT        NOT NULL,
    seen_at        DATETIME(6)   NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
