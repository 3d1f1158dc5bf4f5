CREATE TABLE platen_source_changes (
    subject     CHAR(64)    NOT NULL PRIMARY KEY,
    action      VARCHAR(32) NOT NULL,
    source_name TEXT        NOT NULL,
    changes     BIGINT      NOT NULL,
    node        VARCHAR(16) NOT NULL,
    changed_at  DATETIME(6) NOT NULL
) ENGINE = InnoDB CHARACTER SET utf8mb4 COLLATE utf8mb4_bin;
