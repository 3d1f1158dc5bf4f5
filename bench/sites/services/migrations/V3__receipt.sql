CREATE TABLE receipt (
    id      BIGINT NOT NULL PRIMARY KEY,
    version BIGINT NOT NULL DEFAULT 1,
    scan    BIGINT NOT NULL,
    CONSTRAINT fk_receipt__scan FOREIGN KEY (scan) REFERENCES platen_files (id)
);
