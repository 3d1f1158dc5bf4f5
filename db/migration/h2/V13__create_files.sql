CREATE TABLE platen_files (
    id                 BIGINT       NOT NULL PRIMARY KEY,
    name               VARCHAR(255) NOT NULL,
    media_type         VARCHAR(255) NOT NULL,
    size               BIGINT       NOT NULL,
    unreferenced_since BIGINT
);
